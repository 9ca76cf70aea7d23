"""Guesses as their authors meant them. Only what is public is used: the initials, and never the name."""

import re
from collections.abc import Sequence

from domain.words import Language, fold
from domain.words.folding import tokens

_PAUSE = re.compile(r"[;/|，、?!:()\[\]]|\s(?:or|ou|oder|nebo|[-–—])\s|(?:^|\s)\d[.)]|\.\s", re.IGNORECASE)


def names_meant(tongue: Language, guesses: Sequence[str], initials: Sequence[str]) -> tuple[str, ...]:
    """There are two in "Big Bat or Battle Broom", and one in "Big, Bad Wolf" or "maybe War Broom (I think)"."""
    if len(guesses) > 1 and len(tongue.words(whole := ", ".join(guesses))) == len(initials):
        return (whole,)
    names: dict[str, str] = {}
    for guess in guesses:
        for name in _names_in(tongue, guess, initials) if len(tongue.words(guess)) > len(initials) else [guess]:
            names.setdefault(fold(name), name)
    return tuple(names.values())


def words_meant(guesses: Sequence[str]) -> tuple[str, ...]:
    """Guesses at one word, which need no commas between them. None is wasted on a repeat or a list's numbers."""
    words: dict[str, str] = {}
    for word in (word for guess in guesses for part in _PAUSE.split(guess) for word in part.split() if tokens(word)):
        words.setdefault(fold(word), word)
    return tuple(words.values() or guesses)


def has_initials(tongue: Language, name: str, initials: Sequence[str]) -> bool:
    return [fold(word)[0] for word in tongue.words(name)] == [fold(initial)[0] for initial in initials]


def _names_in(tongue: Language, guess: str, initials: Sequence[str]) -> list[str]:
    parts = [part.strip() for part in _PAUSE.split(guess) if tongue.words(part)]
    if all(len(tongue.words(part)) == len(initials) for part in parts):
        return parts or [guess]
    return [name for part in parts for name in _from_first_initial(tongue, part, initials)] or [guess]


def _from_first_initial(tongue: Language, part: str, initials: Sequence[str]) -> list[str]:
    """Words at the end are kept, since "Big Fire Fly" may be "Big Firefly"."""
    typed = part.split()
    while typed and not has_initials(tongue, " ".join(tongue.words(typed[0])[:1]), initials[:1]):
        del typed[0]
    if len(tongue.words(rest := " ".join(typed))) < len(initials):
        return []
    names = [""]
    for word in typed:
        if has_initials(tongue, names[-1], initials):
            names.append("")
        names[-1] = f"{names[-1]} {word}".lstrip()
    return names if initials[1:] and has_initials(tongue, names[-1], initials) else [rest]
