"""Ways to write a word into a clue without quite writing it."""

import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence

from domain.words.folding import fold

_LOOKALIKES = str.maketrans("013457аеорсхуіѕкмтнвαορνικ", "oieastaeopcxyiskmthbaopvik")
_SYMBOL_IN_WORD = re.compile(r"(?<=\w)@(?=\w)|(?<=\w)\$|\$(?=[^\W\d])")
_DRAWN_LETTER = re.compile(r"(?:LATIN (?:CAPITAL|SMALL)|INDICATOR SYMBOL) LETTER ([A-Z])$")
_STRETCH = re.compile(r"(.)\1{2,}")
_MOST_PIECES = 12


def with_plain_letters(clue: str) -> str:
    """The clue with boxed, circled and flag letters, and the signs in "w@r" and "$word", as letters."""
    clue = _SYMBOL_IN_WORD.sub(lambda sign: "a" if sign[0] == "@" else "s", clue)
    return clue if clue.isascii() else "".join(map(_drawn_letter, clue))


def _drawn_letter(char: str) -> str:
    found = unicodedata.category(char) == "So" and _DRAWN_LETTER.search(unicodedata.name(char, ""))
    return found[1] if found else char


def readings(word: str) -> set[str]:
    """What a folded word may stand for: itself, or the word under "w4r" and "waaar"."""
    if word.isdigit() or (word.isalpha() and word.isascii() and not _STRETCH.search(word)):
        return {word}
    plain = word.translate(_LOOKALIKES)
    return {word, word.strip("0123456789"), _STRETCH.sub(r"\1", plain), _STRETCH.sub(r"\1\1", plain)}


def spelt_out(clue: Sequence[str], secrets: Collection[str], linking: Collection[str]) -> str | None:
    """The stretch of the clue that gives a folded secret in pieces, or letter by letter either way round."""
    pieces = [fold(word) for word in clue]
    for start, piece in enumerate(pieces):
        for end in range(start + 1, min(start + _MOST_PIECES, len(pieces))):
            piece += pieces[end]
            if piece in secrets:
                return " ".join(clue[start : end + 1])
    for run in _letter_runs(clue, linking):
        letters = fold("".join(run)).translate(_LOOKALIKES)
        if any(len(secret) > 1 and (secret in letters or secret in letters[::-1]) for secret in secrets):
            return " ".join(run)
    return None


def _letter_runs(clue: Sequence[str], linking: Collection[str]) -> Iterator[list[str]]:
    run: list[str] = []
    for word in clue:
        if len(word) == 1:
            run.append(word)
        elif run and word.lower() not in linking:
            yield run
            run = []
    yield run
