import pytest

from tests.fantastate.land import DRAW, FACTORY, MIME, SPEAK, TAVERN, Land
from tests.kit.games import ADA, BEA, CAL, DOT

STILL, MOVING = "still-abcd1234", "anim-abcd1234"


def drafting(hand="BB", manner=SPEAK, size=2, **options):
    game = Land(**options).with_hero(on=FACTORY, hand=hand).rolling(manner)
    game.play(ADA, f"make weapon {size}")
    return game


@pytest.mark.parametrize(("tile", "items"), [(FACTORY, {"weapon", "vehicle"}), (TAVERN, {"companion"})])
def test_each_workshop_makes_its_own_items_from_letters_in_hand(tile, items):
    game = Land().with_hero(on=tile, hand="AB")
    choices = game.offers(ADA)["make"].choices
    assert (set(choices["item"]), set(choices["size"])) == (items, {1, 2})


def test_a_second_weapon_needs_the_first_dropped():
    game = Land().with_hero(on=FACTORY, hand="AB", weapon="Club")
    assert game.refused(ADA, "make weapon 2") == "drop_first"
    game.play(ADA, "drop weapon", "make weapon 2")
    assert game.item("weapon") is None


def test_the_action_die_has_two_faces_for_each_manner():
    manners = [drafting(manner=face).state.draft.manner for face in range(1, 7)]
    assert manners == ["speak", "speak", "draw", "draw", "mime", "mime"]


@pytest.mark.parametrize(("bots", "manner"), [((ADA,), "mime"), ((BEA, CAL, DOT), "mime"), ((BEA, CAL), "draw")])
def test_draw_is_rolled_again_when_the_maker_or_every_guesser_is_a_bot(bots, manner):
    game = Land(bots=bots).with_hero(on=FACTORY, hand="B").rolling(DRAW, DRAW, MIME)
    game.play(ADA, "make weapon 1")
    assert game.state.draft.manner == manner


@pytest.mark.parametrize(
    ("code", "hand", "name"),
    [("fr", "GB", "Balai de Guerre"), ("fr", "EF", "Écureuil Fou"), ("en", "BD", "The Broom of Doom"),
     ("de", "AK", "Äxte des Königs"), ("cs", "ŠU", "Šílený Úhoř")],
)  # fmt: skip
def test_linking_words_take_no_letter_and_an_accent_matters_only_if_it_has_a_tile(code, hand, name):
    game = drafting(hand, word_language=code)
    game.play(ADA, f"name {name}")
    assert sorted(game.state.draft.initials) == sorted(hand)


def test_a_name_has_as_many_words_as_letters_and_its_initials_are_in_hand():
    game = drafting("BSC", word_language="cs")
    assert game.refused(ADA, "name Bič") == "wrong_word_count"
    assert game.refused(ADA, "name Bílý Bič") == game.refused(ADA, "name Šedý Bič") == "letters_not_in_hand"


def test_the_initials_are_public_in_order_and_the_name_is_not():
    game = Land().making(name="War Broom")
    assert (game.view(BEA).calls[0].draft.initials, game.view(BEA).calls[0].draft.name) == (("W", "B"), None)
    assert "War" not in repr(game.events_seen_by(BEA))
    assert game.view(ADA).calls[0].draft.name == "War Broom"


def test_the_reward_is_the_makers_own_gold_and_is_held():
    assert drafting().refused(ADA, "reward 6") == drafting().refused(ADA, "reward -1") == "gold_out_of_range"
    assert Land().making("reward 3").hero().gold == 2


@pytest.mark.parametrize(
    ("manner", "clue", "refusal"),
    [
        (SPEAK, "what a warrior sweeps with", "clue_gives_away"),
        (SPEAK, "b r o o m", "clue_gives_away"),
        (SPEAK, MOVING, "clue_must_be_words"),
        (MIME, "🧹 at dawn", "clue_must_be_emoji"),
        (MIME, "🧹2️⃣", "clue_must_be_emoji"),
        (MIME, "🅱️🧹", "clue_must_be_emoji"),
        (MIME, STILL, "picture_must_move"),
        (DRAW, "🧹", "clue_must_be_picture"),
    ],
)
def test_a_clue_must_be_in_the_manner_rolled(manner, clue, refusal):
    game = drafting("WB", manner)
    assert game.refused(ADA, f"clue {clue}") == "name_first"
    game.play(ADA, "name War Broom")
    assert game.refused(ADA, f"clue {clue}") == refusal


@pytest.mark.parametrize(
    ("manner", "clue"), [(SPEAK, "fly it toward the enemy"), (MIME, "⚔️ 🧹"), (MIME, MOVING), (DRAW, STILL)]
)
def test_a_fair_clue_opens_a_wave_for_all_the_others(manner, clue):
    (window,) = Land().making(name="War Broom", manner=manner, clue=clue).windows("guess")
    assert window.awaiting == (BEA, CAL, DOT)


def test_a_client_that_sends_the_first_example_goes_on_when_the_die_says_draw():
    game = drafting(manner=DRAW)
    for _ in range(2):
        example = next(offer.examples[0] for offer in game.offers(ADA).values() if offer.examples)
        game.table.play(ADA, example, game.now)
    assert (game.to_play, game.hero().hand) == (BEA, ["B", "B"])


@pytest.mark.parametrize("code", ["en", "fr", "de", "cs"])
def test_there_is_an_example_name_for_the_hardest_hand(code):
    rarest = min(Land(word_language=code).state.bag, key=Land(word_language=code).state.bag.count)
    assert drafting(rarest * 7, size=7, word_language=code).offers(ADA)["name"].examples


def test_the_makers_chat_is_closed_while_the_name_is_being_guessed():
    game = Land().making()
    assert game.refused(ADA, "say the second word is easy") == "maker_is_silent"
    game.answering("guess Battle Broom").play(ADA, "say thanks")


@pytest.mark.parametrize("fresh", [True, False])
def test_a_revealed_word_cannot_be_used_again(fresh):
    game = Land(fresh_words=fresh).making().answering("guess Battle Broom").with_hero(BEA, hand="RB")
    game.play(BEA, "make vehicle 2")
    if fresh:
        assert game.refused(BEA, "name Racing Brooms") == "word_not_fresh"
    else:
        game.play(BEA, "name Racing Brooms")
        assert game.state.draft.initials == ("R", "B")


def test_with_overlap_only_the_makers_own_next_turn_waits():
    game = Land().making()
    for seat in (BEA, CAL, DOT):
        game.play(seat, "done")
    assert game.to_play is None
    assert game.answering("guess Battle Broom").to_play == ADA


def test_without_overlap_everyone_waits():
    game = Land(overlap=False).making()
    assert game.to_play is None
    assert game.answering("guess Battle Broom").to_play == BEA


def test_two_names_can_be_guessed_at_once():
    game = Land().making().making(name="Sharp Stick", seat=BEA)
    assert game.refused(CAL, "guess Sharp Stick") == "which_window"
    game.play(ADA, "guess Sharp Stick")
    assert [window.answered for window in game.windows("guess")] == [(), (ADA,)]
