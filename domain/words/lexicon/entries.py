"""The lexicon files, read. Each file explains its format at the top."""

from collections.abc import Iterator
from dataclasses import dataclass
from importlib.resources import files
from typing import Literal, get_args

from domain.words.emoji import split_emoji
from domain.words.folding import fold

Kind = Literal["weapon", "vehicle", "companion", "spell", "ruse"]
Role = Literal["weapon", "vehicle", "companion", "spell", "modifier", "verb"]

NOUNS: tuple[Role, ...] = ("weapon", "vehicle", "companion", "spell")
_HEADINGS: dict[str, Role] = {f"[{role}]": role for role in get_args(Role)}


@dataclass(frozen=True, slots=True, eq=False)
class Entry:
    word: str
    role: Role
    initial: str
    hint: str
    associations: tuple[str, ...]
    emoji: tuple[str, ...]
    gender: str = ""
    """Of a French noun: "m" or "f"."""
    elides: bool = False
    """Whether a French noun takes "l'"."""
    feminine: str = ""
    """Of a French adjective."""


def read_entries(code: str) -> Iterator[Entry]:
    """The entries of a language in file order; none if it has no lexicon."""
    source = files("domain.words.lexicon") / f"{code}.txt"
    role: Role = "weapon"
    for line in source.read_text("utf-8").splitlines() if source.is_file() else ():
        if line in _HEADINGS:
            role = _HEADINGS[line]
        elif line and not line.startswith("#"):
            yield _entry(line, role)


def _entry(line: str, role: Role) -> Entry:
    head, hint, associations, emoji = line.split("|")
    word, _, note = head.partition(" ")
    initial = fold(word)[0].upper()
    return Entry(
        word,
        role,
        initial,
        hint,
        tuple(associations.split()),
        split_emoji(emoji),
        gender=note[:1] if role in NOUNS else "",
        elides=initial in "AEIOU" or note.endswith("'"),
        feminine=(note or word) if role == "modifier" else "",
    )
