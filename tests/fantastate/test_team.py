import pytest

from tests.fantastate.land import FACTORY, TREES, Land, castle
from tests.kit.games import ADA, BEA, CAL, DOT, ELI, FAY

RIGHT, LATER = "guess Battle Broom", "guess Big Bat, Battle Broom"


def teams(players=6, **options):
    return Land(players, mode="team", **options)


def test_pairs_share_a_hero_and_take_its_turns_alternately_and_an_odd_player_is_alone():
    game, order = teams(7), []
    for _ in range(9):
        order.append(game.to_play)
        game.play(game.to_play, "done")
    assert order == [1, 3, 5, 7, 2, 4, 6, 7, 1]
    assert [hero.seats for hero in game.view(None).heroes] == [(1, 2), (3, 4), (5, 6), (7,)]


def test_the_teammate_is_not_told_the_name_and_guesses_with_the_rest():
    game = teams().making()
    assert (game.view(BEA).calls[0].draft.name, game.windows("guess")[0].awaiting) == (None, (2, 3, 4, 5, 6))


def test_the_wreckers_are_an_opposing_pair_and_the_call_is_always_open():
    game = teams(7).with_hero(on=FACTORY, hand="B")
    game.play(ADA, "make weapon 1")
    assert game.state.draft.wreckers == (CAL, DOT)
    refusals = [game.refused(ADA, line) for line in ("wreckers Bea", "wreckers Gus", "call written")]
    assert refusals == ["not_an_opponent", "wreckers_are_a_pair", "open_call_only"]
    game.play(ADA, "wreckers Fay")
    assert game.state.draft.wreckers == (ELI, FAY)


def test_with_no_opposing_pair_any_team_can_wreck():
    assert teams().resigning(DOT, FAY).making("wreckers Eli").state.calls[0].draft.wreckers == (ELI,)


def test_if_the_teammate_finds_it_first_it_is_made_and_the_reward_stays():
    game = teams().making("reward 3").answering(RIGHT, LATER)
    assert (game.item("weapon").value, game.gold()) == (2, [5, 5, 5])


def test_if_a_wrecker_finds_it_first_it_fails_and_its_letters_are_lost():
    game = teams().making("reward 3").answering(LATER, RIGHT)
    assert (game.item("weapon"), game.hero().hand, game.gold()) == (None, [], [5, 5, 5])


def test_a_ruse_has_wreckers_too():
    assert teams().rusing().answering("pass", "guess Bribe the Guard").tile().kind == "treasure"


def test_another_team_guesses_for_the_reward_or_sabotages():
    assert teams().making("reward 3").answering("pass", "pass", "pass", RIGHT).gold() == [2, 5, 8]
    game = teams().making()
    assert game.refused(BEA, "sabotage") == game.refused(CAL, "sabotage") == "not_yours_to_sabotage"
    assert game.rolling(6, 6, 1).answering(RIGHT, "pass", "pass", "sabotage").item("weapon") is None


@pytest.mark.parametrize(("die", "made"), [(3, False), (4, True)])
def test_in_the_same_beat_a_die_decides_four_or_more_for_the_maker(die, made):
    assert bool(teams().making().rolling(die).answering(RIGHT, RIGHT).item("weapon")) is made


def test_a_teams_next_turn_waits_for_its_name():
    game = teams().making()
    game.play(CAL, "done")
    game.play(ELI, "done")
    assert (game.to_play, game.answering(RIGHT).to_play) == (None, BEA)


def test_teammates_win_together():
    game = teams(target=1).with_hero(on=castle(5))
    game.play(ADA, "buy")
    assert (game.result.winners, game.result.sides) == ((ADA, BEA), ((1, 2), (3, 4), (5, 6)))


def test_a_teammate_plays_on_alone():
    game = teams().with_hero(weapon="Axe").resigning(ADA).until_turn_of(BEA).until_turn_of(BEA)
    assert game.item("weapon", BEA).name == "Axe"


def test_in_a_group_move_teammates_take_a_step_each_until_speed_two_is_spent():
    game = teams(group_move=True).laid(D4=TREES)
    assert [game.refused(ADA, line) for line in ("move D2", "move D4", "draw", "done")] == [
        "out_of_reach",
        "steps_left",
        "steps_left",
        "steps_left",
    ]
    game.play(ADA, "move D3")
    assert (game.awaited(), game.refused(ADA, "say go back"), game.refused(BEA, "say where?")) == (
        [BEA],
        "team_is_silent",
        "team_is_silent",
    )
    game.play(BEA, "move D4")
    game.play(ADA, "say well done", "draw")
    assert (game.hero().place, len(game.hero().hand)) == ("D4", 1)


def test_a_vehicle_lengthens_a_group_move_if_it_is_ridden():
    game = teams(group_move=True).with_hero(vehicle="Bus")
    game.play(ADA, "ride", "move D3")
    game.play(BEA, "move D2")
    game.play(ADA, "move D1")
    assert (game.item("vehicle").uses_left, game.to_play) == (3, CAL)
