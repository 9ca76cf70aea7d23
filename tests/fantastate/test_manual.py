"""The manual and the page on packs keep up with the rules."""

import re
from pathlib import Path

from domain.games.fantastate.pack import House
from domain.games.fantastate.ruleset import RULESET
from tests.fantastate.land import FACTORY, SPEAK, TAVERN, Land
from tests.kit.games import ADA, BEA

DOCS = Path(__file__).parents[2] / "docs"
MANUAL = (DOCS / "games" / "fantastate.md").read_text("utf-8")


def chapter(title):
    return MANUAL.split(f"\n## {title}\n")[1].split("\n## ")[0]


def reply_in(title):
    return chapter(title).split("```")[1].strip().splitlines()


def test_every_command_is_listed_in_both_languages_with_its_type():
    game, rows = Land(), re.findall(r"^\| `(.+?)` \| `(.+?)` \| `(\w+)` \|", chapter("Commands"), re.MULTILINE)
    for english, french, wire_name in rows:
        assert game.grammar.parse(english, game.names) == game.grammar.parse(french, game.names)
        assert game.grammar.parse(english, game.names).command.wire_name == wire_name
    assert {row[2] for row in rows} == {command.wire_name for command in RULESET.rules}


def test_every_example_is_a_command():
    game, quoted = Land(), re.findall(r"(?<!`)`([^`\n]+)`", MANUAL)
    examples = [line for line in quoted if " " in line and line.split()[0] in game.grammar.verbs]
    assert len(examples) > 80
    assert all(game.grammar.parse(line, game.names).command for line in examples)


def test_each_modes_reply_makes_an_item():
    action = Land().with_hero(on=FACTORY, hand="WB").rolling(SPEAK)
    action.play(ADA, "make weapon 2", *reply_in("Action"))
    assert action.answering("guess Witch Bat, War Broom").gold() == [3, 7, 5, 5]
    together = Land(mode="cooperative").with_hero(on=FACTORY, hand="WBSA")
    together.play(ADA, *reply_in("Cooperative"))
    together.play(BEA, "guess broom", "guess war")
    merciless = Land(mode="merciless").with_hero(on=TAVERN, hand="DAB")
    merciless.play(ADA, *reply_in("Merciless"))
    assert (together.item("weapon").value, merciless.answering().item("companion").value) == (2, 3)
    assert merciless.hero().gold == 3


def test_every_option_and_house_number_is_listed():
    options = re.findall(r"^\| `(\w+)` \|", chapter("Options"), re.MULTILINE)
    assert options == [*RULESET.options_type.__struct_fields__, "preset"]
    keys = re.findall(r"`(?:house\.)?(\w+)`", (DOCS / "packs.md").read_text("utf-8"))
    assert set(House.__struct_fields__) <= set(keys)
    *fewer, six = RULESET.house_pack.house.cooperative_rounds
    assert f"{', '.join(map(str, fewer))} or {six}" in chapter("Cooperative")
