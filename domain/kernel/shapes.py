"""How each type of field is read from a line, checked in JSON, and written back."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal

from domain.kernel.fields import PICTURE_ID, Point, Token
from domain.kernel.notes import Note
from domain.kernel.refusal import Invalid
from domain.kernel.typed import UNSTORABLE, fold, one_line, unquoted

Kind = Literal["choice", "choices", "number", "text", "point", "picture"]
Readings = Iterator[tuple[Any, int]]
"""Each value that could stand at a place in a line, with the place where it ends."""

WORD = re.compile(r"[\s,;:]*([^\s,;:]+)")
DECIMAL = r"(-?(?:[0-9]{1,6}(?:[.,][0-9]{1,6})?|\.[0-9]{1,6}))"
POINT = re.compile(rf"[\s,;:]*\(?{DECIMAL}\s*[,; ]\s*{DECIMAL}\)?(?![^\s,;])")
LARGEST_NUMBER = 10**9 - 1
LONGEST_WORD = 64
MOST_ITEMS = 40


@dataclass(frozen=True)
class Wording:
    """What the words of a line depend on."""

    names: Mapping[int, str] = field(default_factory=dict)
    french: Mapping[str, str] = field(default_factory=dict)
    """The French for words that stand as values, such as "strength"."""
    language: str = "en"
    """The language to write in. Both are always read."""

    def word(self, english: str) -> str:
        return self.french.get(english, english) if self.language == "fr" else english


class Shape(ABC):
    kind: Kind = "choice"
    free = False
    """Whether it takes whatever the player writes."""

    @abstractmethod
    def read(self, line: str, at: int, wording: Wording) -> Readings: ...

    @abstractmethod
    def check(self, value: object, wording: Wording) -> Any:
        """The field's value for one given in JSON. Raises ValueError with what was expected."""

    def write(self, value: Any, wording: Wording) -> str:
        return str(value)


class OneWord(Shape):
    def read(self, line: str, at: int, wording: Wording) -> Readings:
        if word := WORD.match(line, at):
            try:
                value = self.check(unquoted(word[1]), wording)
            except ValueError:
                return
            yield value, word.end()


class Number(OneWord):
    kind = "number"

    def check(self, value: object, wording: Wording) -> int:
        if isinstance(value, str) and re.fullmatch(r"[-+]?[0-9]{1,9}", value):
            return int(value)
        if isinstance(value, int) and not isinstance(value, bool) and abs(value) <= LARGEST_NUMBER:
            return value
        raise ValueError("a whole number")


@dataclass
class Choice(OneWord):
    words: tuple[str, ...]

    def read(self, line: str, at: int, wording: Wording) -> Readings:
        """Players type "double-die" as two words too."""
        typed: list[tuple[str, int]] = []
        end, most = at, 1 + max(f"{word}{wording.french.get(word, '')}".count("-") for word in self.words)
        while len(typed) < most and (word := WORD.match(line, end)):
            typed.append((word[1], end := word.end()))
        for count in range(len(typed), 1, -1):
            with suppress(ValueError):
                yield self.check(unquoted("-".join(text for text, _ in typed[:count])), wording), typed[count - 1][1]
        yield from super().read(line, at, wording)

    def check(self, value: object, wording: Wording) -> str:
        typed = fold(value) if isinstance(value, str) else None
        # A board writes "2 rouges", so a plural is the same word.
        for spelt in (typed, typed and typed.removesuffix("s")):
            for word in self.words:
                if spelt in (fold(word), fold(wording.french.get(word, word))):
                    return word
        raise ValueError(" | ".join(self.words))

    def write(self, value: str, wording: Wording) -> str:
        return wording.word(value)


@dataclass
class Patterned(OneWord):
    token: Token

    def check(self, value: object, wording: Wording) -> str:
        if isinstance(value, str) and len(value) <= LONGEST_WORD and not UNSTORABLE.search(value):
            if not self.token.upper:
                value = next((en for en, fr in wording.french.items() if fold(fr) == fold(value)), value)
            if re.fullmatch(self.token.pattern, value, re.IGNORECASE):
                return value.upper() if self.token.upper else value.lower()
        raise ValueError(f"/{self.token.pattern}/")

    def write(self, value: str, wording: Wording) -> str:
        return wording.word(value)


class PictureId(Patterned):
    kind = "picture"

    def __init__(self) -> None:
        super().__init__(Token(PICTURE_ID))


class PlayerName(Shape):
    def read(self, line: str, at: int, wording: Wording) -> Readings:
        start = at
        found: list[tuple[int | None, int]] = []
        while len(found) < 8 and (word := WORD.match(line, at)):
            at = word.end()
            found.append((self._seat(line[start:at].lstrip(" ,;:"), wording), at))
        yield from ((seat, end) for seat, end in reversed(found) if seat is not None)

    def check(self, value: object, wording: Wording) -> int:
        if isinstance(value, str | int) and (seat := self._seat(str(value), wording)) is not None:
            return seat
        raise ValueError("a seat number or a player's name")

    def write(self, value: int, wording: Wording) -> str:
        name = wording.names.get(value, "")
        return name if name.isalpha() and self._seat(name, wording) == value else str(value)

    @staticmethod
    def _seat(typed: str, wording: Wording) -> int | None:
        if re.fullmatch(r"[0-9]{1,2}", typed):
            return int(typed) if not wording.names or int(typed) in wording.names else None
        typed = fold(unquoted(typed).removeprefix("@"))
        names = {seat: fold(name) for seat, name in wording.names.items()}
        seats = [seat for seat, name in names.items() if name == typed]
        seats = seats or [seat for seat, name in names.items() if name.split()[:1] == [typed]]
        return seats[0] if len(seats) == 1 else None


class Place(Shape):
    kind = "point"

    def read(self, line: str, at: int, wording: Wording) -> Readings:
        if found := POINT.match(line, at):
            yield Point(*(round(float(part.replace(",", ".")), 2) for part in found.groups())), found.end()

    def check(self, value: object, wording: Wording) -> Point:
        pair = [value.get("x"), value.get("y")] if isinstance(value, dict) and len(value) == 2 else value
        if isinstance(pair, list | tuple) and len(pair) == 2:
            x, y = pair
            if all(type(part) in (int, float) and abs(part) < 10**6 for part in pair):
                return Point(round(float(x), 2), round(float(y), 2))
        if isinstance(value, str):
            for point, end in self.read(value, 0, wording):
                if end == len(value):
                    return Point(point.x, point.y)
        raise ValueError('{"x": number, "y": number}')

    def write(self, value: Point, wording: Wording) -> str:
        return f"{value.x:g} {value.y:g}"


@dataclass
class Prose(Shape):
    limit: int
    erasable: bool
    kind = "text"
    free = True

    def read(self, line: str, at: int, wording: Wording) -> Readings:
        if text := unquoted(re.sub(r"^ ?: |^:", "", line[at:])):
            yield self.check(text, wording), len(line)

    def check(self, value: object, wording: Wording) -> str | Note:
        if not isinstance(value, str) or not (text := one_line(value)):
            raise ValueError("some text")
        if UNSTORABLE.search(text):
            raise Invalid("control_characters")
        if len(text) > self.limit:
            raise Invalid("text_too_long", limit=self.limit, length=len(text))
        return Note(text) if self.erasable else text


class Several(Shape):
    def __init__(self, each: Shape) -> None:
        self.each = each
        self.free = each.free
        self.kind = each.kind if each.kind in ("text", "point") else "choices"

    def read(self, line: str, at: int, wording: Wording) -> Readings:
        if self.free:
            if parts := self._split(line[at:].lstrip(" :")):
                yield self.check(parts, wording), len(line)
            return
        # One reading for each end is enough, and keeps an ambiguous list from taking exponential time.
        reached: dict[int, tuple[object, ...]] = {}
        frontier: dict[int, tuple[object, ...]] = {at: ()}
        for _ in range(MOST_ITEMS):
            further: dict[int, tuple[object, ...]] = {}
            for start, items in frontier.items():
                for more, end in self._items_at(line, start, wording, first=not items):
                    if end not in reached and len(items) + len(more) <= MOST_ITEMS:
                        further[end] = reached[end] = (*items, *more)
            if not (frontier := further):
                break
        yield from ((reached[end], end) for end in sorted(reached, reverse=True))

    def _items_at(self, line: str, at: int, wording: Wording, first: bool) -> Readings:
        yield from self._counted(line, at, wording)
        word = WORD.match(line, at)
        if word and not first and word[1].lower() in ("and", "et", "&", "+"):
            yield from self._counted(line, word.end(), wording)

    def _counted(self, line: str, at: int, wording: Wording) -> Readings:
        """One item, or "2 blue" for two of a choice."""
        yield from (((item,), end) for item, end in self.each.read(line, at, wording))
        word = WORD.match(line, at)
        if word and isinstance(self.each, Choice) and re.fullmatch(r"[1-9][0-9]?", word[1]):
            yield from (((item,) * int(word[1]), end) for item, end in self.each.read(line, word.end(), wording))

    @staticmethod
    def _split(text: str) -> list[str]:
        return [part for piece in re.split("[,;]", unquoted(text)) if (part := unquoted(piece))]

    def check(self, value: object, wording: Wording) -> tuple[object, ...]:
        if isinstance(value, str):
            for items, end in self.read(value, 0, wording):
                if end == len(value):
                    return tuple(items)
        if not isinstance(value, list | tuple):
            value = [value]
        if len(value) > MOST_ITEMS:
            raise Invalid("too_many_items", limit=MOST_ITEMS)
        return tuple(self.each.check(item, wording) for item in value)

    def write(self, value: tuple[object, ...], wording: Wording) -> str:
        parts = [self.each.write(item, wording) for item in value]
        return (", " if self.free or any(" " in part for part in parts) else " ").join(parts)
