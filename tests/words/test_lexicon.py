from collections import Counter
from random import Random

import pytest

from domain.words import language
from domain.words.emoji import is_emoji_only
from domain.words.lexicon import lexicon, things_from, things_starting

KINDS = ["weapon", "vehicle", "companion", "spell", "ruse"]
both = pytest.mark.parametrize("code", ["en", "fr"])


@both
def test_a_lexicon_has_four_hundred_entries_each_with_a_kind_associations_and_emoji(code):
    entries = lexicon(code).entries
    assert len({entry.word for entry in entries}) == len(entries) >= 400
    assert min(Counter(entry.role for entry in entries).values()) >= 30
    assert [e.word for e in entries if len(e.associations) < 3 or not is_emoji_only("".join(e.emoji))] == []


@both
def test_no_hint_gives_its_own_word_away(code):
    assert [each.word for each in lexicon(code).entries if language(code).gives_away(each.hint, each.word)] == []


def test_things_are_found_by_kind_and_by_the_letters_that_begin_them():
    found = things_from("en", (), "companion", "DAXB", 3)
    assert "badger" in found
    assert {word[:3] for word in found} <= {"bad", "dab", "dax", "abd", "adb", "bax"}
    assert things_starting("en", "weapon", "BAD") == ("badge",)
    assert "čmelák" not in things_from("cs", ("Č",), "companion", "CM", 2)


def test_an_entry_is_found_in_any_inflection():
    assert lexicon("en").entry("BROOMS").word == "broom"
    assert lexicon("fr").entry("epees").word == "épée"
    assert lexicon("en").entry("quagga") is None


@pytest.mark.parametrize("code", ["en", "fr", "de", "cs"])
@pytest.mark.parametrize("kind", KINDS)
def test_a_composed_name_takes_letters_from_the_hand_and_a_ruse_has_its_verb(code, kind):
    for length in range(1, 6):
        name = lexicon(code).compose(kind, "BMPST", length, Random(length))
        initials = language(code).initials(name)
        assert len(set(initials)) == length
        assert set(initials) <= set("BMPST")
        assert kind != "ruse" or language(code).has_infinitive(name)


def test_no_name_is_composed_from_too_few_letters_or_from_words_to_avoid():
    known = lexicon("en")
    words = known.known_words("B", "weapon")
    assert "broom" in words
    assert "broom" not in known.known_words("B", "weapon", ["Brooms"])
    assert known.compose("weapon", "B", 2, Random(0)) is None
    assert known.compose("weapon", "B", 1, Random(0), avoid=words) is None


@both
@pytest.mark.parametrize("manner", ["spoken_clue", "emoji_clue"])
def test_bots_give_fair_clues_and_mostly_find_each_others_names(code, manner):
    known, tongue, rng, found = lexicon(code), language(code), Random(7), 0
    for kind in KINDS * 6:
        name = known.compose(kind, rng.sample("ABCDFMPRST", 4), rng.choice([2, 3]), rng)
        clue = getattr(known, manner)(name, rng)
        assert is_emoji_only(clue) if manner == "emoji_clue" else not tongue.gives_away(clue, name)
        found += any(tongue.same_name(guess, name) for guess in known.guesses(kind, tongue.initials(name), [clue]))
    assert found >= 24


def test_a_later_clue_says_something_new_until_the_bot_is_out_of_ideas():
    known, said = lexicon("en"), []
    while clue := known.emoji_clue("Broom", Random(0), said):
        said.append(clue)
    assert said == ["🧹🧙", "🏠"]
    first = known.spoken_clue("Broom", Random(0))
    assert known.spoken_clue("Broom", Random(0), [first]) not in (first, None)
    assert known.spoken_clue("Quagga", Random(0)) is None


def test_guesses_skip_names_that_were_wrong_and_need_a_clue_that_means_something():
    known, clues = lexicon("en"), ["a witch sweeps with it before the bomb explodes"]
    first, second = known.guesses("weapon", "B", clues, limit=2)
    assert {first, second} == {"Broom", "Bomb"}
    assert known.guesses("weapon", "B", clues, limit=1, wrong=[first]) == (second,)
    assert known.guesses("weapon", "B", ["zzz qqq"]) == lexicon("de").guesses("weapon", "B", ["Hexe"]) == ()


def test_a_one_word_clue_begins_with_a_letter_in_hand_and_leads_to_its_word():
    known = lexicon("en")
    assert known.word_clue("broom", "D", Random(0)) == "dust"
    assert known.word_clue("broom", "XZ", Random(0)) is None
    assert known.word_guesses("weapon", "AB", 1, ["dust"], limit=1) == ("broom",)
    assert "broom" not in known.word_guesses("weapon", "AB", 1, ["dust"], wrong=["brooms"])
