"""Obeying a command from any door: a move, or a side command such as `status`."""

import re
from dataclasses import replace
from typing import Annotated

from app.render.offers import offer_lines
from app.render.position import position_text
from app.services import players
from app.services.feature import Feature
from app.services.games import Game
from app.services.service import Work
from domain.kernel import Command, FreeText, Invalid, Seat
from domain.table.commands import Back, FreeWeekends, Pause, Resume, TimedWeekends, Undo
from domain.table.routing import Aim

Words = Annotated[str, FreeText(80)]
SELDOM_OFFERED: tuple[type[Command], ...] = (Undo, Pause, Resume, Back, FreeWeekends, TimedWeekends)


def obey(game: Game, seat: Seat, command: Command, door: str, aim: Aim | None = None) -> str:
    """Gives a side command's answer, and nothing for a move."""
    if side := game.work.service.side_commands.get(type(command)):
        for feature in game.work.service.features:
            feature.check_command(game.work, game, seat, command)
        return side(game.work, game, seat, command)
    game.play(seat, command, door, aim)
    return ""


def obey_line(game: Game, seat: Seat, line: str, door: str, aim: Aim | None = None) -> str:
    command, window = game.grammar.parse(line, game.names, game.people[seat].language)
    aim = aim or Aim()
    return obey(game, seat, command, door, aim if window is None else replace(aim, window=window))


class Status(Command, usage="status", fr="état"):
    """Show the position."""


class Help(Command, usage="help", fr="aide"):
    """List the commands."""


class Rules(Command, usage="rules", fr="règles"):
    """Show a summary of the rules."""


class SetName(Command, usage="set name <name>", fr="régler nom <name>"):
    """Change your display name."""

    name: Words


class SetZone(Command, usage="set zone <zone> | set timezone <zone> | set time zone <zone>", fr="régler fuseau <zone>"):
    """Change your time zone."""

    zone: Words


class SetLanguage(Command, usage="set language <language>", fr="régler langue <language>"):
    """Change the language that we write to you in."""

    language: Words


class SetQuiet(Command, usage="set quiet <hours>", fr="régler silence <hours>"):
    """Set the hours in which your clocks stop and your mail waits, or `off`."""

    hours: Words


def _status(work: Work, game: Game, seat: Seat, _: Status) -> str:
    return position_text(game.sight(seat), game.presenter, game.voice(seat))


def _help(work: Work, game: Game, seat: Seat, _: Help) -> str:
    voice = game.voice(seat)
    always = [
        voice(
            "help.line", usage=voice.usage(command.usages(voice.language)[0]), help=voice(f"help.{command.wire_name}")
        )
        for command in (*work.service.side_commands, *SELDOM_OFFERED)
    ]
    now = offer_lines(game.sight(seat), game.grammar, voice)
    return "\n".join([voice("help.now"), *now, "", voice("help.any_time"), *always])


def _rules(work: Work, game: Game, seat: Seat, _: Rules) -> str:
    voice = game.voice(seat)
    return f"{voice('rules').strip()}\n\n{voice('help.manual', link=work.service.link(f'/rules/{game.ruleset.id}'))}"


def _set(work: Work, game: Game, seat: Seat, **change: object) -> str:
    who = players.update(work, game.people[seat], **change)
    game.forget_people()
    (what,) = change
    return game.voice(seat)("set.no_quiet" if change[what] is None else f"set.{what}", who=who)


def _set_quiet(work: Work, game: Game, seat: Seat, command: SetQuiet) -> str:
    if command.hours.lower() in ("off", "none", "no", "non", "aucun"):
        return _set(work, game, seat, quiet=None)
    hours = re.split(r"\s*(?:[-–—]|\bto\b|\s[àa]\s)\s*", re.sub(r"^(from|de) ", "", command.hours.lower()))
    if len(hours) != 2:
        raise Invalid("bad_quiet_hours")
    return _set(work, game, seat, quiet=hours)


class Lines(Feature):
    side_commands = {
        Status: _status,
        Help: _help,
        Rules: _rules,
        SetName: lambda work, game, seat, command: _set(work, game, seat, name=command.name),
        SetZone: lambda work, game, seat, command: _set(work, game, seat, timezone=command.zone),
        SetLanguage: lambda work, game, seat, command: _set(work, game, seat, language=command.language),
        SetQuiet: _set_quiet,
    }
