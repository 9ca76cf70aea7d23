import pytest

from domain.words import LANGUAGES, fold, language


def each(**by_language):
    return [(code, word) for code, text in by_language.items() for word in text.split()]


@pytest.mark.parametrize(
    ("code", "word"),
    each(
        en="broom BROOMS zygote colour color ox",
        fr="écureuil ecureuil Coeur œuf mangeaient",
        de="Besen besen Eichhoernchen strasse Feuer",
        cs="veverka koště koste ZMRZLINA",
    ),
)
def test_a_listed_word_is_found_however_it_is_typed(code, word):
    assert language(code).is_word(word)


@pytest.mark.parametrize(
    ("code", "word"),
    [
        *each(en="teh recieve brooom xq Paris b 42 ?", fr="ecureil Toulouse", de="Besn Feur", cs="veverkx Brno"),
        ("en", "broom stick"),
        ("en", ""),
    ],
)
def test_misspellings_and_names_are_not_words(code, word):
    assert not language(code).is_word(word)


@pytest.mark.parametrize("code", LANGUAGES)
def test_words_come_by_prefix_without_repeats(code):
    words = language(code).words_starting("Pr", limit=40)

    assert len(set(words)) == 40
    assert all(fold(word).startswith("pr") and language(code).is_word(word) for word in words)


def test_common_words_come_before_rare_ones():
    words = language("en").words_starting("wat", limit=200)

    assert set(words[:2]) == {"water", "watch"}
    assert "wattle" in words
    assert "zygote" in language("en").words_starting("zyg")
    assert language("en").words_starting("qqq") == ()


def test_a_prefix_ignores_accents_unless_the_bag_has_the_tile():
    czech = language("cs")

    assert "écureuil" in language("fr").words_starting("ECU")
    assert "škola" in czech.words_starting("SKO")
    assert "škola" in czech.words_starting("ŠKO", tiles=("S", "Š"))
    assert "škola" not in czech.words_starting("SKO", tiles=("S", "Š"))


@pytest.mark.parametrize(
    ("code", "word"),
    each(
        en="steal Tickle run be go lie panic bribe cut hypnotise outwit zap snorgle see",
        fr="voler Endormir prendre boire être faire fuir ecraser vaincre mettre dire rire cuire suivre aller",
        de="stehlen Kitzeln füttern tun sein ablenken ueberlisten",
        cs="ukrást uspat utéct utéci podplatit obejít vzít ukrast být jet pít chtít",
    ),
)
def test_an_infinitive_is_accepted(code, word):
    assert language(code).is_infinitive(word)


@pytest.mark.parametrize(
    ("code", "word"),
    each(
        en="stolen tickles running quickly banana 42",
        fr="volé dormons balai pierre escalier",
        de="Hund gestohlenes schnell Mädchen",
        cs="veverka ukradl rychle",
    ),
)
def test_other_words_are_no_infinitive(code, word):
    assert not language(code).is_infinitive(word)


def test_the_verb_of_a_ruse_may_stand_anywhere():
    assert language("de").has_infinitive("den Wächter kitzeln")
    assert not language("fr").has_infinitive("Balai de Guerre")
