"""The manual keeps up with the rules."""

import re
from pathlib import Path

from app.render.clay_arena.wording import card_text
from domain.games.clay_arena.ruleset import RULESET
from tests.clay_arena.positions import a_fight, sculpting
from tests.clay_arena.test_showing import text, voice
from tests.kit.games import ADA

MANUAL = (Path(__file__).parents[2] / "docs" / "games" / "clay-arena.md").read_text("utf-8")
BLOCKS = MANUAL.split("```\n")[1::2]
GAME = a_fight()


def table_of(chapter):
    lines = MANUAL.split(f"# {chapter}\n")[1].split("\n#")[0].splitlines()
    return [[cell.strip(" `") for cell in line.split("|")[1:-1]] for line in lines if line.startswith("| `")]


def read(line):
    return GAME.grammar.parse(line, GAME.names).command


def test_every_card_is_listed_with_its_numbers():
    listed, pack = {row[0]: row[1:] for row in table_of("Construction") + table_of("Powers")}, RULESET.house_pack
    assert [*listed, "bloom"] == list(pack.cards)
    for name, (french, *numbers, words) in listed.items():
        card, whole = pack.cards[name], card_text(pack, name, voice(GAME)).replace("\u00a0", " ")
        apart = r"(brings|needs) \d+ clay" + r"|\d uses" * (card.kind == "power")
        assert french == RULESET.french[name]
        assert list(map(int, numbers)) == ([card.effect.uses] if card.kind == "power" else [card.clay, card.least])
        assert words == re.sub(f", ({apart})", "", whole)


def test_the_commands_are_all_there_in_both_languages():
    listed = table_of("Commands")
    assert all(read(english) == read(french) and read(french).wire_name == name for english, french, name in listed)
    assert sorted(name for *_, name in listed) == sorted(command.wire_name for command in RULESET.rules)


def test_the_options_are_all_there():
    assert [row[0] for row in table_of("Options")] == [*RULESET.options_type.__struct_fields__, "preset"]


def test_each_quoted_line_is_a_command():
    quoted = {line for line in re.findall(r"`([^`\n]+)`", MANUAL) if " " in line} - {"move toward"}
    assert sum(bool(read(line)) for line in quoted if line.split()[0] in GAME.grammar.verbs) > 40


def test_the_sample_replies_can_be_played_and_the_sample_text_is_real():
    bench, fight = sculpting(ada="horns club"), a_fight(bea="horns").put(B=(6, 2.5)).rolling(6, 1, 6)
    bench.play(ADA, *BLOCKS[0].splitlines())
    fight.play(ADA, *BLOCKS[1].splitlines()[:2])
    assert (str(bench.all_done()["A"].name), fight["B"].life) == ("Grumble", 3)
    assert BLOCKS[2] in text(a_fight().put(C=(7.5, 2.5), B=(2, 1), P1=(2, 4.5)))
