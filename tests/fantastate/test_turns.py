import pytest

from tests.fantastate.land import FACTORY, FLOWERS, SHEEP, TREES, Land, castle, monster
from tests.kit.games import ADA, BEA, CAL


def reach(game):
    return set(game.offers(ADA)["move"].choices["tile"])


def test_a_pawn_steps_orthogonally_and_may_share_a_tile():
    game = Land().with_hero(BEA, at="D3")
    assert reach(game) == {"D3", "C4", "E4", "D5"}
    assert (game.refused(ADA, "move E5"), game.refused(ADA, "move H9")) == ("out_of_reach", "no_such_tile")
    game.play(ADA, "move to d3")
    assert game.hero().place == "D3"


def test_one_step_jumps_a_straight_run_of_green_tiles():
    game = Land().laid(E4=TREES, F4=SHEEP, E5=FLOWERS, D3=monster(5))
    game.state.board["C4"].cleared = True
    assert reach(game) == {"D3", "D5", "E4", "F4", "G4", "C4", "B4"}


@pytest.mark.parametrize("mode", ["cooperative", "merciless"])
def test_only_action_has_the_jump(mode):
    assert reach(Land(mode=mode).laid(E4=TREES)) == {"D3", "C4", "E4", "D5"}


@pytest.mark.parametrize(("place", "uses"), [("D3", 4), ("D2", 3), ("D1", 3)])
def test_a_vehicle_adds_its_letters_and_wears_only_when_needed(place, uses):
    game = Land().with_hero(vehicle="Red Bus")
    assert game.refused(ADA, "move C1") == "out_of_reach"
    game.play(ADA, f"move {place}")
    assert game.item("vehicle").uses_left == uses


def test_an_item_lasts_four_uses_and_its_letters_go_back_in_the_bag():
    game = Land().with_hero(vehicle="Red Bus")
    for place in ("D2", "D4", "D2", "D4"):
        assert game.item("vehicle")
        game.play(ADA, f"move {place}")
        game.until_turn_of(ADA)
    assert (game.item("vehicle"), len(game.state.bag)) == (None, 102)


def test_a_turn_ends_by_itself_on_a_tile_that_offers_nothing():
    game = Land()
    game.play(ADA, "move D3")
    assert game.to_play == BEA


def test_a_tile_need_not_be_used_and_there_is_one_move_a_turn():
    game = Land().laid(D3=TREES)
    game.play(ADA, "move D3")
    assert game.refused(ADA, "move D4") == "already_moved"
    game.play(ADA, "done")
    assert (game.to_play, game.hero().hand) == (BEA, [])


def test_a_player_out_of_time_loses_the_turn_and_all_its_steps_share_one_deadline():
    game = Land().with_hero(hand="BB").laid(D3=FACTORY)
    deadlines = game.table.deadlines()
    game.play(ADA, "move D3", "make weapon 2", "name Battle Broom")
    assert game.table.deadlines() == deadlines
    game.time_out()
    assert (game.to_play, game.hero().hand, game.state.calls) == (BEA, ["B", "B"], [])


@pytest.mark.parametrize(("tile", "held"), [(TREES, 2), (SHEEP, 3), (FLOWERS, 4)])
def test_green_tiles_give_letters_and_end_the_turn(tile, held):
    game = Land().with_hero(on=tile, hand="A")
    game.play(ADA, "draw")
    assert (len(game.hero().hand), len(game.state.bag), game.to_play) == (held, 101 - held, BEA)


def test_dark_forest_gives_one_letter_and_other_tiles_none():
    game = Land()
    assert game.refused(ADA, "draw") == "no_letters_here"
    game.state.board["D4"].cleared = True
    game.play(ADA, "draw")
    assert len(game.hero().hand) == 1


@pytest.mark.parametrize("line", ["discard b c", "discard B, C", "défausser BC", "discard B and C"])
def test_in_action_a_draw_may_pass_the_limit_and_is_discarded_down_at_once(line):
    game = Land().with_hero(on=SHEEP, hand="ABCD").rolling(1, 1)
    game.play(ADA, "draw")
    assert [game.refused(ADA, each) for each in ("done", "discard Z", "discard A B C")] == [
        "discard_first",
        "letters_not_in_hand",
        "discard_first",
    ]
    game.play(ADA, line)
    assert (sorted(game.hero().hand), len(game.state.bag), game.to_play) == (["A", "A", "A", "D"], 100, BEA)


def test_silence_discards_the_letters_just_drawn():
    game = Land().with_hero(on=SHEEP, hand="WXYZ")
    game.play(ADA, "draw")
    game.time_out()
    assert game.hero().hand == list("WXYZ")


@pytest.mark.parametrize("mode", ["cooperative", "merciless"])
def test_the_other_modes_never_draw_past_the_limit(mode):
    game = Land(mode=mode).with_hero(on=SHEEP, hand="ABC").with_hero(BEA, hand="ABCD")
    game.play(ADA, "draw")
    assert (len(game.hero().hand), game.refused(BEA, "draw")) == (4, "hand_full")


def test_a_castle_is_a_point_at_its_price_and_turns_into_dark_forest():
    game = Land().with_hero(on=castle(7), gold=6)
    assert game.refused(ADA, "buy") == "too_little_gold"
    game.with_hero(gold=8).play(ADA, "buy")
    assert (game.hero().gold, game.hero().points, game.tile().kind) == (1, 1, "forest")


@pytest.mark.parametrize(
    ("trait", "values"),
    [
        ("strength", [0, 1, 1, 2, 2, 2, 3]),
        ("intelligence", [4, 5, 6, 7]),
        ("speed", [1, 2, 2, 3, 3, 3, 4]),
        ("magic", [0, 1, 1, 2, 2, 2, 3]),
    ],
)
def test_a_trait_rises_with_the_points_placed_on_it_to_three_more_at_most(trait, values):
    game = Land(target=20).with_hero(points={None: len(values)})
    seen = [game.trait(trait)]
    for _ in values[1:]:
        game.play(ADA, f"raise {trait}")
        seen.append(game.trait(trait))
    assert (seen, game.hero().points) == (values, len(values))
    assert game.refused(ADA, f"raise {trait}") == "trait_at_most"


def test_nobody_waits_for_a_point_to_be_placed():
    game = Land().with_hero(on=castle(5))
    game.play(ADA, "buy")
    assert game.awaited() == [BEA]
    game.play(ADA, "augmenter vitesse")
    assert (game.trait("speed"), game.windows("choice")) == (2, [])


def test_a_point_must_be_placed_before_the_hero_acts_again():
    game = Land().with_hero(on=castle(5))
    game.play(ADA, "buy")
    assert game.until_turn_of(ADA).refused(ADA, "move D3") == "raise_first"


def test_an_item_can_be_sold_and_keeps_its_wear():
    game = Land().with_hero(weapon="Battle Broom", uses=2).with_hero(CAL, weapon="Axe")
    game.play(ADA, "sell weapon to Cal for 3", "done")
    assert game.awaited() == [BEA]
    game.play(CAL, "accept")
    assert (game.item("weapon", CAL).name, game.item("weapon", CAL).uses_left) == ("Battle Broom", 2)
    assert (game.item("weapon"), game.gold(), game.windows("sale")) == (None, [8, 5, 2, 5], [])


def test_a_buyer_must_accept_and_afford_the_price():
    game = Land().with_hero(weapon="Battle Broom")
    game.play(ADA, "sell weapon Cal 6")
    assert (game.refused(CAL, "accept"), game.refused(BEA, "accept")) == ("too_little_gold", "not_your_turn")
    game.play(CAL, "reject")
    assert (game.windows("sale"), game.refused(ADA, "sell weapon Bea 1")) == ([], "one_sale_a_turn")


def test_an_offer_lapses_at_the_sellers_next_turn():
    game = Land().with_hero(weapon="Battle Broom")
    game.play(ADA, "sell weapon Cal 1")
    assert game.until_turn_of(ADA).windows("sale") == []


@pytest.mark.parametrize("mode", ["cooperative", "merciless"])
def test_the_other_modes_have_no_selling(mode):
    assert Land(mode=mode).with_hero(weapon="Broom").refused(ADA, "sell weapon Bea 1") == "not_in_this_mode"


def test_with_recall_names_an_item_is_used_by_its_name():
    game = Land(recall_names=True).with_hero(on=monster(4), weapon="Battle Broom", companion="Mad Squirrel")
    assert game.view(ADA).hero(ADA).items["weapon"].name is None
    assert game.refused(ADA, "fight weapon") == "recall_first"
    game.play(ADA, "recall weapon battle brooms", "recall companion Mad Sparrow")
    assert (
        game.refused(ADA, "fight companion") == game.refused(ADA, "recall companion Mad Squirrel") == "name_forgotten"
    )
    game.rolling(1).play(ADA, "fight")
    assert (game.item("weapon").uses_left, game.item("companion").uses_left) == (2, 4)
    game.until_turn_of(ADA).play(ADA, "recall companion Mad Squirrel", "fight companion")


@pytest.mark.parametrize("line", ["stay", "rester", "move D4"])
def test_staying_is_the_turns_move(line):
    game = Land().laid(D4=TREES)
    game.play(ADA, line)
    assert game.refused(ADA, "move D3") == "already_moved"
    game.play(ADA, "draw")
    assert (game.hero().place, len(game.hero().hand)) == ("D4", 1)
