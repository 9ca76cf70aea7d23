"""The command lines about a player's own time. They need no game, so they also work in reply to a letter."""

import re
from collections.abc import Callable, Mapping
from datetime import timedelta
from typing import Annotated, Any
from zoneinfo import ZoneInfo

from babel.lists import format_list
from babel.units import format_unit

from app.clocks import agenda, choices, reminders, vacations
from app.clocks.days import Day, read_span
from app.render.voice import Voice
from app.services.letters import Letter
from app.services.players import Person
from app.services.service import Work
from domain.kernel import Command, FreeText
from domain.kernel.typed import fold
from domain.table.hours import DAY

Words = Annotated[str, FreeText(80)]
ON, USUAL_LIST = ("on", "yes", "oui"), "08:00"
OFF = ("off", "none", "no", "never", "non", "aucun", "aucune", "jamais")


class Vacation(
    Command,
    usage="vacation [<days>] | vacation <days> days | vacation <days> day | vacation for <days> days"
    " | vacation <weeks> weeks | vacation <weeks> week | vacation for <weeks> weeks",
    fr="vacances [<days>] | vacances <days> jours | vacances <days> jour"
    " | vacances <weeks> semaines | vacances <weeks> semaine",
):
    """Stop your clocks in all your games for some days. Alone, it shows your allowance."""

    days: int | None = None
    weeks: int | None = None


class PlanVacation(
    Command,
    usage="vacation [from <first>] to <last> | vacation [from <first>] until <last> | vacation <first> to <last>"
    " | vacation <first> until <last> | vacation [from] <first> - <last>",
    fr="vacances [du <first>] au <last> | vacances [du <first>] jusqu'au <last> | vacances jusqu'à <last>"
    " | vacances de <first> à <last>",
):
    """Take a vacation between two days, both included, such as 1 August or 2027-08-01."""

    last: Day
    first: Day | None = None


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


def spoken(length: timedelta, voice: Voice) -> str:
    hours, seconds = divmod(length.seconds, 3600)
    counts = {"day": length.days, "hour": hours, "minute": seconds // 60}
    parts = [format_unit(count, f"duration-{unit}", locale=voice.language) for unit, count in counts.items() if count]
    return format_list(parts or [format_unit(seconds, "duration-second", locale=voice.language)], locale=voice.language)


def _vacation(work: Work, who: Person, command: Vacation | PlanVacation | EndVacation) -> str:
    if isinstance(command, EndVacation):
        vacations.end(work, who)
    elif isinstance(command, PlanVacation):
        today = work.now.astimezone(ZoneInfo(who.timezone)).date()
        first, last = read_span(command.first, command.last, today, who.language)
        vacations.take(work, who, *vacations.whole_days(who, first, last))
    elif (days := command.days if command.weeks is None else 7 * command.weeks) is not None:
        vacations.take(work, who, None, max(0, min(days, 999)) * DAY)
    span, voice = vacations.coming(work, who.id), Voice(who.language, who.timezone)
    told = voice("vacation.coming", start=span.start, end=span.end) if span else voice("vacation.none")
    left = voice("vacation.left", left=spoken(vacations.left(work, who.id), voice), year=work.now.year)
    return f"{told} {left}"


def _set_reminders(work: Work, who: Person, command: SetReminders) -> str:
    reminders.choose(work, who.id, [] if fold(command.leads) in OFF else reminders.read_leads(command.leads))
    voice = Voice(who.language)
    leads = [spoken(lead, voice) for lead in choices.of(work, who.id).reminders]
    return voice("set.reminders" if leads else "set.no_reminders", leads="; ".join(leads))


def _set_daily_list(work: Work, who: Person, command: SetDailyList) -> str:
    typed = re.sub("^(at|a) ", "", fold(command.time))
    agenda.choose_daily_list(work, who, None if typed in OFF else USUAL_LIST if typed in ON else typed)
    at = choices.of(work, who.id).daily_list
    return Voice(who.language)("set.daily_list" if at else "set.no_daily_list", time=at)


def _set_calendar(work: Work, who: Person, command: SetCalendar | StopCalendar) -> str:
    if isinstance(command, StopCalendar):
        agenda.close_calendar(work, who.id)
    elif not choices.of(work, who.id).calendar_token:
        agenda.open_calendar(work, who.id)
    link = agenda.calendar_link(work.service, choices.of(work, who.id))
    return Voice(who.language)("set.calendar" if link else "set.no_calendar", link=link)


VACATIONS = (Vacation, PlanVacation, EndVacation)
OWN_TIME: Mapping[type[Command], Callable[[Work, Person, Any], str]] = {
    **dict.fromkeys(VACATIONS, _vacation),
    SetReminders: _set_reminders,
    SetDailyList: _set_daily_list,
    SetCalendar: _set_calendar,
    StopCalendar: _set_calendar,
}


def answer_letter(work: Work, who: Person, command: Command) -> Letter:
    told, subject = OWN_TIME[type(command)](work, who, command), Voice(who.language)(f"command.{command.wire_name}")
    return Letter(subject=subject, paragraphs=[told], language=who.language)
