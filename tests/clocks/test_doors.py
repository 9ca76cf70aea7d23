"""The clocks as a client and a mail reader meet them."""

import pytest

from domain.table import events
from tests.api.caller import Caller
from tests.clocks.tables import deadlines, january, of_type, words
from tests.kit.games import ADA


def daily_list(club, post, who):
    """A game that awaits them, and the list that says so."""
    game = club.start(who, club.member("Zed"), clock={"turn": "P9D"})
    club.play(game, who, "set daily list 13:00")
    club.settle()
    club.advance(hours=1)
    club.settle()
    assert post.last(who).subject == "1 move awaits you"
    return game


def test_a_pause_is_voted_and_ended_by_rest(club, trio):
    game, callers = f"/games/{club.start(*trio)}", [Caller(club, member) for member in trio]
    club.advance(days=1)

    callers[0].post(f"{game}/commands", {"type": "pause", "args": {"days": 3}})
    assert [seat["voted"] for seat in callers[1].get(f"{game}/clocks")["seats"]] == [True, False, False]
    assert "pause" in [offer["type"] for offer in callers[1].get(game)["offers"]]
    assert [caller.play(game, "pause")["game"]["status"] for caller in callers[1:]] == ["playing", "paused"]
    clocks = callers[0].get(f"{game}/clocks")
    assert (clocks["paused_until"], clocks["pause_left"]) == ("2027-01-08T12:00:00Z", "P27D")
    assert callers[0].refused("POST", f"{game}/commands", {"line": "hide 1 x"}) == (409, "game_paused")

    club.advance(days=1)
    for caller in callers:
        caller.post(f"{game}/commands", {"type": "resume"})

    clocks = callers[0].get(f"{game}/clocks")
    assert [(each["deadline"], each["left"]) for each in clocks["awaiting"]] == [("2027-01-07T12:00:00Z", "P1D")]
    assert (clocks["paused_until"], clocks["pause_left"]) == (None, "P29D")


def test_an_absent_player_comes_back_by_rest(club, trio):
    game, ada = f"/games/{club.start(*trio, clock={'misses': 1})}", Caller(club, trio.ada)
    club.advance(days=2, minutes=1)
    club.settle()
    assert [seat["absent"] for seat in ada.get(f"{game}/clocks")["seats"]] == [True, False, False]

    shown = ada.post(f"{game}/commands", {"type": "back"})["game"]

    assert (shown["seats"][0]["bot"], ada.get(f"{game}/clocks")["seats"][0]["misses_in_a_row"]) == (False, 0)


@pytest.mark.parametrize(
    ("method", "path"),
    [("GET", "clocks"), ("GET", "orders"), ("PATCH", "orders"), ("POST", "invitations"), ("POST", "rematch")],
)
def test_a_private_games_clocks_are_not_found_by_a_stranger(club, trio, method, path):
    game, stranger = club.start(trio.ada, trio.bea), Caller(club, trio.cal)

    assert stranger.refused(method, f"/games/{game}/{path}", None if method == "GET" else {}) == (404, "no_such_game")


def test_a_rematch_is_asked_for_in_reply_to_the_last_mail(club, trio, post):
    club.play(club.start(trio.ada, trio.bea), trio.bea, "resign confirm")
    club.settle()

    post.play(trio.ada, "Rematch")
    post.play(trio.bea, "join")

    assert sorted(game["status"] for game in Caller(club, trio.bea).get("/games")["items"]) == ["finished", "playing"]


def test_a_turn_is_queued_by_mail_and_the_next_in_reply_to_the_news_of_it(club, post):
    ada = club.member("Ada")
    game = club.start(ada, bots=1, options={"rounds": 5})
    club.settle()

    assert "orders were played: “hide 2 two”" in " ".join(
        map(words, [post.play(ada, "always guess 1\nqueue hide 2 two\nhide 1 one"), *post.to(ada)])
    )
    post.play(ada, "hide 3 three")

    assert [each.number for each in club.story(game, ADA) if each.wire_name == "hidden"] == [1, 2, 3]


def test_the_daily_list_takes_replies_about_ones_own_time(club, trio, post):
    game = daily_list(club, post, trio.ada)

    post.reply(post.last(trio.ada), "vacation 3\nset reminders 2h\nset daily list off")
    club.settle()

    mine = Caller(club, trio.ada).get("/me/clocks")
    assert (mine["daily_list"], mine["reminders"], mine["vacation_left"]) == (None, ["PT7200S"], "P27D")
    assert deadlines(club.table(game)) == {ADA: january(16)}
    assert any("You now get no daily list." in words(mail) for mail in post.to(trio.ada))


@pytest.mark.parametrize(
    ("line", "answer"),
    [
        ("vacation 2 weeks", "to Mon 18 Jan 2027, 12:00"),
        ("vacances 1 semaine", "to Mon 11 Jan 2027, 12:00"),
        ("set daily list at 7", "each day at 07:00"),
        ("régler liste à 8h30", "each day at 08:30"),
        ("set daily list on", "each day at 08:00"),
        ("jamais demander les parades", "not asked “parry” questions"),
    ],
)
def test_a_line_is_read_as_people_write_it(club, trio, line, answer):
    assert answer in club.play(club.start(*trio, ruleset="fantastate"), trio.ada, line)


def test_an_address_is_invited_as_outlook_writes_it(club, trio, post):
    seats = [{"player": trio.ada.id}, {"open": True}]
    game = Caller(club, trio.ada).post("/games", {"ruleset": "hidden-number", "seats": seats})["id"]

    club.play(game, trio.ada, "invite dot@example.org<mailto:dot@example.org>")
    club.settle()

    assert "all taken by Mon 18 Jan 2027, 12:00" in words(post.play("dot@example.org", "clocks"))


def test_a_refused_reply_to_the_daily_list_says_why(club, trio, post):
    daily_list(club, post, trio.ada)

    assert "more than your allowance for 2027" in words(post.play(trio.ada, "vacation 40"))


def test_a_reminder_that_an_outage_delayed_gives_no_outdated_deadline(club, trio, post):
    game = club.start(*trio)
    club.play(game, trio.ada, "set reminders 12h")
    club.settle()
    post.unread(trio.ada)
    club.advance(hours=30)

    club.outage(hours=10)
    club.settle()

    assert not any("A reminder" in words(mail) for mail in post.unread(trio.ada))
    club.advance(hours=6)
    club.settle()
    assert "A reminder: your deadline is Wed 6 Jan 2027, 22:00 (UTC)." in words(post.last(trio.ada))
    assert of_type(club.story(game), events.TimeRanOut) == []
