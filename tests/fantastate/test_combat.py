import pytest

from tests.fantastate.land import SPEAK, Land, monster, treasure
from tests.kit.games import ADA, BEA, CAL, DOT


def armed(foe, **options):
    return Land(**options).with_hero(on=foe, weapon="Battle Broom", companion="Cat", points={"strength": 1})


def test_strength_alone_cannot_fight():
    game = Land().with_hero(on=monster(4), vehicle="Red Bus", points={"strength": 3})
    assert game.refused(ADA, "fight") == "unarmed"


@pytest.mark.parametrize(
    ("arms", "die", "won"),
    [("weapon", 4, True), ("weapon", 3, False), ("companion", 5, True), ("companion", 4, False),
     ("weapon companion", 3, True), ("with weapon and companion", 2, False), ("", 3, True)],
)  # fmt: skip
def test_the_die_the_declared_items_and_strength_must_equal_the_foe(arms, die, won):
    game = armed(monster(7)).rolling(die)
    game.play(ADA, f"fight {arms}")
    assert (game.hero().points, game.tile().kind) == ((2, "forest") if won else (1, "monster"))


@pytest.mark.parametrize(("die", "points"), [(4, 1), (5, 2)])
def test_strict_combat_needs_more_than_the_foes_strength(die, points):
    game = armed(monster(7), strict_combat=True).rolling(die)
    game.play(ADA, "fight weapon")
    assert game.hero().points == points


@pytest.mark.parametrize(
    ("arms", "die", "uses"), [("weapon", 6, (3, 4)), ("weapon", 1, (2, 4)), ("", 6, (3, 3)), ("", 1, (2, 2))]
)
def test_each_declared_item_wears_once_and_twice_on_a_loss(arms, die, uses):
    game = armed(monster(7)).rolling(die)
    game.play(ADA, f"fight {arms}")
    assert (game.item("weapon").uses_left, game.item("companion").uses_left) == uses


def test_the_letters_for_a_ruse_must_be_in_hand_before_the_combat():
    assert armed(treasure(ruse=3)).with_hero(hand="BG").refused(ADA, "fight") == "too_few_letters"


def test_a_ruse_takes_the_tiles_letters_a_verb_and_an_open_call():
    game = armed(treasure(ruse=2), word_language="fr").with_hero(hand="SGA").rolling(6, SPEAK)
    game.play(ADA, "fight")
    assert game.hero().points == 1
    assert game.refused(ADA, "nom Soudoyer le Garde Avide") == "wrong_word_count"
    assert game.refused(ADA, "nom Sommeil du Gardien") == "ruse_needs_verb"
    assert game.refused(ADA, "appel écrit") == "open_call_only"
    game.play(ADA, "nom Soudoyer le Garde")


def test_a_found_ruse_wins_the_point_and_the_gold_and_spends_its_letters():
    game = Land().rusing("reward 2", gold=4).answering("pass", "guess bribe guard")
    assert (game.hero().points, game.gold(), game.tile().kind) == (1, [7, 5, 7, 5], "forest")
    assert (game.hero().hand, len(game.state.bag)) == ([], 102)


def test_after_a_failed_ruse_the_guardian_must_be_fought_again():
    game = Land(waves=1).rusing().answering().until_turn_of(ADA)
    assert (game.hero().points, game.tile().kind, game.hero().hand) == (0, "treasure", ["B", "G"])
    assert game.refused(ADA, "name Beat the Giant") == "nothing_to_name"
    assert "fight" in game.offers(ADA)


def test_a_treasure_held_for_a_ruse_cannot_be_fought_or_targeted():
    game = Land().rusing().with_mage(BEA, hand="AB", weapon="Axe")
    assert game.refused(BEA, "fight") == game.refused(BEA, "cast boost D4") == "treasure_held"


@pytest.mark.parametrize("mode", ["cooperative", "merciless"])
def test_in_the_other_modes_a_treasure_takes_only_the_combat(mode):
    game = Land(mode=mode).with_hero(on=treasure(gold=6), weapon="Broom").rolling(6)
    game.play(ADA, "fight")
    assert (game.hero().points, game.hero().gold) == (1, 11)


def test_a_reaction_window_opens_only_for_opponents_with_a_spell_ready():
    game = armed(monster(7)).with_mage(ADA).with_mage(BEA).with_mage(CAL).with_mage(DOT)
    game.item("spell", BEA).rest, game.hero(DOT).sheep = 1, True
    game.play(ADA, "fight weapon")
    assert (game.awaited(), game.hero().points) == ([CAL], 2)
    game.rolling(4).play(CAL, "pass")
    assert game.hero().points == 3


def test_a_reaction_adds_one_to_the_foe_for_that_combat_only():
    game = armed(monster(7)).with_mage(CAL, 2)
    game.play(ADA, "fight weapon")
    assert game.refused(CAL, "cast sheep Ada") == "combat_under_way"
    game.rolling(4).play(CAL, "cast boost")
    assert (game.hero().points, game.tile().strength, game.to_play) == (1, 7, BEA)


def test_silence_is_no_reaction_and_the_ruse_follows():
    game = armed(treasure()).with_hero(hand="BG").with_mage(CAL)
    game.play(ADA, "fight")
    game.time_out()
    assert (game.awaited(), game.state.draft.kind) == ([ADA], "ruse")


@pytest.mark.parametrize("line", ["fight monster", "fight the monster", "fight with both", "combattre le monstre"])
def test_a_hero_with_no_captive_who_names_the_monster_fights_it_with_both_items(line):
    game = Land().with_hero(on=monster(4), weapon="Battle Broom", companion="Ant").rolling(1)
    game.play(ADA, line)
    assert (game.hero().points, game.item("weapon").uses_left, game.item("companion").uses_left) == (1, 3, 3)
