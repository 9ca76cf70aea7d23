"""Commands that are out of place are refused with their own reason."""

import pytest

from tests.fantastate.land import FACTORY, MAGICIAN, SPEAK, TREES, Land, monster
from tests.kit.games import ADA, BEA


@pytest.mark.parametrize(
    ("tile", "line", "code"),
    [
        (TREES, "buy", "no_castle_here"),
        (TREES, "raise speed", "no_point_to_place"),
        (TREES, "discard A", "nothing_to_discard"),
        (TREES, "drop vehicle", "no_such_item"),
        (TREES, "ride", "cannot_ride"),
        (TREES, "recall weapon Battle Broom", "no_need_to_recall"),
        (TREES, "choose gold", "nothing_to_choose"),
        (TREES, "curse Bea", "nobody_to_curse"),
        (FACTORY, "make vehicle 0", "needs_a_letter"),
        (MAGICIAN, "make charm 2", "charms_are_learnt"),
        (monster(4), "fight weapon monster", "no_captive"),
    ],
)
def test_a_command_with_nothing_to_act_on(tile, line, code):
    assert Land().with_hero(on=tile, hand="AB", weapon="Battle Broom").refused(ADA, line) == code


@pytest.mark.parametrize(
    ("line", "code"),
    [("drop spell", "spell_stays"), ("cast capture", "no_monster_here"), ("cast wear Bea weapon", "victim_lacks_item")],
)
def test_a_spell_needs_its_object_and_cannot_be_dropped(line, code):
    assert Land(mode="merciless").with_mage(level=3).refused(ADA, line) == code


@pytest.mark.parametrize(
    ("cast", "level"),
    [("boost G7", 1), ("push Bea D5", 1), ("weaken G7", 2), ("sheep Bea", 2), ("wear Bea weapon", 2), ("capture", 3)],
)
@pytest.mark.parametrize("magic", [1, 2, 3])
def test_each_effect_needs_its_level_of_magic(cast, level, magic):
    game = Land(mode="merciless").with_hero(BEA, weapon="broom").with_mage(level=magic, on=monster(4))
    if magic < level:
        assert game.refused(ADA, f"cast {cast}") == "spell_too_weak"
    else:
        assert game.play(ADA, f"cast {cast}")[0].level == level


def test_one_tile_is_used_in_a_turn_and_a_name_is_finished_before_anything_else():
    game = Land().with_hero(on=TREES, hand="ABCD")
    game.play(ADA, "draw")
    assert game.refused(ADA, "draw") == "tile_used"
    game = Land().with_hero(on=FACTORY, hand="AB").rolling(SPEAK)
    game.play(ADA, "make weapon 2")
    assert [game.refused(ADA, line) for line in ("move D3", "make vehicle 1")] == ["finish_naming"] * 2


def test_an_empty_bag_gives_no_letters():
    game = Land().laid(D4=TREES)
    game.state.bag = []
    assert (game.refused(ADA, "draw"), "draw" in game.offers(ADA)) == ("bag_empty", False)


def test_an_item_cannot_be_bought_while_one_of_its_kind_is_being_guessed():
    game = Land().with_hero(BEA, weapon="Sharp Stick").making()
    game.play(BEA, "sell weapon Ada 1")
    assert game.refused(ADA, "accept") == "item_under_way"
