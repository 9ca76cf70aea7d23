from random import Random

import pytest

from domain.games.fantastate.answers import Guess, Pass, Sabotage
from domain.games.fantastate.ruleset import RULESET
from domain.games.fantastate.turns import Done
from domain.table.bots import next_bot_move
from domain.table.simulation import self_play
from domain.words.lexicon.things import things
from tests.fantastate.land import DRAW, FACTORY, MIME, SPEAK, TAVERN, Land
from tests.kit.games import ADA, CAL


def move_of(game, seat):
    return next_bot_move(game.table, Random(1), seats=[seat]).command


@pytest.mark.parametrize(
    ("players", "options"),
    [
        (4, {}),
        (3, {"word_language": "fr", "recall_names": True, "preset": "short"}),
        (7, {"mode": "team", "group_move": True, "target": 3}),
        (3, {"mode": "merciless", "target": 3}),
        (3, {"mode": "merciless", "word_language": "de", "target": 2}),
    ],
)
def test_bots_play_a_game_to_a_win(players, options):
    table, _ = self_play(RULESET, players, RULESET.read_options(options), "bots")
    assert table.state.result.winners


def test_bots_beat_monsters_together():
    table, _ = self_play(RULESET, 4, RULESET.read_options({"mode": "cooperative", "rounds": 14}), "bots")
    assert table.state.result.ranks[0].score >= 3


@pytest.mark.parametrize(("manner", "clue"), [(SPEAK, "a witch sweeps with it; it is furious"), (MIME, "🧹 😠")])
def test_a_bot_reads_a_persons_words_and_emoji(manner, clue):
    game = Land().making(name="Angry Broom", manner=manner, clue=clue)
    assert "Angry Broom" in move_of(game, CAL).names


def test_a_bot_follows_the_clue_and_not_the_secret():
    game = Land().making(name="Broom", clue="throw it and it comes back to Australia")
    assert move_of(game, CAL) == Guess(("Boomerang", *move_of(game, CAL).names[1:]))


def test_a_bot_passes_on_a_clue_that_it_cannot_read():
    assert move_of(Land().making(manner=DRAW, clue="still-abcd1234"), CAL) == Pass()
    assert move_of(Land(word_language="de").making(name="Besen", clue="eine Hexe fliegt damit"), CAL) == Pass()


@pytest.mark.parametrize("code", ["en", "fr", "de", "cs"])
@pytest.mark.parametrize(("tile", "kind"), [(FACTORY, "weapon"), (TAVERN, "companion")])
def test_a_bots_secret_word_is_a_thing_of_the_right_kind(code, tile, kind):
    game = Land(mode="merciless", word_language=code).with_hero(on=tile, hand="PAR")
    game.play(ADA, f"make {kind} 2")
    word = move_of(game, ADA).name
    game.play(ADA, f"name {word}")
    assert word in things(code, kind)
    assert game.state.race.word == word


def test_a_bot_that_takes_over_a_drawing_gives_it_up():
    game = Land().with_hero(on=FACTORY, hand="B").rolling(DRAW)
    game.play(ADA, "make weapon 1")
    assert move_of(game, ADA) == Done()


def test_a_bot_sabotages_a_winning_ruse_unless_it_is_well_paid():
    assert move_of(Land(target=1).rusing(), CAL) == Sabotage()
    assert move_of(Land(target=1).rusing("reward 3"), CAL) != Sabotage()
