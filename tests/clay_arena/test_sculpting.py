"""Sharing out the clay, and the figures that come of it."""

from itertools import combinations, combinations_with_replacement

import pytest

from domain.games.clay_arena.designs import check_design, first_designs
from domain.games.clay_arena.ruleset import RULESET
from domain.kernel import Invalid
from tests.clay_arena.positions import a_fight, sculpting
from tests.kit.games import ADA, BEA


def bench(game):
    (design,) = game.view(ADA).designs
    return design.body, design.legs, dict(design.parts)


def test_a_creature_is_one_dose_and_its_cards_extra_clay():
    game = a_fight(ada="horns club wire")
    assert (game["A"].clay, game["B"].clay) == (8 + 4 + 8, 8)


@pytest.mark.parametrize(
    "line",
    [
        "sculpt 3 legs of 2, horns 2, club 4",
        "Sculpt: body 8, leg 2, leg 2, leg 2, horns 2 and club 4.",
        "sculpter 3 pattes de 2, cornes 2, massue 4",
    ],
)
def test_the_body_takes_what_the_legs_and_parts_leave(line):
    game = sculpting(ada="horns club")
    game.play(ADA, line)
    assert bench(game) == (20 - 6 - 2 - 4, (2, 2, 2), {"horns": 2, "club": 4})


def test_the_body_takes_a_third_at_least():
    game = sculpting(ada="horns")
    assert game.refused(ADA, "sculpt 4 legs, horns 5") == "body_too_small"
    game.play(ADA, "sculpt 4 legs, horns 4")
    assert bench(game) == (4, (1, 1, 1, 1), {"horns": 4})


@pytest.mark.parametrize(
    ("lumps", "code"),
    [
        ("horns 1", "part_too_thin"),
        ("leg 0", "part_too_thin"),
        ("leg -1", "part_too_thin"),
        ("jaws 3", "no_such_part"),
        ("horns 2, horns 2", "part_twice"),
        ("body 5, horns 2", "wrong_clay"),
        ("9 legs", "wrong_legs"),
    ],
)
def test_a_sculpture_that_cannot_be_built_is_refused(lumps, code):
    assert sculpting(ada="horns").refused(ADA, f"sculpt {lumps}") == code


def test_where_two_cards_disagree_on_legs_the_lower_limit_holds():
    game = a_fight(ada="claws foot")
    assert game["A"].legs == 0


def test_every_hand_can_be_built_by_silence():
    pack = RULESET.house_pack
    names = [name for name, card in pack.cards.items() if card.kind == "construction"]
    hands = [*combinations(names, 5), *(h for size in range(5) for h in combinations_with_replacement(names, size))]
    for hand in hands:
        check_design(pack, *first_designs(pack, ADA, hand, [(0, 0)]))


def test_a_sculpture_is_sealed_and_may_change_until_everyone_is_done():
    game = sculpting()
    game.play(ADA, "sculpt tall 2 legs", "done", "sculpt pear 3 legs", "name Big Pear")
    assert game.view(BEA).arena.creatures == {}
    assert game.refused(ADA, "done") == "already_done"
    game.all_done()
    assert (game["A"].shape, game["A"].legs, str(game["A"].name)) == ("pear", 3, "Big Pear")


@pytest.mark.parametrize(("legs", "speed"), [(0, 1), (1, 1), (2, 2), (3, 3), (4, 4), (5, 4)])
def test_speed_is_the_points_of_support_up_to_four(legs, speed):
    assert a_fight(sculpt={ADA: f"{legs} legs"}).figures("A").speed == speed


def test_speed_is_one_at_least():
    assert a_fight(ada="jaws shell", sculpt={ADA: "2 legs"}).figures("A").speed == 1


def test_life_is_three_and_one_for_each_construction_card():
    game = a_fight(ada="horns scales wire gust", bea="wire")
    assert [(game[label].life, game[label].max_life) for label in "AB"] == [(5, 5), (3, 3)]


def test_attack_defence_and_size_are_one_and_the_cards_modifiers():
    game = a_fight(ada="horns hump foot scales")
    figures = [(each.attack, each.defence, each.size) for each in map(game.figures, "AB")]
    assert figures == [(3, 3, 2), (1, 1, 1)]
    assert (game["A"].radius, game["B"].radius) == (44, 36)


def test_a_hosts_own_card_is_played_by_its_numbers():
    text = RULESET.pack_file.read_text() + 'tusks = { kind = "construction", clay = 6, attack = 3 }\n'
    game = a_fight(ada="tusks", pack=RULESET.read_pack(text))
    assert (game["A"].clay, game.figures("A").attack) == (14, 4)


@pytest.mark.parametrize(
    ("card", "reason"),
    [
        ('zap = { kind = "power" }', "uses"),
        ('fin = { kind = "construction", least = 5 }', "more `clay`"),
        ('fin = { kind = "construction", colour = 5 }', "colour"),
        ('leg = { kind = "construction" }', "name"),
    ],
)
def test_a_card_that_could_not_be_played_is_refused_with_the_reason(card, reason):
    with pytest.raises(Invalid) as caught:
        RULESET.read_pack(f"{RULESET.pack_file.read_text()}{card}\n")
    assert reason in caught.value.facts["reason"]
