"""What docs/clocks.md says is so."""

import re
from pathlib import Path

import msgspec

from domain.games import ruleset_named
from domain.table.state import Clock
from tests.clocks.tables import deadlines, january
from tests.kit.games import ADA

PAGE = (Path(__file__).parents[2] / "docs/clocks.md").read_text("utf-8")


def table_after(heading):
    rows = PAGE.partition(heading)[2].partition("\n\n")[0].splitlines()[2:]
    return [[cell.strip() for cell in row.split("|")[1:-1]] for row in rows]


def test_each_reply_is_the_same_command_in_both_languages(club):
    grammar, rows = club.service.grammar(ruleset_named("fantastate")), table_after("| To | Reply |")

    def commands(cell):
        return [type(grammar.parse(line).command) for line in re.findall("`(.+?)`", cell)]

    assert rows
    for _, english, french in rows:
        assert commands(english) == commands(french) != []


def test_every_field_of_a_clock_is_listed_with_its_default():
    listed = {name.strip("`"): default.strip("`") for name, default, _ in table_after("| Field | Default |")}

    given = {name: "P0D" if default == "none" else default for name, default in listed.items()}
    assert list(listed) == list(Clock.__struct_fields__)
    assert msgspec.convert(given, Clock, strict=False) == Clock()


def test_the_deadlines_of_the_example(club):
    night, other = ("22:00", "08:00"), club.member("Bea")
    examples = [("London", None, january(6)), ("Paris", night, january(7, 18)), ("Tokyo", night, january(8, 4))]

    for (zone, quiet, due), row in zip(examples, table_after("| Player | Quiet hours |"), strict=True):
        game = club.start(club.member(zone, timezone=zone, quiet=quiet), other)
        assert (deadlines(club.table(game)), row[0], row[3]) == ({ADA: due}, zone, f"{due:%A %H:%M}")
