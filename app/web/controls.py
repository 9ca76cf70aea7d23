"""Forms made from offers, and the command that a filled one stands for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, Literal

from werkzeug.datastructures import MultiDict

from app.render.offers import Offered, offered
from app.render.voice import Voice
from app.services.games import Game
from domain.kernel import shapes
from domain.kernel.usage import Field, Usage, usage_of
from domain.table.sight import Sight

Widget = Literal["one", "many", "number", "word", "text", "texts", "point", "picture", "rows"]
PREFIX = "arg."
MOST_SUGGESTIONS = 6
FEW_PICKS = 6
SPARE_ROWS = 2
PLAIN = shapes.Wording()
"""Values go to and fro in English with seat numbers, which is also how boards mark them."""


@dataclass(frozen=True)
class Pick:
    value: str
    label: str
    note: str


@dataclass(frozen=True)
class Input:
    name: str
    label: str
    widget: Widget
    required: bool
    several: bool = False
    picks: Sequence[Pick] = ()
    repeats: bool = False
    """Whether one pick may be taken several times, as gems in a payment are."""
    limit: int = 0
    value: str = ""
    hint: str = ""
    animated: bool = False
    rows: Sequence[Sequence["Input"]] = ()


@dataclass(frozen=True)
class Control:
    offered: Offered
    inputs: list[Input]
    suggestions: list[str] = field(default_factory=list)
    """Whole command lines, each a button."""

    @property
    def id(self) -> str:
        return f"offer-{self.offered.window or 0}-{self.offered.type}"

    @property
    def lone(self) -> bool:
        """One choice makes the command, so each can be a button."""
        return len(self.inputs) == 1 and self.inputs[0].widget == "one"

    @property
    def one_line(self) -> bool:
        return len(self.inputs) == 1 and self.inputs[0].widget in ("text", "texts")

    @property
    def written(self) -> bool:
        """It is typed or drawn, so it needs its whole form in sight."""
        return self.offered.free or any(each.widget == "rows" for each in self.inputs)

    def points_at(self, board: str) -> bool:
        marks = (f'data-choice="{pick.value}"' for each in self.inputs for pick in each.picks)
        return any(each.widget == "point" for each in self.inputs) or any(mark in board for mark in marks)


def controls(game: Game, seen: Sight, voice: Voice) -> list[Control]:
    return [_Maker(game, seen, voice, each).control() for each in offered(seen, game.grammar, voice)]


def unfolded(forms: Sequence[Control], board: str) -> list[str]:
    """The ids of a window's forms that start open.

    That is its first, unless the board is the handier way to it. A window that begins by asking for words or a
    picture is one form in several parts, so the short ones that follow are open too.
    """
    first = forms[0] if forms else None
    if first is None or (first.points_at(board) and sum(bool(form.inputs) for form in forms) > 2):
        return []
    if first.lone and first.points_at(board) and len(first.inputs[0].picks) > FEW_PICKS:
        return []
    parts = takewhile(lambda form: form.inputs, forms[1:] if first.offered.free else [])
    return [first.id, *(form.id for form in parts if form.lone)]


@dataclass
class _Maker:
    game: Game
    seen: Sight
    voice: Voice
    offered: Offered

    def control(self) -> Control:
        offer = self.offered.offer
        fields = usage_of(offer.command).fields.values()
        control = Control(self.offered, [self._input(each) for each in fields if self._matters(each)])
        if control.inputs and not (self.offered.free or control.lone):
            control.suggestions.extend(self.offered.examples[:MOST_SUGGESTIONS])
        return control

    def _matters(self, part: Field) -> bool:
        """An optional field that the offer says nothing of is left to the command box."""
        offer = self.offered.offer
        used = any(getattr(example, part.name) != part.default for example in offer.examples)
        plain = isinstance(part.shape, shapes.Place | shapes.Prose | shapes.PictureId)
        return part.required or used or bool(offer.choices.get(part.name, plain))

    def _input(self, part: Field) -> Input:
        offer, name = self.offered.offer, PREFIX + part.name
        each = part.shape.each if isinstance(part.shape, shapes.Several) else part.shape
        several, label = each is not part.shape, self._label(part.name)
        shown = [getattr(example, part.name) for example in offer.examples]
        values = self._values(each, offer.choices.get(part.name))
        if isinstance(each, Usage) and (several or not values):
            first = shown[0] if shown else None
            phrases = [*(first or ()), *[None] * SPARE_ROWS] if several else [first]
            rows = [self._row(each, f"{name}.{place}.", phrase) for place, phrase in enumerate(phrases)]
            return Input(name, label, "rows", part.required, several, rows=rows)
        if each.free:
            limit = each.limit if isinstance(each, shapes.Prose) else 0
            return Input(name, label, "texts" if several else "text", part.required, several, limit=limit)
        if values and each.kind != "point":
            picks = [self._pick(part.name, each, value) for value in values]
            repeats = several and len(set(values)) == len(values) and _repeats(each, shown)
            only = picks[0].value if part.required and len(picks) == 1 else ""
            return Input(name, label, "many" if several else "one", part.required, several, picks, repeats, value=only)
        given = [value for value in shown if value != part.default]
        hint = part.shape.write(given[0], self._wording) if given else ""
        return Input(name, label, _widget(each, several), part.required, several, hint=hint, animated=offer.animated)

    def _row(self, usage: Usage, prefix: str, phrase: object) -> list[Input]:
        inputs = []
        for name, part in usage.fields.items():
            held = getattr(phrase, name, None)
            values = self._values(part.shape, self.offered.offer.choices.get(name))
            picks = [self._pick(name, part.shape, each) for each in values]
            wording = PLAIN if picks else self._wording
            value = "" if held is None or held == part.default else part.shape.write(held, wording)
            widget: Widget = "one" if picks else _widget(part.shape, several=False)
            inputs.append(Input(prefix + name, self._label(name), widget, False, picks=picks, value=value))
        return inputs

    def _values(self, shape: shapes.Shape, given: tuple[object, ...] | None) -> tuple[object, ...]:
        if given is not None:
            return given
        if isinstance(shape, shapes.PlayerName):
            return tuple(seat for seat in self.voice.names if seat != self.seen.you)
        return shape.words if isinstance(shape, shapes.Choice) else ()

    def _pick(self, name: str, shape: shapes.Shape, value: Any) -> Pick:
        label = self.voice.who(value) if isinstance(shape, shapes.PlayerName) else shape.write(value, self._wording)
        view, command = self.seen.view, self.offered.offer.command
        note = "" if view is None else self.game.presenter.choice_label(view, command, name, value, self.voice)
        return Pick(shape.write(value, PLAIN), label, "" if note == label else note)

    def _label(self, name: str) -> str:
        return field_label(self.offered.type, name, self.voice)

    @property
    def _wording(self) -> shapes.Wording:
        return shapes.Wording(self.voice.names, self.game.grammar.french, self.voice.language)


def field_label(command: str, name: str, voice: Voice) -> str:
    keys = (f"field_in.{command}.{name}", f"field.{name}")
    return next((voice(key) for key in keys if voice.knows(key)), name.capitalize())


def _widget(shape: shapes.Shape, several: bool) -> Widget:
    if shape.kind == "point" or shape.kind == "picture":
        return shape.kind
    return "number" if shape.kind == "number" and not several else "word"


def _repeats(shape: shapes.Shape, shown: list[Any]) -> bool:
    """Offers do not say. Words name kinds of things, while numbers and codes name one thing each."""
    return isinstance(shape, shapes.Choice) or any(count > 1 for items in shown for count in Counter(items).values())


def arguments(form: MultiDict[str, str], usage: Usage) -> dict[str, object]:
    """A filled form's arguments, as `Grammar.build` takes them. What was left blank is left out."""
    found: dict[str, object] = {}
    for name, part in usage.fields.items():
        several = isinstance(part.shape, shapes.Several)
        if values := [value.strip() for value in form.getlist(PREFIX + name) if value.strip()]:
            found[name] = values if several and len(values) > 1 else values[0]
        elif rows := _rows(form, f"{PREFIX}{name}."):
            found[name] = rows if several else rows[0]
    return found


def _rows(form: MultiDict[str, str], prefix: str) -> list[dict[str, str]]:
    rows: dict[str, dict[str, str]] = {}
    for key, value in form.items():
        if key.startswith(prefix) and value.strip():
            place, _, name = key.removeprefix(prefix).partition(".")
            rows.setdefault(place, {})[name] = value.strip()
    return list(rows.values())
