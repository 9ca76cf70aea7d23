import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from domain.words import language
from domain.words.emoji import is_emoji_only, not_emoji, plain_emoji, split_emoji
from tests.words.test_names import pairs


@pytest.mark.parametrize(
    ("code", "word", "clue"),
    pairs(
        en="""war/warrior war/wars war/warlike war/warfare war/warlord war/postwar broom/broomstick
        broomstick/broom warrior/war magic/magician magic/magical fire/fiery fire/fireball fly/flight
        mouse/mice happy/unhappiness dance/dancer poison/poisonous gold/golden king/kingdom run/runner
        ice/icy snow/snowman dog/doggy dragon/dragonfly electric/electricity hammer/hammering cat/catfish""",
        fr="""guerre/guerrier guerre/guerrieres balai/balayer balai/balayette cheval/chevalier fou/folle
        fou/folie magique/magicien voler/volant chat/chaton glace/glacial épée/epees dent/dentiste
        poison/empoisonné feuille/portefeuille jardin/jardinier rapide/rapidement""",
        de="""Krieg/Krieger Krieg/kriegerisch Besen/Besenstiel Besen/Hexenbesen Kriegsbesen/Krieg
        Hund/Hündchen Feuer/feuerwehrmann Eis/Eisbär Zauber/verzaubern Katze/Kaetzchen Gift/giftig
        Schwert/Schwertkämpfer fliegen/Flugzeug Sonne/Sonnenblume Drache/Drachenfeuer Jagd/Jäger""",
        cs="""válka/válečník válka/válečný kočka/kočička drak/dračí meč/mečem oheň/ohnivý led/ledový
        kouzlo/kouzelník voda/vodopád ryba/rybář zlato/zlatý""",
    ),
)
def test_a_clue_may_not_share_a_root(code, word, clue):
    assert language(code).gives_away(f"hmm, {clue}!", [word]) == clue


@pytest.mark.parametrize(
    ("code", "word", "clue"),
    pairs(
        en="""war/toward war/warm war/ward war/reward war/dwarf war/wardrobe war/warden war/software war/warn
        broom/room broom/groom cat/catch cat/education cat/cattle car/carpet ant/giant rat/pirate ham/hammer
        sword/word bow/elbow ice/police ice/nice moth/mother drag/dragon pig/pigeon owl/bowl axe/taxes""",
        fr="""guerre/guère balai/balance chat/château chat/achat poison/poisson rat/pirate mer/merci
        fou/four or/orage arc/parc lance/balance""",
        de="Krieg/kriechen Besen/besser Eis/Reise Eis/Eisen Maus/Haus Arm/warm Hund/hundert Rad/gerade",
        cs="válka/vana meč/mech pes/pestrý led/sledovat koště/kostel drak/drahý",
    ),
)
def test_a_clue_may_merely_look_alike(code, word, clue):
    assert language(code).gives_away(clue, [word]) is None


@pytest.mark.parametrize(
    "clue",
    [
        "w a r",
        "it is W-A-R",
        "w.a.r.",
        "a W, an A and an R",
        "r a w",
        "bro om",
        "w4r",
        "w@r",
        "waaaar",
        "br00m",
        "wаr",
        "w\u200bar",
        "ｗａｒ",
        "ⓦⓐⓡ",
        "🇼 🇦 🇷",
        "war2",
    ],
)
def test_a_clue_may_not_spell_a_word_out(clue):
    assert language("en").gives_away(clue, "War Broom")


def test_a_fair_clue_passes_and_may_repeat_linking_words():
    assert language("en").gives_away("I saw a raw knight of the realm sweep 3 floors", "Broom of War") is None
    assert language("fr").gives_away("L'outil de la sorcière, à l'armée", ["Balai de Guerre"]) is None


def test_an_elision_hides_nothing():
    assert language("fr").gives_away("la queue de l’écureuil", ["Ecureuil"]) == "écureuil"


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.text(max_size=30), st.sampled_from(["en", "fr"]))
def test_any_text_matches_itself_and_gives_itself_away(text, code):
    tongue = language(code)
    counted = tongue.words(text)

    assert len(tongue.initials(text)) == len(counted)
    assert tongue.same_name(text, text) == bool(counted)
    assert bool(tongue.gives_away(" ".join(counted), text)) == bool(counted)


@pytest.mark.parametrize("clue", ["🧹⚔️", "⚔", "🧙🏽‍♀️ 🐿️\n💥", "👨‍👩‍👧", "🏴‍☠️", "❤️‍🔥", "➡️❓", "💤"])
def test_a_mime_is_emoji(clue):
    assert is_emoji_only(clue)


@pytest.mark.parametrize(
    "writing",
    ["a", "7", "#", "!", "é", "猫", "1️⃣", "🔟", "🇫🇷", "🇼", "🅰️", "🆗", "™️", "ℹ️", "Ⓜ", "🔤", "🔙", "ⓦ"],
)
def test_a_mime_has_no_writing(writing):
    assert not_emoji(f"🧹{writing}🧹") == writing
    assert not is_emoji_only(writing)


@pytest.mark.parametrize("clue", ["", " \n", "\ufe0f", "🧹\u200dw", "🧹\U000e0077"])
def test_blanks_and_hidden_letters_are_no_mime(clue):
    assert not is_emoji_only(clue)


def test_a_joined_emoji_is_one():
    assert split_emoji("🧙🏽‍♀️and 🐿️🐿️") == ("🧙🏽‍♀️", "🐿️", "🐿️")


def test_skin_tone_sex_and_style_make_no_other_emoji():
    assert plain_emoji("🧙🏽‍♀️") == plain_emoji("🧙")
    assert plain_emoji("⚔️") == plain_emoji("⚔")
    assert plain_emoji("🏴‍☠️") != plain_emoji("🏴")
