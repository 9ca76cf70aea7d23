"""Runes and toadstools together. The manual lists the same pairs."""

import pytest

from tests.kit.games import ADA, BEA
from tests.rune_stones.positions import GEM, ORE, POINTS, TOP, WILD, a_game

HAND = [28, 34, 55, 59, 71, 100, 104, 105, 106]


@pytest.mark.parametrize(
    ("runes", "lines", "rolls", "goods", "points"),
    [
        ("doubled-ability extra-point", ["use 55bb 100x"], [], {}, 3 + 3 + 1),
        ("doubled-ability plus", ["use 55abab 100x"], [], {"red": 6}, 6),
        ("doubled-ability reduced-cost", ["use 34aa 100x"], [], {}, 6),
        ("doubled-ability double-die", ["use 106aa 100x"], [ORE, POINTS], {"ore": 2}, 2 + 4),
        ("doubled-ability choice", ["use 106aa 100x", "choose 3", "choose 2"], [], {"ore": 1, "wild": 1}, 2),
        ("doubled-ability three-cards", ["use 55aa 59x 100"], [], {"red": 6, "blue": 1}, 0),
        ("choice double-die", ["use 106 100", "choose 2"], [], {"blue": 1, "wild": 2}, 1),
        ("double-die extra-point", ["use 28 100"], [POINTS], {"blue": 1, "yellow": 1}, 4),
        ("double-die", ["use 106 100", "claim red green"], [GEM], {"blue": 1, "green": 1, "red": 1}, 1),
        ("plus extra-point", ["use 55 100"], [], {"red": 3, "blue": 1}, 3 + 1),
        ("three-cards extra-point", ["use 55b 105 106"], [WILD], {"ore": 1, "wild": 1}, 4 + 2 + 2),
        ("reduced-cost extra-point", ["use 34 100"], [], {"blue": 1}, 3 + 1),
        ("exchange", ["play 105 34", "use 105", "trade ore for blue", "use 34"], [], {}, 1 + 3),
    ],
)
def test_runes_combine_on_abilities(runes, lines, rolls, goods, points):
    game = a_game().give(ADA, runes=runes, hand=list(HAND)).rolling(*rolls)

    game.play(ADA, *lines)

    assert (game.goods(ADA), game[ADA].points, game[ADA].space) == (goods, points, 0)


def test_plus_without_doubled_ability_does_not_repeat_a_side():
    assert a_game().give(ADA, runes="plus", hand=[55, 100]).refused(ADA, "use 55aa 100x") == "too_many_uses"


@pytest.mark.parametrize(
    ("runes", "cards", "space"),
    [("three-cards", "100x 101x 102x", 3), ("three-cards doubled-ability", "100aa 101x 102x", 1)],
)
def test_a_third_card_can_walk_too(runes, cards, space):
    game = a_game().give(ADA, runes=runes)

    game.play(ADA, f"use {cards}")

    assert (game[ADA].space, game.state.retired) == (space, [100])


@pytest.mark.parametrize(("rune", "cards"), [("three-cards", "100 101 102"), ("doubled-ability", "100aa 101x")])
def test_no_loss_keeps_every_card_however_they_were_used(rune, cards):
    game = a_game().give(ADA, runes=rune, toadstools="no-loss")

    game.play(ADA, f"use {cards} no-loss")

    assert game.cards(ADA) == list(range(100, 108))


def test_magic_pays_for_one_card_while_free_card_takes_another():
    game = a_game().give(ADA, runes="magic", toadstools="free-card")

    game.play(ADA, "summon 15 free 31")

    assert game[ADA].discard == [15, 31]


def test_discard_with_hand_draws_back_to_six():
    game = a_game().give(ADA, runes="discard hand", deck=[12, 13, 104, 105, 106, 107])

    game.play(ADA, "use 100 101", "discard 102 103")

    assert game[ADA].hand == [12, 13, 104, 105, 106, 107]


def test_a_third_forge_pays_summoning_and_copy_again_but_not_resource():
    game = a_game().give(ADA, runes="anvil summoning", ore=9).give(BEA, runes="copy resource").rolling(WILD)

    game.play(ADA, "forge 3 4 5", "done")
    game.play(BEA, "claim point wild point")

    assert (len(game[ADA].discard), game.goods(BEA), game[BEA].points) == (3, {"ore": 1, "wild": 1}, 2)


def test_summoning_adds_to_a_chosen_top_creature():
    game = a_game().give(ADA, runes="summoning choice", green=3)

    game.play(ADA, "forge 3", f"choose {TOP}")

    assert len(game[ADA].discard) == 2


def test_a_wild_colour_is_spent_before_true_wild_gems_and_can_be_traded_for():
    game = a_game().give(ADA, runes="wild-colour exchange", wild_colour="red", ore=1, blue=1, wild=1)

    game.play(ADA, "trade ore for red", "forge 1")

    assert game.goods(ADA) == {"wild": 1}


def test_a_wild_colour_pays_what_is_left_of_a_reduced_cost():
    game = a_game().give(ADA, runes="wild-colour reduced-cost", wild_colour="red", hand=[59, 103])

    game.play(ADA, "use 103 59")

    assert (game.goods(ADA), game[ADA].points) == ({"red": 1}, 6)


@pytest.mark.parametrize(
    ("pieces", "lines"),
    [({"runes": "wild-colour", "wild_colour": "blue"}, []), ({"toadstools": "wild-gems"}, ["wild-gems"])],
)
def test_resource_cannot_take_a_gem_that_was_wild_for_its_payer(pieces, lines):
    game = a_game().give(ADA, blue=2, **pieces).give(BEA, runes="resource")

    game.play(ADA, *lines, "forge 1", "done")

    assert (game.goods(BEA), game[BEA].claims) == ({}, [])


@pytest.mark.parametrize(
    ("rune", "lines", "goods", "points", "cards_held"),
    [
        ("magic", ["summon 15"], {"red": 2}, 0, (5, 10)),
        ("hand", ["use 100 55b"], {"red": 2, "blue": 1}, 3, (6, 8)),
        ("exchange", ["trade red for ore", "pass"], {"red": 1, "ore": 1}, 0, (5, 9)),
        ("wild-colour", ["forge 1"], {}, 0, (5, 9)),
        ("plus", ["use 55 100"], {"red": 5, "blue": 1}, 3, (4, 8)),
        ("double-die", ["use 28 100"], {"red": 2, "blue": 1, "yellow": 1}, 4, (4, 8)),
        ("extra-point", ["use 55b 100"], {"red": 2, "blue": 1}, 4, (4, 8)),
        ("three-cards", ["use 100 34 55b"], {"red": 2}, 6, (4, 8)),
        ("discard", ["summon 11 with 100", "discard 28 34"], {"red": 2}, 0, (4, 10)),
        ("choice", ["use 28 100", "choose 3"], {"red": 2, "blue": 1, "yellow": 1, "ore": 1}, 0, (4, 8)),
        ("reduced-cost", ["use 34 100"], {"red": 2, "blue": 1}, 3, (4, 8)),
        ("doubled-ability", ["use 55bb 100x"], {"red": 2}, 6, (4, 8)),
    ],
)
def test_a_copied_rune_works_as_if_held(rune, lines, goods, points, cards_held):
    game = a_game().give(ADA, toadstools="copy-rune", hand=[28, 34, 55, 100, 101], red=2).rolling(POINTS)
    game.give(BEA, runes=rune, wild_colour="red" if rune == "wild-colour" else None)

    game.play(ADA, f"borrow {rune}", *lines, "done")

    assert (game.goods(ADA), game[ADA].points) == (goods, points)
    assert (len(game[ADA].hand), len(game.cards(ADA))) == cards_held


def test_anvil_can_be_copied_after_the_second_artifact_and_summoning_beside_it():
    game = a_game().give(ADA, toadstools="copy-rune copy-rune", ore=9).give(BEA, runes="anvil summoning")

    game.play(ADA, "forge 1 2", "borrow anvil", "borrow summoning", "forge 4")

    assert (game[ADA].rows[0], len(game[ADA].discard)) == (["blue", "yellow", "red"], 1)


def test_a_copied_wild_colour_is_its_owners_colour():
    game = a_game().give(ADA, toadstools="copy-rune").give(BEA, runes="wild-colour", wild_colour="red")

    assert game.refused(ADA, "borrow wild-colour green") == "which_colour"


def test_a_copied_rune_comes_on_top_of_four():
    game = a_game().give(ADA, toadstools="copy-rune", runes="plus hand choice anvil").give(BEA, runes="magic")

    game.play(ADA, "borrow magic", "summon 15")

    assert 15 in game.cards(ADA)


@pytest.mark.parametrize(
    ("runes", "lines", "goods", "points"),
    [
        ("", ["copy 55b"], {}, 3),
        ("plus", ["copy 55"], {"red": 3}, 3),
        ("extra-point", ["copy 55b"], {}, 4),
        ("reduced-cost", ["copy 34"], {}, 3),
        ("double-die", ["copy 28"], {"yellow": 1}, 4),
        ("choice", ["copy 28", "choose 2"], {"yellow": 1, "wild": 1}, 0),
    ],
)
def test_any_of_three_cards_is_copied_with_the_copiers_own_runes(runes, lines, goods, points):
    game = a_game().give(ADA, runes="three-cards plus extra-point", hand=[28, 34, 55])
    game.give(BEA, runes=runes, toadstools="copy-ability").rolling(ORE, POINTS)
    game.play(ADA, "use 28 34x 55")

    game.play(BEA, *lines)

    assert (game.goods(BEA), game[BEA].points) == (goods, points)


def test_a_copied_ability_cannot_be_doubled():
    game = a_game().give(BEA, runes="doubled-ability", toadstools="copy-ability")
    game.play(ADA, "use 100 103")

    assert game.refused(BEA, "copy 103aa") == "copied_once"


def test_in_your_own_turn_a_copied_ability_enjoys_a_copied_rune_and_wild_gems():
    game = a_game().give(ADA, runes="extra-point", hand=[34, 100])
    game.give(BEA, toadstools="copy-ability copy-rune wild-gems", red=1).play(ADA, "use 100 34")

    game.play(BEA, "borrow extra-point", "wild-gems", "copy 34")

    assert (game.goods(BEA), game[BEA].points) == ({}, 4)


@pytest.mark.parametrize(
    ("runes", "lines", "goods", "points"),
    [
        ("choice extra-point", ["use 28 100", "choose 4"], {"blue": 1, "yellow": 1}, 2),
        ("three-cards plus", ["use 55 104 100"], {"red": 3, "blue": 3, "yellow": 2}, 3),
        ("three-cards reduced-cost", ["use 100 34 59"], {}, 3 + 6),
        ("exchange reduced-cost", ["play 105 59", "use 105", "trade ore for blue", "use 59"], {}, 1 + 6),
    ],
)
def test_runes_work_on_each_card_of_the_action(runes, lines, goods, points):
    game = a_game().give(ADA, runes=runes, hand=list(HAND))

    game.play(ADA, *lines)

    assert (game.goods(ADA), game[ADA].points) == (goods, points)


def test_a_chosen_face_counts_once_at_a_forge_even_with_double_die():
    game = a_game().give(ADA, runes="choice double-die", green=3)

    game.play(ADA, "forge 3", f"choose {POINTS}")

    assert game[ADA].points == 2


def test_extra_point_adds_nothing_to_the_points_of_a_forge_or_of_the_forest():
    game = a_game().give(ADA, runes="extra-point", ore=6, space=14)

    game.play(ADA, "forge 2 5")

    assert game[ADA].points == 3 + 2


def test_the_forest_step_of_forge_two_is_no_bonus_for_summoning_or_copy():
    game = a_game().give(ADA, runes="summoning", yellow=3).give(BEA, runes="copy")

    game.play(ADA, "forge 2")

    assert (game[ADA].space, game[ADA].discard, game[BEA].claims) == (1, [], [])


def test_a_gem_given_to_the_exchange_rune_is_no_payment_for_resource():
    game = a_game().give(ADA, runes="exchange", red=1, ore=2).give(BEA, runes="resource")

    game.play(ADA, "trade red for ore", "forge 1", "done")

    assert (game.goods(BEA), game[BEA].claims) == ({"ore": 1}, [])


def test_a_gem_that_resource_takes_is_wild_if_it_is_of_its_takers_wild_colour():
    game = a_game().give(ADA, blue=2).give(BEA, runes="resource wild-colour", wild_colour="blue", yellow=2)
    game.play(ADA, "forge 1")

    game.play(BEA, "forge 2")

    assert (game[BEA].rows[0], game.goods(BEA)) == (["yellow"], {})


def test_wild_gems_lasts_for_all_three_forges_of_an_anvil_but_leaves_ore_alone():
    game = a_game().give(ADA, runes="anvil", toadstools="wild-gems", red=7, ore=1)
    game.play(ADA, "wild-gems", "forge 1 2")
    assert game.refused(ADA, "forge 4") == "cannot_pay_forge"

    game.give(ADA, green=1).play(ADA, "forge 4")

    assert (game[ADA].rows[0], game.goods(ADA)) == (["blue", "yellow", "red"], {"ore": 2})


def test_a_copied_wild_colour_is_refused_to_one_who_has_their_own():
    game = a_game().give(ADA, toadstools="copy-rune", runes="wild-colour", wild_colour="blue")
    game.give(BEA, runes="wild-colour", wild_colour="red")

    assert game.refused(ADA, "borrow wild-colour red") == "cannot_borrow"


def test_a_copied_rune_can_still_be_earned_in_the_same_turn():
    game = a_game(3).give(ADA, toadstools="copy-rune", rows=["blue red", ""]).give(BEA, runes="magic")

    game.play(ADA, "borrow magic", "summon 15", "exchange 1 for magic")

    assert game[ADA].runes == ["magic"]


def test_no_loss_keeps_cards_that_were_given_up_for_steps():
    game = a_game().give(ADA, toadstools="no-loss", space=3)

    game.play(ADA, "use 100x 103x no-loss")

    assert (game[ADA].space, game[ADA].discard) == (5, [100, 103])


def test_two_toadstools_of_a_kind_work_in_one_turn():
    game = a_game().give(ADA, toadstools="free-card free-card").give(BEA, toadstools="copy-ability copy-ability")
    game.play(ADA, "summon free 27 31")
    game.play(BEA, "pass")
    game.play(ADA, "use 100 103")

    game.play(BEA, "copy 103", "copy 103")

    assert ({27, 31} <= set(game.cards(ADA)), game.goods(BEA)) == (True, {"red": 4})


def test_the_card_left_unused_by_doubled_ability_can_be_copied():
    game = a_game().give(ADA, runes="doubled-ability").give(BEA, toadstools="copy-ability")
    game.play(ADA, "use 100aa 103x")

    game.play(BEA, "copy 103")

    assert game.goods(BEA) == {"red": 2}


def test_a_wild_colour_pays_for_a_copied_ability():
    game = a_game().give(ADA, hand=[34, 100])
    game.give(BEA, toadstools="copy-ability", runes="wild-colour", wild_colour="red", red=1).play(ADA, "use 100 34")

    game.play(BEA, "copy 34")

    assert (game.goods(BEA), game[BEA].points) == ({}, 3)
