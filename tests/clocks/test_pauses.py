import pytest

from domain.table import events
from tests.clocks.tables import DAY, a_game, assert_replays, deadlines, january, of_type, words
from tests.kit.games import ADA, BEA, CAL


def paused(days=5, **clock):
    game = a_game(**clock)
    game.now = january(5)
    for seat in (ADA, BEA, CAL):
        game.play(seat, f"pause {days}")
    return game


def test_a_pause_takes_every_vote_and_lasts_the_shortest_time_asked_for():
    game = a_game()
    game.play(ADA, "pause for 9 days")
    game.play(BEA, "pause 4 jours")
    assert game.table.state.status == "playing"
    assert game.refused(BEA, "pause 4") == "already_voted"

    (pause,) = of_type(game.play(CAL, "pause"), events.GamePaused)

    assert (game.table.state.status, pause.until, deadlines(game.table)) == ("paused", january(8), {ADA: january(10)})


def test_bots_and_players_who_have_left_have_no_vote():
    game = a_game(4, bots=[4])
    game.play(ADA, "pause")
    game.play(BEA, "pause")

    game.play(CAL, "resign confirm")

    assert game.table.state.status == "paused"


def test_one_player_can_turn_a_pause_down():
    game = a_game()
    game.play(ADA, "pause")
    game.play(BEA, "pause")

    game.play(CAL, "resume")
    game.play(CAL, "pause")

    assert game.table.state.status == "playing"
    assert a_game().refused(ADA, "resume") == "not_paused"


def test_a_vote_lapses_after_a_week():
    game = a_game(2, turn=30 * DAY)
    game.play(ADA, "pause")
    game.now += 7 * DAY

    game.play(BEA, "pause")

    assert game.table.state.status == "playing"


def test_a_paused_game_takes_chat_but_no_move_and_offers_none():
    game = paused()

    assert game.refused(ADA, "hide 2 even") == "game_paused"
    assert game.offers(ADA) == {}
    assert [offer.command.wire_name for offer in game.sight(ADA).table_offers] == ["say", "resume", "resign"]
    assert game.play(ADA, "say see you")


def test_resuming_early_takes_every_vote_and_gives_back_the_time_that_was_left():
    game = paused()
    game.now = january(7)
    game.play(ADA, "resume")
    game.play(BEA, "reprendre")
    assert game.table.state.status == "paused"

    game.play(CAL, "resume")

    assert (game.table.state.status, deadlines(game.table)) == ("playing", {ADA: january(8)})
    assert_replays(game.table)


@pytest.mark.parametrize("line", ["pause 0", "pause -3", "pause 3", "pause 999999999"])
def test_pauses_come_out_of_one_allowance_for_the_game(line):
    game = paused(5, pause=7 * DAY)
    game.now = january(10)
    game.table.keep_time(game.now)

    assert game.refused(ADA, line) == "pause_too_long"
    assert game.play(ADA, "pause")[0].length == 2 * DAY


def test_a_game_can_forbid_pauses():
    assert a_game(pause=0 * DAY).refused(ADA, "pause") == "no_pause_left"


def test_a_new_vote_is_announced_after_an_old_one_has_lapsed_and_so_is_its_refusal(club, trio, post):
    game = club.start(*trio, clock={"turn": "P30D"})
    club.play(game, trio.ada, "pause 5")
    club.settle()
    club.advance(days=8)

    post.play(trio.bea, "pause 2")
    assert all("Bea votes to pause the game for 2 days" in words(post.last(who)) for who in (trio.ada, trio.cal))
    post.play(trio.cal, "resume")

    assert "Cal turns down the pause" in words(post.last(trio.bea))


def test_a_pause_is_voted_by_mail_announced_and_ends_by_itself(club, trio, post):
    ada, bea, cal = trio
    game = club.start(*trio)
    club.settle()

    post.play(ada, "pause 5")
    assert "Ada votes to pause the game for 5 days" in words(post.last(bea))
    post.play(bea, "pause")
    assert len(post.to(cal)) == 1
    post.play(cal, "pause")
    assert "paused until Sat 9 Jan 2027, 12:00" in words(post.last(bea))
    assert "moves from Wed 6 Jan 2027, 12:00 (UTC) to Mon 11 Jan 2027, 12:00" in words(post.last(ada))

    club.advance(days=5, minutes=1)
    club.settle()

    assert "The game resumes" in words(post.last(ada))
    assert (club.table(game).state.status, deadlines(club.table(game))) == ("playing", {ADA: january(11)})


def test_a_move_is_taken_the_moment_that_a_pause_runs_out(club):
    ada = club.member("Ada")
    game = club.start(ada, bots=1)
    club.play(game, ada, "pause 1")
    club.advance(days=1)

    club.play(game, ada, "hide 2 even")

    assert club.table(game).game.number == 2
