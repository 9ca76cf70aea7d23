"""Silence or a resignation, at every point where the game waits, lets it go on."""

import pytest

from domain.games.rune_stones.state import Claim
from tests.kit.games import ADA, BEA, CAL
from tests.rune_stones.positions import a_game

STOPS = {
    "before the action": [],
    "with two cards laid": ["play 43 106"],
    "owed a card": ["use 43 100"],
    "owed a face": ["use 106 100"],
    "between two forges": ["forge 1"],
    "before an exchange": ["summon 11 with 100"],
    "with a copied rune": ["borrow hand"],
}


def at_the_last_call():
    game = a_game(3, rounds=1).give(ADA, runes="copy").give(BEA, runes="copy").give(CAL, red=3)
    game.pass_until(CAL)
    game.play(CAL, "forge 4")
    return game


@pytest.mark.parametrize("leave", [lambda game: game.time_out(), lambda game: game.play(ADA, "resign confirm")])
@pytest.mark.parametrize("lines", STOPS.values(), ids=STOPS)
def test_a_turn_that_is_left_goes_to_the_next_seat(lines, leave):
    game = a_game(3).give(BEA, runes="hand")
    game.give(ADA, runes="choice", toadstools="copy-rune", hand=[43, 100, 106], blue=2, red=3, rows=["green red", ""])
    game.play(ADA, *lines)
    assert game.awaited() == [ADA]

    leave(game)

    assert (game.awaited(), game[ADA].claims, game.state.turn.played) == ([BEA], [], [])
    assert None not in game.state.display + game.state.forges


def test_a_choice_left_open_by_a_copy_holds_up_nobody_and_silence_settles_it():
    game = a_game(3).give(ADA, hand=[43, 100]).give(CAL, toadstools="copy-ability")
    game.play(ADA, "use 43 100", "claim 11")
    game.play(CAL, "copy 43")
    dearest = game.state.display[-1]

    game.play(BEA, "pass")
    game.time_out()

    assert (game[CAL].discard, game.awaited()) == ([dearest], [ADA])


def test_a_card_owed_lapses_when_silence_takes_the_last_creature():
    game = a_game().give(ADA, claims=[Claim("card")] * 2).give(BEA, claims=[Claim("card")])
    game.state.display, game.state.creatures = [11, 15, None, None, None, None], []

    game.time_out()

    assert (game[BEA].claims, "use" in game.offers(BEA)) == ([], True)


def test_a_resignation_out_of_turn_leaves_the_turn_alone_and_the_seat_is_skipped():
    game = a_game(3).give(ADA, rows=["green red", ""])
    game.play(ADA, "use 100 101")

    game.play(BEA, "resign confirm")
    assert game.awaited() == [ADA]

    game.play(ADA, "done")
    assert game.awaited() == [CAL]


def test_the_last_seat_resigning_in_the_last_round_brings_the_scoring():
    game = a_game(3, rounds=1).give(ADA, points=4)
    game.pass_until(CAL)

    game.play(CAL, "resign confirm")

    assert [rank.seat for rank in game.result.ranks] == [ADA, BEA, CAL]


def test_the_last_call_ends_when_the_one_it_awaits_resigns():
    game = at_the_last_call()
    game.play(ADA, "done")

    game.play(BEA, "resign confirm")

    assert [(rank.seat, rank.score) for rank in game.result.ranks[:2]] == [(CAL, 1), (ADA, 1)]


def test_the_last_call_goes_on_when_another_resigns():
    game = at_the_last_call()

    game.play(CAL, "resign confirm")

    assert (game.result, game.awaited()) == (None, [ADA, BEA])
