"""All that a stored row or a user's script can name, as lines. A later version may add lines, and drop none."""

import re
from pathlib import Path

import click
from msgspec import inspect

from app import settings
from domain.games import rulesets
from domain.kernel.commands import LANGUAGES
from domain.league.league import EVENT_TYPES as LEAGUE_EVENTS
from domain.table.commands import TABLE_COMMANDS
from domain.table.events import TABLE_EVENTS
from workers.assembly import features
from workers.cli import turnpost

REQUIRED = " is required"


def names():
    found = {f"setting {name}" for name in re.findall(r'"([A-Z][A-Z_]+)"', Path(settings.__file__).read_text())}
    found |= set(_command_lines("turnpost", turnpost))
    typed = {"table": list(TABLE_COMMANDS)}
    for feature in features():
        found |= {f"job {kind}" for kind in feature.jobs}
        typed["table"] += feature.side_commands
    events = {"table": TABLE_EVENTS, "league": LEAGUE_EVENTS.values()}
    for id, ruleset in rulesets().items():
        typed[id], events[id] = ruleset.rules, ruleset.events
        found |= {*shape(f"options {id}", ruleset.options_type), *shape(f"pack {id}", ruleset.pack_type)}
    for owner, commands in typed.items():
        usages = [usage for command in commands for language in LANGUAGES for usage in command.usages(language)]
        found |= {f"line {owner} {re.split(r' [<[]', usage)[0]}" for usage in usages}
    for owner, kinds in events.items():
        for kind in kinds:
            found |= set(shape(f"event {owner} {kind.wire_name} v{kind.schema_version()}", kind))
    return found


def breaks(kept, now):
    """An event's shape is free to change under a new version, whose upcaster the stored games then try."""
    raised = {name.rpartition(" v")[0] for name in now - kept if re.fullmatch(r"event \S+ \S+ v\d+", name)}
    gone = {name for name in kept - now if not name.endswith(REQUIRED) and name.partition(" v")[0] not in raised}
    demanded = {name for name in now - kept if name.endswith(REQUIRED) and name.rpartition(".")[0] in kept}
    return sorted([*(f"{name} is gone" for name in gone), *(f"{name}, and was not" for name in demanded)])


def shape(path, kind):
    return _shape(path, inspect.type_info(kind), ())


def _shape(path, info, within):
    yield path
    match info:
        case inspect.Metadata():
            yield from _shape(path, info.type, within)
        case inspect.UnionType():
            for each in info.types:
                tag = getattr(each, "tag", None)
                yield from _shape(f"{path}({tag})" if tag else path, each, within)
        case _ if hasattr(info, "fields"):
            by_place = isinstance(info, inspect.NamedTupleType) or getattr(info, "array_like", False)
            for place, field in enumerate(info.fields if info.cls not in within else ()):
                name = f"{path}.{place if by_place else field.encode_name}"
                yield from [name + REQUIRED] * field.required
                yield from _shape(name, field.type, (*within, info.cls))
        case inspect.TupleType():
            for place, each in enumerate(info.item_types):
                yield from _shape(f"{path}[{place}]", each, within)
        case inspect.CollectionType():
            yield from _shape(f"{path}[]", info.item_type, within)
        case inspect.DictType():
            yield from _shape(f"{path}[key]", info.key_type, within)
            yield from _shape(f"{path}[value]", info.value_type, within)
        case inspect.LiteralType():
            yield from (f"{path} may be {value!r}" for value in info.values)
        case inspect.EnumType():
            yield from (f"{path} may be {member.value!r}" for member in info.cls)
        case _:
            yield f"{path} may be {type(info).__name__.removesuffix('Type').lower()}"


def _command_lines(path, command):
    yield path
    for parameter in command.params:
        if isinstance(parameter, click.Option):
            yield from (f"{path} {flag}" for flag in parameter.opts)
            yield from [f"setting {parameter.envvar}"] * bool(parameter.envvar)
    for name, each in getattr(command, "commands", {}).items():
        yield from _command_lines(f"{path} {name}", each)
