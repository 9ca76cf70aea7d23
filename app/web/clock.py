"""A game's terms of time, as form fields and in words."""

from dataclasses import replace
from datetime import timedelta

import msgspec
from werkzeug.datastructures import MultiDict

from app.site import service
from app.web.forms import whole_number
from app.web.options import Option, fields_of, option_for
from app.web.rendering import say, span
from app.web.visitor import visitor
from domain.table.state import Clock

LENGTHS = [timedelta(hours=hours) for hours in (1, 4, 12, 24, 48, 72, 120, 168, 336, 720)]
NONE = timedelta(0)
MAY_BE_NONE = ("bank", "increment", "pause")


def iso(duration: timedelta) -> str:
    return str(msgspec.to_builtins(duration))


def length(duration: timedelta) -> str:
    """Exactly, where `span` rounds."""
    if duration and duration % timedelta(days=1) == NONE:
        return say("days", count=duration.days)
    if duration and duration % timedelta(hours=1) == NONE:
        return say("hours", count=duration // timedelta(hours=1))
    return span(duration) if duration else say("control.none")


def fields(clock: Clock | None = None) -> list[Option]:
    made = []
    for field in fields_of(Clock):
        value = getattr(clock or Clock(), field.name)
        option = option_for(field, msgspec.to_builtins(value), visitor().voice, "web.clock")
        if isinstance(value, timedelta):
            lengths = {value, *(each for each in LENGTHS if each >= service().settings.min_window)}
            lengths |= {NONE} if field.name in MAY_BE_NONE else set()
            option = replace(option, widget="one", choices=[(iso(each), length(each)) for each in sorted(lengths)])
        elif option.widget == "one":
            option = replace(option, choices=[(word, say(f"policy.{word}")) for word, _ in option.choices])
        made.append(option)
    return made


def chosen(form: MultiDict[str, str]) -> dict[str, object]:
    """As `NewGame` takes it."""
    given: dict[str, object] = {}
    for field in fields_of(Clock):
        typed = (form.getlist(f"clock.{field.name}") or [""])[-1].strip()
        number = whole_number(typed)
        if typed:
            given[field.name] = {"true": True, "false": False}.get(typed, typed) if number is None else number
    return given


def summary(clock: Clock) -> list[tuple[str, str]]:
    """The two windows, and whatever is not as usual."""
    usual = {option.name: option.value for option in fields()[2:]}
    return [
        (option.label, dict(option.choices).get(option.value, option.value))
        for option in fields(clock)
        if option.value != usual.get(option.name)
    ]
