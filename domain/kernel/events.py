"""Events: what happened, in the past tense, with every outcome."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any, ClassVar

import msgspec

from domain.kernel import codec
from domain.kernel.declared import Declared

Seat = int
Viewer = Seat | None
"""Who is looking: a seat, or None for a spectator."""


class Event(msgspec.Struct, metaclass=Declared):
    """Stored under its class name in snake case (or `named=`) and its `version=`, 1 by default."""

    wire_name: ClassVar[str]
    declared: ClassVar[dict[str, str | int]]

    if TYPE_CHECKING:

        def __init_subclass__(cls, named: str = "", version: int = 1) -> None: ...

    def apply(self, state: Any) -> None:
        """Change the state. Never check a rule, draw, or read a note's text here."""

    def seen_by(self, viewer: Viewer) -> "Event":
        """This event if the viewer may know all of it, or else a stub: a `Public` event that is never stored."""
        raise NotImplementedError(f"{type(self).__name__} must be Public, or say what each viewer sees")

    @classmethod
    def schema_version(cls) -> int:
        return int(cls.declared.get("version", 1))

    @classmethod
    def upcast(cls, version: int, fields: dict[str, object]) -> dict[str, object]:
        """Lift the stored fields of `version` to the next version."""
        raise NotImplementedError(f"{cls.wire_name} has no upcaster from version {version}")

    @classmethod
    def from_stored(cls, version: int, payload: bytes | str) -> "Event":
        current = cls.schema_version()
        if version > current:
            raise ValueError(f"{cls.wire_name} version {version} was written by a later Turnpost")
        for old in range(version, current):
            payload = codec.encode(cls.upcast(old, msgspec.json.decode(payload)))
        return codec.decode(payload, cls)


class Public(Event):
    """An event that everyone sees whole."""

    def seen_by(self, viewer: Viewer) -> Event:
        return self


Events = Iterator[Event]
