"""Undo, in Hidden Number with its commands declared undoable."""

from dataclasses import replace

import pytest

from app.store.schema import games
from domain.kernel import Refusal
from domain.table import events
from domain.table.routing import Aim
from tests.clocks.tables import DAY, HOUR, TINY, a_game, assert_replays, deadlines, january, of_type
from tests.kit.games import ADA, BEA, CAL, DOT


@pytest.fixture
def undoable(monkeypatch):
    for command, rule in TINY.rules.items():
        monkeypatch.setitem(TINY.rules, command, replace(rule, undoable=True))


def guessing(**clock):
    game = a_game(4, **clock)
    game.play(ADA, "hide 2 even")
    game.now += DAY
    return game


def may_undo(game, seat):
    return "undo" in [offer.command.wire_name for offer in game.sight(seat).table_offers]


def test_undo_restores_the_rules_state_but_not_the_version_or_the_clock(undoable):
    game = guessing()
    game.play(BEA, "guess 1")
    version = game.table.state.version
    assert (may_undo(game, BEA), may_undo(game, CAL)) == (True, False)

    assert of_type(game.play(BEA, "undo"), events.CommandUndone)

    assert (game.state.guesses, deadlines(game.table)[BEA]) == ({}, january(7))
    assert game.table.state.version > version
    assert_replays(game.table)


def test_undo_is_one_deep(undoable):
    game = guessing()
    game.play(BEA, "guess 1", "guess 3", "annuler")

    assert game.refused(BEA, "undo") == "nothing_to_undo"
    game.play(BEA, "guess 2", "undo")
    assert game.state.guesses == {BEA: 1}
    assert_replays(game.table)


def test_undo_earns_no_second_increment(undoable):
    game = guessing(increment=HOUR)

    game.play(BEA, "guess 1", "undo", "guess 2")

    assert (game.table.state.chair(BEA).bank, game.table.state.chair(BEA).met) == (HOUR, 1)


def test_chat_leaves_a_command_undoable_and_a_move_does_not(undoable):
    game = guessing()
    game.play(BEA, "guess 1")
    game.play(CAL, "say hmm")
    assert may_undo(game, BEA)

    game.play(CAL, "guess 1")

    assert game.refused(BEA, "undo") == "nothing_to_undo"


def test_a_command_that_closed_a_window_stands(undoable):
    game = a_game()
    game.play(ADA, "hide 2 even")

    assert game.refused(ADA, "undo") == "nothing_to_undo"


def test_a_command_that_drew_stands(undoable, monkeypatch):
    def guess_and_roll(state, seat, command, chance):
        chance.roll()
        return decide(state, seat, command, chance)

    command = next(command for command in TINY.rules if command.wire_name == "guess")
    decide = TINY.rules[command].decide
    monkeypatch.setitem(TINY.rules, command, replace(TINY.rules[command], decide=guess_and_roll))
    game = guessing()
    game.play(DOT, "guess 1")

    assert game.refused(DOT, "undo") == "nothing_to_undo"


def test_a_command_that_the_ruleset_does_not_declare_undoable_stands():
    game = guessing()
    game.play(BEA, "guess 1")

    assert game.refused(BEA, "undo") == "nothing_to_undo"


def test_undo_is_refused_after_the_deadline(undoable):
    game = guessing()
    game.play(BEA, "guess 1")
    game.now = january(7, 12, 1)

    assert game.refused(BEA, "undo") == "too_late"
    assert game.state.guesses == {BEA: 1}


def test_undo_in_answer_to_an_older_position_is_stale(club, trio, undoable):
    game = club.start(*trio)
    club.play(game, trio.ada, "hide 2 even")
    seen = club.table(game).state.version
    club.play(game, trio.bea, "guess 1")

    with pytest.raises(Refusal, match="stale"):
        club.play(game, trio.bea, "undo", aim=Aim(seen=seen))


def test_undo_outlives_the_snapshot_and_works_within_one_message(club, trio, undoable):
    game = club.start(*trio)
    club.play(game, trio.ada, "hide 2 even")
    club.play(game, trio.bea, "guess 1", "guess 2", "undo", "guess 3", "say oops")
    with club.service.writing() as work:
        work.db.execute(games.update().values(snapshot=None))

    answer = club.client.post(f"/api/v1/games/{game}/commands", json={"type": "undo"}, headers=trio.bea.headers)

    assert answer.json["events"][0]["text"] == "Bea takes back their last command."
    assert club.table(game).game.guesses == {BEA: 1}
