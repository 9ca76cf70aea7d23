"""The clocks' command lines that are no move in the game. Each answers its author alone."""

from collections.abc import Mapping
from datetime import date, timedelta
from typing import Annotated

from babel.lists import format_list
from babel.units import format_unit

from app.clocks import agenda, choices, keeping, newcomers, orders, reminders, vacations
from app.render.voice import Voice
from app.services.feature import SideCommand
from app.services.games import Game
from app.services.hosting import NewSeat
from app.services.service import Work
from domain.kernel import Command, FreeText, Invalid, Seat, Token
from domain.kernel.typed import fold
from domain.table import pausing
from domain.table.hours import DAY
from domain.table.orders import Orders
from domain.table.timing import time_left

Words = Annotated[str, FreeText(80)]
Line = Annotated[str, FreeText(1500)]
Date = Annotated[str, Token(r"[0-9]{4}-[0-9]{1,2}-[0-9]{1,2}")]
OFF = ("off", "none", "no", "never", "non", "aucun", "aucune", "jamais")


class Queue(Command, usage="queue [<line>]", fr="prévoir [<line>]"):
    """Keep a command, in secret, for your next turn. Alone, it shows those that are kept."""

    line: Line = ""


class ClearQueue(Command, usage="queue clear | queue off | queue cancel", fr="prévoir rien"):
    """Drop your queued orders."""


class Always(Command, usage="always <line>", fr="toujours <line>"):
    """Give this answer whenever you are asked out of turn. `always ask` drops your standing answers."""

    line: Line


class NeverAsk(
    Command,
    usage="never ask me about <subject> | never ask about <subject> | never ask <subject>",
    fr="jamais demander <subject> | jamais de question sur <subject>",
):
    """Let a kind of question pass at once, without asking you."""

    subject: Words


class Vacation(
    Command,
    usage="vacation [<days>] | vacation <days> days | vacation <days> day | vacation for <days> days",
    fr="vacances [<days>] | vacances <days> jours | vacances <days> jour",
):
    """Stop your clocks in all your games for some days. Alone, it shows your allowance."""

    days: int | None = None


class PlanVacation(
    Command,
    usage="vacation [from <first>] to <last> | vacation [from <first>] until <last> | vacation <first> to <last>",
    fr="vacances [du <first>] au <last> | vacances jusqu'au <last>",
):
    """Take a vacation between two dates, both included, written as 2027-08-01."""

    last: Date
    first: Date | None = None


class EndVacation(Command, usage="vacation off | vacation end | vacation cancel", fr="vacances fin | vacances non"):
    """End your vacation, or call it off."""


class SetReminders(Command, usage="set reminders <leads> | set reminder <leads>", fr="régler rappels <leads>"):
    """Be reminded when this much time is left, as in `12h 2h`; or `off`."""

    leads: Words


class SetDailyList(Command, usage="set daily list <time> | set daily <time>", fr="régler liste <time>"):
    """Get a list of all that awaits you each day at this time; or `off`."""

    time: Words


class SetCalendar(Command, usage="set calendar on | set calendar", fr="régler calendrier oui | régler calendrier"):
    """Get the address of an iCalendar feed of your deadlines."""


class StopCalendar(Command, usage="set calendar off", fr="régler calendrier non"):
    """Make your calendar's address stop working."""


class ShowClocks(Command, usage="clocks", fr="horloges"):
    """Show this game's terms of time, and the time that each seat has left."""


class Invite(Command, usage="invite <address>", fr="inviter <address>"):
    """Fill an open seat, or an absent player's."""

    address: Annotated[str, Token(r"\S+@\S+")]


class Rematch(Command, usage="rematch", fr="revanche"):
    """Play the same game again with the same players."""


def spoken(length: timedelta, voice: Voice) -> str:
    hours, seconds = divmod(length.seconds, 3600)
    counts = {"day": length.days, "hour": hours, "minute": seconds // 60}
    parts = [format_unit(count, f"duration-{unit}", locale=voice.language) for unit, count in counts.items() if count]
    return format_list(parts or [format_unit(seconds, "duration-second", locale=voice.language)], locale=voice.language)


def _show_orders(game: Game, seat: Seat, held: Orders) -> str:
    voice = game.voice(seat)
    now = any(id in game.table.state.windows and game.table.state.windows[id].kind == "turn" for id in held.not_for)
    queued = "orders.none" if not held.lines else "orders.for_the_turn_after" if now else "orders.queued"
    told = [voice(queued, lines="; ".join(held.lines))] if held.lines or not held.standing else []
    told += [
        voice("orders.always" if line else "orders.never", kind=kind, line=line) for kind, line in held.standing.items()
    ]
    return "\n".join(told)


def _queue(work: Work, game: Game, seat: Seat, command: Queue) -> str:
    lines = orders.split(game, seat, command.line)
    return _show_orders(game, seat, orders.queue(game, seat, lines) if lines else orders.held(game, seat))


def _always(work: Work, game: Game, seat: Seat, command: Always) -> str:
    verb, *subject = fold(command.line).split()
    if verb not in ("ask", "demander"):
        return _show_orders(game, seat, orders.always(game, seat, command.line))
    named = " ".join(word for word in subject if word not in ("me", "about"))
    return _show_orders(game, seat, orders.ask_again(game, seat, named or None))


def _vacation(work: Work, game: Game, seat: Seat, command: Vacation | PlanVacation | EndVacation) -> str:
    who, voice = game.people[seat], game.voice(seat)
    if isinstance(command, EndVacation):
        vacations.end(work, who)
    elif isinstance(command, PlanVacation):
        first = _date(command.first) if command.first else None
        vacations.take(work, who, *vacations.whole_days(who, first, _date(command.last)))
    elif command.days is not None:
        vacations.take(work, who, None, max(0, min(command.days, 999)) * DAY)
    keeping.keep_vacations(game, seat)
    span = vacations.coming(work, who.id)
    told = [voice("vacation.coming", start=span.start, end=span.end) if span else voice("vacation.none")]
    told.append(voice("vacation.left", left=spoken(vacations.left(work, who.id), voice), year=work.now.year))
    return " ".join(told if game.table.state.clock.vacations else [*told, voice("vacation.not_here")])


def _date(typed: str) -> date:
    try:
        return date(*map(int, typed.split("-")))
    except ValueError:
        raise Invalid("bad_vacation") from None


def _set_reminders(work: Work, game: Game, seat: Seat, command: SetReminders) -> str:
    player, voice = game.people[seat].id, game.voice(seat)
    reminders.choose(work, player, [] if fold(command.leads) in OFF else reminders.read_leads(command.leads))
    leads = [spoken(lead, voice) for lead in choices.of(work, player).reminders]
    return voice("set.reminders" if leads else "set.no_reminders", leads="; ".join(leads))


def _set_daily_list(work: Work, game: Game, seat: Seat, command: SetDailyList) -> str:
    who = game.people[seat]
    agenda.choose_daily_list(work, who, None if fold(command.time) in OFF else command.time)
    at = choices.of(work, who.id).daily_list
    return game.voice(seat)("set.daily_list" if at else "set.no_daily_list", time=at)


def _set_calendar(work: Work, game: Game, seat: Seat, command: SetCalendar | StopCalendar) -> str:
    player = game.people[seat].id
    if isinstance(command, StopCalendar):
        agenda.close_calendar(work, player)
    elif not choices.of(work, player).calendar_token:
        agenda.open_calendar(work, player)
    link = agenda.calendar_link(work.service, choices.of(work, player))
    return game.voice(seat)("set.calendar" if link else "set.no_calendar", link=link)


def _show_clocks(work: Work, game: Game, seat: Seat, _: ShowClocks) -> str:
    state, voice = game.table.state, game.voice(seat)
    clock = state.clock
    lengths = {name: spoken(getattr(clock, name), voice) for name in ("turn", "guess", "increment", "bank_cap")}
    told = [voice("clocks.terms", **lengths, pause=pausing.pause_left(state).days, clock=clock)]
    if clock.bank or clock.increment:
        told.append(voice("clocks.banks", **lengths))
        told += [voice("clocks.bank", seat=chair.seat, bank=spoken(chair.bank, voice)) for chair in state.chairs]
    for deadline, id, awaited in game.table.deadlines():
        left = spoken(time_left(state, state.windows[id], awaited, work.now), voice)
        told.append(voice("clocks.left", seat=awaited, left=left, window=id, deadline=deadline))
    return "\n".join(told)


def _invite(work: Work, game: Game, seat: Seat, command: Invite) -> str:
    given = newcomers.invite(game, game.people[seat], NewSeat(email=command.address))
    return game.voice(seat)("clocks.invited", seat=given)


def _rematch(work: Work, game: Game, seat: Seat, _: Rematch) -> str:
    again = newcomers.rematch(game, seat, "rematch")
    told = "clocks.rematch_started" if again.table.state.started else "clocks.rematch"
    return game.voice(seat)(told, link=work.service.link(f"/games/{again.id}"))


SIDE_COMMANDS: Mapping[type[Command], SideCommand] = {
    Queue: _queue,
    ClearQueue: lambda work, game, seat, _: _show_orders(game, seat, orders.queue(game, seat, [], replace=True)),
    Always: _always,
    NeverAsk: lambda work, game, seat, command: _show_orders(game, seat, orders.never_ask(game, seat, command.subject)),
    Vacation: _vacation,
    PlanVacation: _vacation,
    EndVacation: _vacation,
    SetReminders: _set_reminders,
    SetDailyList: _set_daily_list,
    SetCalendar: _set_calendar,
    StopCalendar: _set_calendar,
    ShowClocks: _show_clocks,
    Invite: _invite,
    Rematch: _rematch,
}
