"""Players' free text, kept out of the log so that it can be erased."""

import msgspec


class Note:
    """A clue, a chat line, a nickname. The log and snapshots keep only its id.

    `text` is there in the command that brings it, and in the views and events handed to bots and
    renderers. It is empty in a loaded state, and once erased: no rule may read it later.
    """

    __slots__ = ("id", "text")

    def __init__(self, text: str = "", id: str = "") -> None:
        self.text = text
        self.id = id

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Note) and (self.id or self.text) == (other.id or other.text)

    def __hash__(self) -> int:
        return hash(self.id or self.text)

    def __str__(self) -> str:
        return self.text

    def __repr__(self) -> str:
        return f"Note({self.text!r}, id={self.id!r})"


def notes_in(value: object) -> list[Note]:
    """Every note anywhere inside a command, an event or a view."""
    found: list[Note] = []
    msgspec.json.encode(value, enc_hook=found.append)
    return found
