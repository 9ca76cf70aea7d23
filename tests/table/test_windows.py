"""A table keeps its ruleset's windows between changes, and what it keeps is never out of date."""

from random import Random

import pytest

from domain.games import rulesets
from domain.table.bots import next_bot_move
from domain.table.commands import Resign, Undo
from domain.table.routing import Aim
from domain.table.sight import sight
from domain.table.table import Table
from tests.kit.games import ADA, BEA, Game
from tests.kit.tiny.ruleset import RULESET as TINY


def test_a_command_and_its_answer_ask_the_rules_once_before_and_once_after(monkeypatch):
    game, calls, windows = Game(TINY, 3), [], type(TINY).windows
    game.table = Table.restore(TINY, game.table.snapshot())
    monkeypatch.setattr(type(TINY), "windows", lambda *given: calls.append(1) or windows(*given))

    game.play(ADA, "hide 2 even")
    seen = [sight(game.table, seat) for seat in (ADA, BEA)]

    assert (len(calls), [len(each.awaited_in) for each in seen]) == (2, [0, 1])


@pytest.mark.parametrize("ruleset", rulesets().values(), ids=rulesets())
def test_the_kept_windows_are_the_rules_own_through_moves_undoing_silence_and_leaving(ruleset):
    game, rng, undone = Game(ruleset, 4, {"preset": "short"}), Random(0), 0
    table = game.table

    for step in range(150):
        if step == 100:
            table.play(BEA, Resign(), game.now)
        elif table.undo and rng.random() < 0.3:
            table.play(table.undo.seat, Undo(), game.now)
            undone += 1
        elif rng.random() < 0.1:
            game.time_out()
        else:
            move = next_bot_move(table, rng, seats=game.names)
            table.play(move.seat, move.command, game.now, Aim(window=move.window))
        if table.state.ended:
            break
        assert list(table.asked().values()) == list(ruleset.windows(table.game))

    replayed = Table.replay(ruleset, table.fresh)
    assert (undone > 0, replayed.state, replayed.windows()) == (True, table.state, table.windows())
