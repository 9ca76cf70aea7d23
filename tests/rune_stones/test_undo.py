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


def test_a_turn_that_has_drawn_back_stands_although_no_die_was_rolled():
    game = Game(RULESET, 2, {"forest": False})
    first, second = game.view(ADA).own.hand[:2]
    draws = game.table.state.draws

    game.play(ADA, f"use {first}x {second}x")

    assert (game.table.state.draws, game.refused(ADA, "undo")) == (draws, "nothing_to_undo")


def test_a_move_that_found_the_last_toadstool_stands():
    pack = RULESET.house_pack
    forest = replace(pack.forest, spaces=({"toadstool": 1},), toadstools={"no-loss": 1})
    game = Game(RULESET, 2, pack=replace(pack, forest=forest))
    first, second = game.view(ADA).own.hand[:2]

    game.play(ADA, f"play {first} {second}", f"use {first}x")

    assert (game.view(ADA).own.toadstools, game.refused(ADA, "undo")) == (["no-loss"], "nothing_to_undo")
