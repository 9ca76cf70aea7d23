"""A prompt tells a newcomer enough to write the whole turn in one reply."""

import re

import pytest

from tests.kit.games import ADA, BEA
from tests.kit.post import Post
from tests.rune_stones.positions import a_game
from tests.rune_stones.test_presenter import PRESENTER, both_languages, voice_of

QUOTED = re.compile(r"[“«] ?(.+?) ?[”»]")


def prompt(game, language="en"):
    return PRESENTER.prompt(game.view(ADA), game.windows("turn")[0], voice_of(game, ADA, language))


def examples(game, language):
    return [line for line in QUOTED.findall(prompt(game, language)) if " " in line]


@both_languages
@pytest.mark.parametrize(
    ("runes", "on_offer", "held"),
    [
        ("", ["wild-colour", "magic"], ["magic"]),
        ("", ["wild-colour"], ["wild-colour"]),
        ("plus hand anvil copy", ["magic"], ["plus", "hand", "anvil", "copy"]),
    ],
)
def test_the_exchange_that_is_suggested_before_the_action_can_follow_it(runes, on_offer, held, language):
    game = a_game().give(ADA, runes=runes, rows=["green", "blue red wild"])
    game.state.runes = list(on_offer)

    game.play(ADA, "use 100 101", *examples(game, language), "done")

    assert (game[ADA].points, game[ADA].runes, game.awaited()) == (6, held, [BEA])


@both_languages
def test_every_choice_that_the_hand_can_bring_has_an_example_beforehand(language):
    game = a_game().give(ADA, runes="three-cards choice discard", hand=[28, 43, 106, 107])

    game.play(ADA, "use 43 106 107", *examples(game, language), "done")

    assert (game.goods(ADA), game[ADA].points) == ({"blue": 1, "red": 1, "wild": 1}, 1 + 2)
    assert (sorted(game[ADA].discard), game.awaited()) == ([28, 31, 106, 107], [BEA])


@pytest.mark.parametrize(
    ("rune", "line", "goods"),
    [
        ("three-cards", "use 103 102 101", {"yellow": 1, "green": 2, "red": 2}),
        ("doubled-ability", "use 103aa 100x", {"red": 4}),
    ],
)
def test_a_rune_that_changes_how_cards_are_used_has_an_example(rune, line, goods):
    game = a_game().give(ADA, runes=rune)
    offered = [game.grammar.write(example) for example in game.offers(ADA)["use"].examples]

    game.play(ADA, line)

    assert line in offered
    assert game.goods(ADA) == goods


def test_with_three_cards_the_prompt_says_which_one_is_lost():
    assert "lowest" not in prompt(a_game())
    assert "lowest" in prompt(a_game().give(ADA, runes="three-cards"))


def test_the_aim_of_the_game_is_told_in_the_first_round_and_the_last_turn_is_announced():
    game = a_game(rounds=2)
    first = prompt(game)
    game.play(ADA, "pass")
    game.play(BEA, "pass")

    assert ["gems forge artifacts" in text for text in (first, prompt(game))] == [True, False]
    assert ["your last turn" in text for text in (first, prompt(game))] == [False, True]


def test_like_choices_are_told_once():
    game = a_game().give(ADA, runes="doubled-ability", hand=[100, 107], rows=["blue red", ""])

    game.play(ADA, "use 107aa 100x")

    assert prompt(game).count("You may claim") == 1
    assert "You have 2 such choices." in prompt(game)


@pytest.mark.parametrize(
    ("language", "reply"),
    [("en", "Forge 6 with 1 blue, 1 yellow, 1 green and 1 red\ndone"), ("fr", "forger 6 avec gemmes\nFini.")],
)
def test_a_whole_turn_is_one_reply(club, language, reply):
    ada, bea = club.member("Ada", language=language), club.member("Bea")
    game_id = club.start(ada, bea, ruleset="rune-stones")
    club.advance(hours=1)
    club.settle()

    Post(club).play(ada, reply)

    state = club.table(game_id).game
    assert (state.druids[ADA].rows[0], state.druids[ADA].goods["wild"], state.turn.seat) == (["wild"], 1, BEA)
