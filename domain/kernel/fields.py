"""The types that a command's fields may have.

Besides those here: `int`, `Literal[...]` (a choice of words), `Note` (erasable free text), a `Phrase`,
and `tuple[X, ...]` of any of them.
"""

from dataclasses import dataclass
from typing import Annotated

from msgspec import Struct


@dataclass(frozen=True)
class Token:
    """Marks one word that matches a pattern in any case: `Annotated[str, Token("[A-Z][0-9]", upper=True)]`."""

    pattern: str
    upper: bool = False


@dataclass(frozen=True)
class FreeText:
    """Marks a `str` or `Note` that runs to the end of the line, or in a tuple to the next comma."""

    limit: int = 500


class Point(Struct, frozen=True):
    """A place on a continuous table, to two decimals."""

    x: float
    y: float


Text = Annotated[str, FreeText(120)]
"""Short free text that the rules need for good, such as a name. It stays in the log: prefer `Note`."""

Player = Annotated[int, "player"]
"""A seat, typed as its number or its player's display name."""

Picture = Annotated[str, "picture"]
"""The id of a picture that this seat has sent to this game."""

PICTURE_ID = r"(?:still|anim)-[a-z0-9]{8,40}"


def is_animated(picture: str) -> bool:
    return picture.startswith("anim-")
