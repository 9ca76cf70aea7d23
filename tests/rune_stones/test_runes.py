"""Each of the sixteen runes alone."""

import pytest

from tests.kit.games import ADA, BEA
from tests.rune_stones.positions import ORE, POINTS, a_game


def test_magic_adds_two():
    game = a_game().give(ADA, runes="magic")
    assert game.refused(ADA, "summon 11 31 with 102") == "too_little_magic"

    game.play(ADA, "summon 31 with 102")

    assert game[ADA].discard == [102, 31]


def test_magic_summons_with_no_card_played():
    game = a_game().give(ADA, runes="magic")

    game.play(ADA, "summon 19")

    assert (game[ADA].discard, game[ADA].hand) == ([19], [100, 101, 102, 103])


def test_hand_draws_back_to_six_from_the_turn_it_is_taken():
    game = a_game().give(ADA, rows=["blue red", ""])

    game.play(ADA, "use 100 101", "exchange 1 for hand")

    assert game[ADA].hand == [102, 103, 104, 105, 106, 107]


@pytest.mark.parametrize(
    ("trade", "goods"), [("red for ore", {"red": 1, "ore": 2}), ("ore for blue", {"red": 2, "blue": 1})]
)
def test_exchange_trades_once_a_turn(trade, goods):
    game = a_game().give(ADA, runes="exchange", red=2, ore=1)

    game.play(ADA, f"trade {trade}")

    assert (game.goods(ADA), game.refused(ADA, "trade red for ore")) == (goods, "already_traded")
    game.play(ADA, "pass")
    game.pass_until(ADA)
    assert "trade" in game.offers(ADA)


@pytest.mark.parametrize(
    ("trade", "code"), [("ore for wild", "bad_trade"), ("red for blue", "bad_trade"), ("blue for ore", "not_held")]
)
def test_exchange_refuses_other_trades(trade, code):
    assert a_game().give(ADA, runes="exchange", red=1, ore=1).refused(ADA, f"trade {trade}") == code


def test_wild_colour_makes_one_colour_wild_for_good():
    game = a_game().give(ADA, rows=["blue red", ""])
    game.play(ADA, "use 100 103", "exchange 1 for wild-colour red")
    game.pass_until(ADA)

    game.play(ADA, "forge 1")

    assert (game[ADA].rows[0], game.goods(ADA)) == (["blue"], {"red": 1})


def test_plus_takes_both_sides():
    game = a_game().give(ADA, runes="plus", hand=[55, 104])

    game.play(ADA, "use 55 104")

    assert (game.goods(ADA), game[ADA].points) == ({"red": 3, "blue": 2, "yellow": 2}, 3)


def test_double_die_counts_a_cards_roll_twice():
    game = a_game().give(ADA, runes="double-die", hand=[100, 106]).rolling(POINTS)

    game.play(ADA, "use 100 106")

    assert game[ADA].points == 1 + 2 * 2


@pytest.mark.parametrize("forge", [3, 2], ids=["a forge's", "the forest's"])
def test_double_die_leaves_other_rolls_alone(forge):
    game = a_game().give(ADA, runes="double-die", ore=3, space=2).rolling(POINTS)

    game.play(ADA, f"forge {forge}")

    assert game[ADA].points == 2


@pytest.mark.parametrize(("cards", "points"), [("105 55b", 2 + 4), ("105 55a", 2), ("105x 55b", 4), ("28 55a", 2)])
def test_extra_point_adds_one_for_each_card_that_itself_gives_points(cards, points):
    game = a_game().give(ADA, runes="extra-point", hand=[28, 55, 105]).rolling(POINTS)

    game.play(ADA, f"use {cards}")

    assert game[ADA].points == points


@pytest.mark.parametrize(("cards", "lost", "gems"), [("102 100 103", 100, 5), ("100 103", 103, 3)])
def test_three_cards_loses_the_lowest_of_three_but_still_the_higher_of_two(cards, lost, gems):
    game = a_game().give(ADA, runes="three-cards")

    game.play(ADA, f"use {cards}")

    assert (game.state.retired, sum(game.goods(ADA).values())) == ([lost], gems)


def test_discard_drops_any_cards_before_drawing_back():
    game = a_game().give(ADA, runes="discard")
    assert game.refused(ADA, "discard 102") == "act_first"

    game.play(ADA, "use 100 101", "discard 102 103")

    assert (game[ADA].hand, game[ADA].discard) == ([104, 105, 106, 107], [100, 102, 103])


@pytest.mark.parametrize("action", ["use 100 106", "forge 3", "forge 2"], ids=["card", "forge", "forest"])
def test_choice_names_the_face_of_every_roll(action):
    game = a_game().give(ADA, runes="choice", hand=[100, 106], green=3, yellow=3, space=2)

    game.play(ADA, action)
    assert (game.refused(ADA, "done"), game.refused(ADA, "choose 7")) == ("choose_a_face_first", "no_such_face")
    game.play(ADA, f"choose {ORE}")

    assert game.goods(ADA)["ore"] == 1


def test_a_face_never_chosen_is_the_points():
    game = a_game().give(ADA, runes="choice", green=3)
    game.play(ADA, "forge 3")

    game.time_out()

    assert game[ADA].points == 2


@pytest.mark.parametrize(
    ("card", "purse", "goods", "points"),
    [
        (59, {"blue": 2}, {"blue": 1}, 6),
        (34, {}, {}, 3),
        (47, {"wild": 1}, {"wild": 1, "yellow": 2, "red": 2}, 0),
        (75, {"red": 2}, {}, 8),
        (78, {"ore": 1}, {"wild": 2}, 5),
    ],
)
def test_reduced_cost_waives_one_gem_but_no_ore(card, purse, goods, points):
    game = a_game().give(ADA, runes="reduced-cost", hand=[card, 100], **purse)

    game.play(ADA, f"use {card} 100x")

    assert (game.goods(ADA), game[ADA].points) == (goods, points)


def test_reduced_cost_does_not_help_at_a_forge():
    assert a_game().give(ADA, runes="reduced-cost", blue=1).refused(ADA, "forge 1") == "cannot_pay_forge"


def test_doubled_ability_uses_one_card_twice_and_the_other_neither_works_nor_walks():
    game = a_game().give(ADA, runes="doubled-ability")
    assert game.refused(ADA, "use 102aa 103aa") == "too_many_uses"

    game.play(ADA, "use 102aa 103x")

    assert (game.goods(ADA), game[ADA].space, game.state.retired) == ({"green": 4}, 0, [103])


def test_doubled_ability_pays_twice_and_may_take_a_different_side_each_time():
    game = a_game().give(ADA, runes="doubled-ability", hand=[59, 104], blue=2)
    assert game.refused(ADA, "use 59aa 104x") == "cannot_pay_ability"

    game.play(ADA, "use 104ab 59x")

    assert game.goods(ADA) == {"blue": 4, "yellow": 2}


def test_doubled_ability_needs_a_card_still_unused():
    game = a_game().give(ADA, runes="doubled-ability")

    game.play(ADA, "play 102 103", "use 103x")

    assert game.refused(ADA, "use 102aa") == "no_spare_card"


def test_anvil_forges_three_at_different_forges():
    game = a_game().give(ADA, runes="anvil", ore=12)
    assert game.refused(ADA, "forge 1 2 4 6") == "too_many_artifacts"

    game.play(ADA, "forge 1 2 6")

    assert (game[ADA].rows[0], game.goods(ADA)) == (["blue", "yellow", "wild"], {"ore": 3})


@pytest.mark.parametrize(("forges", "creatures"), [("1 2", 0), ("1 4", 1), ("4 5", 2)])
def test_summoning_takes_the_top_creature_with_each_forge_bonus(forges, creatures):
    game = a_game().give(ADA, runes="summoning", ore=6)

    game.play(ADA, f"forge {forges}")

    assert len(game[ADA].discard) == creatures


def test_resource_takes_one_of_the_goods_paid_for_the_whole_action():
    game = a_game().give(ADA, blue=1, wild=1, ore=3).give(BEA, runes="resource")
    game.play(ADA, "forge 1 2")
    assert {game.refused(BEA, f"claim {prizes}") for prizes in ("wild", "red", "blue ore")} == {"not_owed"}

    game.play(BEA, "claim blue")

    assert (game.goods(BEA), game.refused(BEA, "claim ore")) == ({"blue": 1}, "nothing_owed")


def test_resource_takes_nothing_from_wild_gems_or_its_own_holder():
    game = a_game(rounds=1).give(ADA, wild=2).give(BEA, runes="resource", yellow=3)

    game.play(ADA, "forge 1")
    game.play(BEA, "forge 2")

    assert game.goods(BEA) == {}


@pytest.mark.parametrize(
    ("prize", "goods", "points"), [("ore", {"ore": 1}, 0), ("wild", {"wild": 1}, 0), ("point", {}, 1)]
)
def test_copy_takes_a_prize_when_an_opponent_uses_a_forge_with_a_bonus(prize, goods, points):
    game = a_game().give(ADA, ore=6).give(BEA, runes="copy")
    game.play(ADA, "forge 2 4")

    game.play(BEA, f"claim {prize}")

    assert (game.goods(BEA), game[BEA].points, game[BEA].claims) == (goods, points, [])
