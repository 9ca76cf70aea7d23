"""Undo replays the log, so these games are dealt from a pack and not arranged by hand."""

from msgspec.structs import replace

from domain.games.rune_stones.ruleset import RULESET
from tests.kit.games import ADA, Game


def with_forge_bonus(bonus):
    board = RULESET.house_pack.board
    board = replace(board, starting_goods={"ore": 6}, forges=(replace(board.forges[0], bonus=bonus), *board.forges[1:]))
    return Game(RULESET, 2, pack=replace(RULESET.house_pack, board=board))


def test_a_move_that_showed_nothing_can_be_undone():
    game = with_forge_bonus({"points": 2})
    before = game.view(ADA)

    game.play(ADA, "forge 1", "undo")

    assert game.view(ADA) == before


def test_a_move_that_turned_up_a_creature_stands():
    game = with_forge_bonus({"top": 1})

    game.play(ADA, "forge 1")

    assert "undo" in game.refused(ADA, "undo")
    assert len(game.view(ADA).own.discard) == 1
