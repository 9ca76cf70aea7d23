"""The manual keeps up with the rules."""

import re
from pathlib import Path

import pytest

from app.render import presenter_for
from domain.games.rune_stones.pack import BASE_RUNES, INFLUX_RUNES, TOADSTOOLS
from domain.games.rune_stones.ruleset import RULESET
from tests.rune_stones.positions import a_game

MANUAL = (Path(__file__).parents[2] / "docs" / "games" / "rune-stones.md").read_text("utf-8")
GRAMMAR = a_game().grammar


def first_cells(chapter):
    """The code in the first cells of each row of a chapter's tables."""
    text = MANUAL.split(f"\n## {chapter}\n")[1].split("\n## ")[0]
    rows = [re.findall(r"\| `([^`]+)`(?= \|)", line) for line in text.splitlines()]
    return [row for row in rows if row]


def test_every_command_is_listed_in_both_languages_with_its_type():
    rows = first_cells("Commands")

    for english, french, wire_name in rows:
        assert GRAMMAR.parse(english) == GRAMMAR.parse(french)
        assert GRAMMAR.parse(english).command.wire_name == wire_name
    assert {row[2] for row in rows} == {command.wire_name for command in RULESET.rules}


def test_every_example_is_a_command():
    quoted = re.findall(r"(?<!`)`([^`\n]+ [^`\n]+)`", MANUAL)
    examples = [line for line in quoted if line.split()[0] in GRAMMAR.verbs]

    assert len(examples) > 40
    assert all(GRAMMAR.parse(line).command for line in examples)


@pytest.mark.parametrize(
    ("chapter", "names"), [("Runes", BASE_RUNES + INFLUX_RUNES), ("The Enchanted Forest", TOADSTOOLS)]
)
def test_every_power_is_listed_with_its_french_name(chapter, names):
    french = presenter_for(RULESET).voice("fr")

    assert first_cells(chapter) == [[name, french(f"word.{name}")] for name in names]


def test_every_option_is_listed():
    assert [row[0] for row in first_cells("Options")] == [*RULESET.options_type.__struct_fields__, "preset"]
