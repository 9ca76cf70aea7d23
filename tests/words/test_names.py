import unicodedata

import pytest

from domain.words import UnknownLanguage, language


def pairs(**by_language):
    return [(code, *pair.split("/")) for code, text in by_language.items() for pair in text.split()]


@pytest.mark.parametrize(
    ("code", "name", "words"),
    [
        ("en", "The Sword of the Night", "Sword Night"),
        ("en", "Dragon’s fire-breathing Cart!", "Dragon's fire breathing Cart"),
        ("en", "to tickle a guard", "tickle guard"),
        ("en", "of the", ""),
        ("en", "Bro\u00adom™ 🧹", "Broom"),
        ("fr", "Balai de Guerre", "Balai Guerre"),
        ("fr", "L’Épée d'Or", "Épée Or"),
        ("fr", "l epee d or", "epee or"),
        ("fr", "Dé à Coudre", "Dé Coudre"),
        ("fr", "Journal d'aujourd'hui", "Journal aujourd'hui"),
        ("fr", "S'enfuir", "enfuir"),
        ("de", "Der Besen des Krieges", "Besen Krieges"),
        ("cs", "Meč z oceli", "Meč oceli"),
    ],
)
def test_linking_words_and_elisions_do_not_count(code, name, words):
    assert language(code).words(name) == tuple(words.split())


@pytest.mark.parametrize(
    ("code", "name", "tiles", "initials"),
    [
        ("fr", "Balai de Guerre", (), "B G"),
        ("fr", "écureuil à l'Œil", (), "E O"),
        ("de", "Übler Ärger", (), "U A"),
        ("cs", "Šílený Čáp", (), "S C"),
        ("cs", "šílený Úhoř", ("Š", "S", "U"), "Š U"),
        ("cs", unicodedata.normalize("NFD", "Žába"), ("Ž",), "Ž"),
        ("cs", "Chytrý Čáp", ("C", "Č"), "C Č"),
        ("cs", "Chytrý Cep", ("C", "CH"), "CH C"),
        ("en", "Stone Abbey", "ABST", "S A"),
    ],
)
def test_an_accented_initial_is_plain_unless_the_bag_has_its_tile(code, name, tiles, initials):
    assert language(code).initials(name, tiles) == tuple(initials.split())


def test_a_word_is_spelt_in_tiles():
    assert language("fr").letters("Cœur") == tuple("COEUR")
    assert language("cs").letters("šíře", ("Š", "Ř")) == tuple("ŠIŘE")


@pytest.mark.parametrize(
    ("code", "a", "b"),
    pairs(
        en="""sword/SWORDS mouse/mice knife/knives leaf/leaves pony/ponies fly/flying steal/stolen
        wing/winged dragon's/dragon axe/axes wolf/wolves snorgle/snorgles café/cafe man/men run/running""",
        fr="""Écureuil/ecureuils fou/folles cheval/chevaux œil/yeux cœur/COEURS épée/epees volant/volante
        beau/belle vieux/vieilles ailé/ailees bateau/bateaux voler/volez vert/vertes furieux/furieuse
        hibou/hiboux géant/geantes glouglouteur/glouglouteurs""",
        de="""Hund/hunde Maus/Mäuse Maus/maeuse verrückt/verrueckter verrückte/verrucktes Straße/STRASSE
        Schwert/Schwerter Wolf/wolfe fliegender/fliegende Kriegsschwert/Kriegsschwerter Drache/Drachen
        stehlen/gestohlen Feuerwürfel/feuerwuerfel Krieg/Krieges""",
        cs="""pes/psi kůň/kone veverka/veverky šílená/sileny meč/meče koště/kostata drak/draci
        létající/letajiciho válečné/valecny kočka/koček ohnivý/ohniva vlk/vlci""",
    ),
)
def test_forms_of_one_word_match(code, a, b):
    assert language(code).same_word(a, b)
    assert language(code).same_word(b, a)


@pytest.mark.parametrize(
    ("code", "a", "b"),
    pairs(
        en="""war/warrior war/warm broom/room universe/university fight/fighter new/news cat/car bad/badger
        wing/win even/evening ear/earring plan/planet bee/bed sword/word hat/hate""",
        fr="guerre/guerrier port/porte poison/poisson chat/château fou/four cheval/chevalier mer/mur",
        de="Krieg/Krieger Hund/Hand Besen/Busen Maus/Haus Wolf/Wolke Schwert/schwer",
        cs="válka/válečník pes/pás meč/míč kočka/kost drak/drát",
    ),
)
def test_different_words_do_not_match(code, a, b):
    assert not language(code).same_word(a, b)


@pytest.mark.parametrize(
    ("code", "a", "b"),
    [
        ("fr", "Écureuil Fou", "ecureuils fous"),
        ("fr", "Écureuil Fou", "ECUREUIL-FOU"),
        ("fr", "Balai de Guerre", "le balai guerre."),
        ("fr", "Dé Magique", "de magique"),
        ("fr", "Épée d'Or", "epee dor"),
        ("en", "War Broom", '"the war-brooms"'),
        ("en", "War Broom", "warbrooms"),
        ("en", "Dragon's Tooth", "dragon teeth"),
        ("de", "Verrücktes Eichhörnchen", "die verrueckten eichhoernchen"),
        ("cs", "Šílená Veverka", "silene veverky"),
    ],
)
def test_one_name_typed_two_ways_is_one_guess(code, a, b):
    assert language(code).same_name(a, b)
    assert language(code).same_name(b, a)


@pytest.mark.parametrize(
    ("code", "a", "b"),
    [
        ("en", "War Broom", "Broom War"),
        ("en", "War Broom", "War"),
        ("en", "War Broom", "Big War Broom"),
        ("en", "War Broom", "Warm Broom"),
        ("en", "the", "the"),
        ("en", "", "?"),
        ("fr", "Dé Magique", "Magique"),
    ],
)
def test_a_name_needs_every_word_in_order(code, a, b):
    assert not language(code).same_name(a, b)
    assert not language(code).same_name(b, a)


def test_an_unknown_language_is_refused_with_the_choices():
    with pytest.raises(UnknownLanguage, match=r"'es'.*en, fr, de, cs"):
        language("es")
