import pytest

from tests.fantastate.land import FACTORY, MAGICIAN, Land, monster, treasure
from tests.kit.games import ADA, BEA, CAL, DOT

RIGHT = "guess Battle Broom"


def test_a_reusable_spell_comes_with_magic_and_takes_two_letters_whenever_they_come():
    game = Land().with_hero(hand="FS")
    assert game.refused(ADA, "enchant Fire Storm") == "cannot_enchant"
    game.with_hero(points={"magic": 1}).play(ADA, "done")
    assert game.refused(ADA, "enchant Fire") == "wrong_word_count"
    game.play(ADA, "enchant Fire Storm")
    assert (game.item("spell").name, game.hero().hand, game.windows("guess")) == ("Fire Storm", [], [])
    assert game.with_hero(hand="AB").refused(ADA, "enchant Acid Breath") == "not_your_turn"


@pytest.mark.parametrize(("mode", "turns"), [("action", 3), ("merciless", 3), ("cooperative", 2)])
def test_a_spell_is_ready_again_at_the_third_turn_after_or_the_second_in_cooperative(mode, turns):
    game = Land(mode=mode).with_mage()
    cast = "cast boost G7"
    if mode == "cooperative":
        game.with_hero(on=FACTORY, hand="BC").play(ADA, "make weapon 1", "name Broom")
        cast = "cast help Bea weapon 1"
    game.play(ADA, cast)
    for _ in range(turns):
        assert game.refused(ADA, cast) == "spell_resting"
        game.until_turn_of(ADA)
    game.play(ADA, cast)


def test_a_spell_casts_at_any_level_up_to_the_heros_magic():
    game = Land().with_mage(level=2).with_hero(on=monster(5))
    assert game.refused(ADA, "cast capture") == "spell_too_weak"
    assert {"cast_boost", "cast_weaken", "cast_sheep", "cast_push"} <= game.offers(ADA).keys()


@pytest.mark.parametrize(("level", "gold"), [(1, 5), (2, 4), (3, 3)])
def test_a_single_use_spell_costs_two_letters_and_gold_by_its_level(level, gold):
    game = Land().with_hero(on=MAGICIAN, hand="FS")
    game.play(ADA, f"learn {level} Fire Storm")
    assert (game.item("charm").level, game.hero().gold, game.hero().hand, game.to_play) == (level, gold, [], BEA)
    game.play(ADA, "cast boost G7")
    assert (game.item("charm"), game.tile("G7").strength) == (None, 11)


def test_a_single_use_spell_needs_a_magician_no_magic_and_no_other_spell():
    learn = "learn 1 Acid Breath"
    assert Land().with_hero(hand="AB").refused(ADA, learn) == "wrong_workshop"
    assert Land().with_mage(on=MAGICIAN, hand="AB").refused(ADA, learn) == "charms_need_no_magic"
    assert Land().with_hero(on=MAGICIAN, hand="AB", charm="Fire Storm").refused(ADA, learn) == "drop_first"


def test_reaching_magic_discards_a_single_use_spell():
    game = Land().with_hero(charm="Fire Storm", points={None: 1})
    game.play(ADA, "raise magic")
    assert game.item("charm") is None


@pytest.mark.parametrize("level", [1, 2, 3])
def test_production_pays_each_finder_its_level_from_the_bank(level):
    game = Land(target=9).with_mage(level=3).making(f"cast produce {level}").answering(RIGHT, "pass", RIGHT)
    assert game.gold() == [5, 5 + level, 5, 5 + level]


def test_production_works_on_a_ruse():
    assert Land().with_mage().rusing("cast produce").answering("guess Bribe the Guard").hero(BEA).gold == 6


def test_a_finder_may_mend_one_item_instead():
    game = Land().with_mage(level=2).with_hero(CAL, weapon="Axe", companion="Cat", uses=1)
    game.making("cast produce").answering("pass", RIGHT)
    assert game.awaited() == [BEA]
    game.play(CAL, "choose companion")
    assert (game.item("weapon", CAL).uses_left, game.item("companion", CAL).uses_left, game.hero(CAL).gold) == (1, 3, 5)


@pytest.mark.parametrize(("means", "gold", "uses"), [("gold", 3, 4), ("weapon", 5, 2)])
def test_the_caster_may_make_one_who_found_fewest_words_pay_or_wear(means, gold, uses):
    game = Land().with_mage(level=2).with_hero(DOT, weapon="Axe").making("cast produce")
    game.answering(RIGHT, "guess Big Broom", "guess Big Bat")
    assert game.refused(ADA, "curse Cal") == "not_a_laggard"
    game.play(ADA, "curse Dot")
    assert game.until_turn_of(DOT).refused(DOT, "move D3") == "choose_first"
    game.play(DOT, f"choose {means}")
    assert (game.hero(DOT).gold, game.item("weapon", DOT).uses_left) == (gold, uses)


def test_a_toll_with_one_way_to_pay_asks_nothing_and_a_curse_is_optional():
    game = Land().with_mage().making("cast produce").answering(RIGHT)
    game.play(ADA, "curse Cal")
    assert game.hero(CAL).gold == 4
    spared = Land().with_mage().making("cast produce").answering(RIGHT).until_turn_of(ADA).until_turn_of(BEA)
    assert (spared.hero().dues, spared.gold()) == ([], [5, 6, 5, 5])


def test_push_moves_a_pawn_on_or_next_to_the_casters_tile_three_tiles_even_out_of_turn():
    game = Land().with_mage(CAL).with_hero(BEA, at="D3").with_hero(DOT, at="E5")
    assert game.refused(CAL, "cast push Dot E2") == "pawn_too_far"
    assert game.refused(CAL, "cast push Bea D1") == "wrong_push"
    assert game.refused(CAL, "cast push Cal D1") == "not_an_opponent"
    game.play(CAL, "cast push Bea C1")
    assert game.hero(BEA).place == "C1"


@pytest.mark.parametrize("foe", [monster(6), treasure(guardian=6)])
@pytest.mark.parametrize(("cast", "strength"), [("boost", 7), ("weaken", 5)])
def test_boost_and_weaken_change_a_foe_by_one_until_it_is_fought(foe, cast, strength):
    game = Land().with_mage(level=2, on=foe, hand="AB", weapon="Axe")
    game.play(ADA, f"cast {cast}")
    assert game.tile().strength == strength
    game.rolling(1).play(ADA, "fight")
    assert game.tile().strength == 6


def test_a_sheep_has_no_strength_speed_or_spells_until_it_wins_a_combat():
    game = Land().with_mage(BEA, 2).with_mage(ADA, on=monster(4), weapon="Battle Broom")
    game.with_hero(points={"strength": 1, "speed": 1}).play(BEA, "cast sheep Ada")
    assert (game.trait("strength"), game.trait("speed")) == (0, 1)
    assert game.refused(ADA, "cast boost") == "sheep_cannot_cast"
    game.rolling(1).play(ADA, "fight")
    assert game.hero().sheep
    game.until_turn_of(ADA).rolling(2).play(ADA, "fight")
    assert (game.trait("strength"), game.trait("speed")) == (1, 2)


def test_each_player_casts_sheep_once_and_each_hero_suffers_it_once():
    game = Land().with_mage(ADA, 2).with_mage(BEA, 2)
    game.play(ADA, "cast sheep Cal")
    game.item("spell").rest, game.hero(CAL).sheep = 0, False
    assert game.refused(ADA, "cast sheep Dot") == "one_sheep_a_game"
    assert game.refused(BEA, "cast sheep Cal") == "was_a_sheep"


def captor():
    game = Land(target=9).with_mage(level=3, on=monster(7)).with_hero(BEA, companion="Cat", vehicle="Bus")
    assert game.refused(ADA, "cast capture") == game.refused(ADA, "cast capture Bea vehicle") == "capture_wears"
    game.play(ADA, "cast capture Bea companion")
    return game


def test_capture_takes_the_monster_for_no_point_and_wears_an_item_by_three():
    game = captor()
    assert (game.tile().kind, game.hero().points, game.item("companion", BEA).uses_left) == ("forest", 6, 1)
    assert "draw" in game.offers(ADA)


def test_a_captured_monster_fights_once_with_no_item_and_goes_back():
    game = captor().laid(D3=monster(8)).rolling(1)
    game.play(ADA, "move D3", "fight monster")
    assert (game.hero().points, game.hero().captive, game.tile("D4").strength) == (7, None, 7)


def test_a_hero_holds_one_captured_monster_at_most():
    game = captor().with_hero(at="G7")
    game.item("spell").rest = 0
    assert game.refused(ADA, "cast capture Bea companion") == "one_captive"
