from collections import Counter

import pytest

from domain.games.fantastate.ruleset import RULESET
from domain.kernel import Invalid
from domain.words import language
from tests.kit.games import ADA, Game

PACK = RULESET.pack_file.read_text("utf-8")
BOX = {
    "trees": 8, "sheep": 6, "flowers": 3, "factory": 5, "tavern": 4, "magician": 2,
    "monster": 11, "devil": 1, "dragon": 1, "treasure": 6, "chest": 2, "castle": 5,
}  # fmt: skip


def left_out(players=4, seed="test", **options):
    board = Game(RULESET, players, options, seed).state.board
    assert len(board) == 49
    return Counter(BOX) - Counter(square.tile.label for square in board.values())


def test_action_discovery_leaves_out_the_dragon_the_devil_both_chests_and_a_trees_tile():
    assert left_out() == {"dragon": 1, "devil": 1, "chest": 2, "trees": 1}


def test_merciless_discovery_leaves_out_the_dragon_the_devil_a_chest_and_both_magicians():
    assert left_out(mode="merciless") == {"dragon": 1, "devil": 1, "chest": 1, "magician": 2}


def test_random_tiles_leave_out_any_five():
    removed = [left_out(tiles="random", seed=str(seed)) for seed in range(8)]
    assert {each.total() for each in removed} == {5}
    assert len(sum(removed, Counter())) > 6


@pytest.mark.parametrize("seed", "abcdef")
def test_merciless_never_has_magicians_and_cooperative_has_every_monster(seed):
    assert left_out(mode="merciless", tiles="random", seed=seed)["magician"] == 2
    assert not left_out(mode="cooperative", seed=seed).keys() & {"monster", "devil", "dragon"}


def test_each_hero_starts_with_five_gold_one_letter_and_the_printed_traits():
    for hero in Game(RULESET, 3).view(None).heroes:
        assert (hero.gold, len(hero.hand), hero.place) == (5, 1, None)
        assert hero.traits == {"strength": 0, "intelligence": 4, "speed": 1, "magic": 0}


def test_the_first_player_is_drawn_by_lot():
    assert {Game(RULESET, 3, seed=str(seed)).awaited()[0] for seed in range(15)} == {1, 2, 3}


def test_a_pawn_starts_on_the_outer_ring_and_the_turn_goes_on():
    game = Game(RULESET, 3)
    (seat,) = game.awaited()
    assert len(game.offers(seat)["start"].choices["tile"]) == 24
    assert [game.refused(seat, line) for line in ("move A1", "done", "start B2")] == [
        "start_first",
        "start_first",
        "not_on_ring",
    ]
    game.play(seat, "départ g4")
    assert (game.state.hero(seat).place, game.awaited()) == ("G4", [seat])
    assert game.refused(seat, "start A1") == "already_on_board"


@pytest.mark.parametrize(
    ("mode", "players", "target"),
    [("merciless", 2, 7), ("action", 3, 7), ("action", 4, 6), ("action", 5, 5), ("team", 6, 7), ("team", 11, 5)],
)
def test_the_target_depends_on_the_number_of_heroes(mode, players, target):
    assert Game(RULESET, players, {"mode": mode}).view(ADA).target == target


@pytest.mark.parametrize(
    ("players", "options", "target", "rounds"),
    [
        (6, {}, 4, 20),
        (12, {"mode": "team"}, 4, 15),
        (3, {"mode": "merciless"}, 4, 20),
        (4, {"mode": "merciless"}, 4, 16),
        (5, {"mode": "merciless"}, 3, 13),
        (6, {"mode": "merciless"}, 2, 10),
        (6, {"mode": "merciless", "target": 3}, 3, 10),
        (6, {"mode": "merciless", "rounds": 30}, 2, 30),
    ],
)
def test_a_short_game_fits_its_length_to_the_table_unless_it_is_given(players, options, target, rounds):
    view = Game(RULESET, players, {"preset": "short", **options}).view(ADA)
    assert (view.target, view.rounds) == (target, rounds)


@pytest.mark.parametrize(("monsters", "left"), [(None, 6), (8, 8)])
def test_a_short_cooperative_game_asks_for_six_monsters_unless_told(monsters, left):
    view = Game(RULESET, 4, {"preset": "short", "mode": "cooperative", "monsters": monsters}).view(ADA)
    assert (view.monsters_left, view.rounds) == (left, 20)


@pytest.mark.parametrize(
    ("players", "options", "code"),
    [
        (2, {}, "wrong_player_count"),
        (5, {"mode": "team"}, "wrong_player_count"),
        (7, {"mode": "cooperative"}, "wrong_player_count"),
        (4, {"group_move": True}, "option_needs_mode"),
        (4, {"words": "free"}, "option_needs_mode"),
        (2, {"mode": "merciless", "words": "free"}, "free_words_need_three"),
        (4, {"sabotage_sixes": "2, 3"}, "bad_option"),
        (4, {"target": 0}, "bad_option"),
    ],
)
def test_options_that_do_not_fit_are_refused(players, options, code):
    with pytest.raises(Invalid) as caught:
        Game(RULESET, players, options)
    assert caught.value.code == code


@pytest.mark.parametrize("typed", [[3, 4, 5], ["3", "4", "5"], "3,4,5", "3 4 5", "[3, 4, 5]", 3, "3"])
def test_the_sixes_can_be_typed_in_several_ways(typed):
    assert RULESET.read_options({"sabotage_sixes": typed}).sabotage_sixes == (3, 4, 5)


def test_words_are_in_the_makers_language_by_default():
    assert RULESET.read_options({}, "fr").word_language == "fr"


@pytest.mark.parametrize("code", ["en", "fr", "de", "cs"])
def test_a_bag_follows_how_often_words_begin_with_each_letter(code):
    bag, tongue = RULESET.house_pack.bags[code], language(code)
    initials = Counter(tongue.letters(word, bag)[0] for word in tongue.common_words()[:5000])
    assert sum(bag.values()) == 100
    assert all(abs(count - initials[letter] / 50) < 1.1 for letter, count in bag.items())


def test_a_host_can_change_a_number():
    pack = RULESET.read_pack(PACK.replace("starting_gold = 5", "starting_gold = 9"))
    assert Game(RULESET, 3, pack=pack).state.hero(ADA).gold == 9


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ('"trees", count = 8', '"trees", count = 7', "`tiles` must count 54 in all, not 53"),
        ('name = "devil", strength = 9', 'name = "devil"', "a monster needs `strength` - at `tiles[11]`"),
        ("item_uses = 4", "item_uses = 0", "at `house.item_uses`"),
        ("item_uses", "item_use", "unknown field `item_use`"),
        ('action = ["dragon"', 'action = ["hydra"', "`discovery.action` must name 5 of the tiles"),
        ('"magician", "magician"]', '"magician", "trees"]', "`discovery.merciless` must name every magician"),
        ("en = { A", "en = { a", "`bags.en.a` must be one or two capital letters"),
        ("4, points = [1, 2, 3]", "4, points = [1, 3, 2]", "`points` must rise"),
    ],
)
def test_a_faulty_pack_is_refused_with_the_key_and_the_reason(old, new, reason):
    with pytest.raises(Invalid) as caught:
        RULESET.read_pack(PACK.replace(old, new))
    assert reason in caught.value.facts["reason"]
