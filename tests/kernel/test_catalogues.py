"""Every message exists in both languages, and every game has the messages that the doors ask for."""

import re
from pathlib import Path

import pytest

from app.render import presenter_for
from app.render.voice import APP, Voice, catalogue
from domain.games import rulesets
from domain.kernel.usage import usage_of
from domain.table.commands import TABLE_COMMANDS

ROOT = APP.parent
RAISED = re.compile(r"(?:Refusal|Invalid|Forbidden|NotFound|Unauthorized|TooLarge|TooMany)\(\s*\"(\w+)\"")


def codes_raised_in(folder):
    return {code for file in Path(folder).rglob("*.py") for code in RAISED.findall(file.read_text("utf-8"))}


@pytest.mark.parametrize("folder", sorted({file.parent for file in APP.rglob("*en.toml")}), ids=lambda f: f.name)
def test_english_and_french_have_the_same_messages(folder):
    assert catalogue(folder, "en").keys() == catalogue(folder, "fr").keys()


def test_every_common_refusal_has_a_sentence():
    folders = ["app", "workers", "domain/kernel", "domain/table", "domain/league"]
    codes = {code for folder in folders for code in codes_raised_in(ROOT / folder)}
    assert [code for code in codes if not Voice().knows(f"refusal.{code}")] == []


@pytest.mark.parametrize("ruleset", rulesets().values(), ids=rulesets())
def test_a_game_has_every_message_that_the_doors_ask_for(ruleset):
    commands = [*TABLE_COMMANDS, *ruleset.rules]
    keys = ["about", "rules"]
    keys += [f"refusal.{code}" for code in codes_raised_in(ruleset.pack_file.parent)]
    keys += [f"{part}.{command.wire_name}" for command in commands for part in ("command", "help")]
    keys += [f"field.{name}" for command in commands for name in usage_of(command).fields]
    keys += [f"option.{name}" for name in ruleset.options_type.__struct_encode_fields__]
    assert [key for key in keys if not presenter_for(ruleset).voice().knows(key)] == []
