"""Single words for living and lifeless things, so that a bot's secret word is what the rules say it is."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache
from importlib.resources import files
from itertools import combinations

from domain.words.folding import fold
from domain.words.languages import language
from domain.words.lexicon.entries import Kind, read_entries


@cache
def things(code: str, kind: Kind) -> tuple[str, ...]:
    """Those of `things/`, and then the lexicon's. Only weapons and companions are known in every language."""
    text = (files("domain.words.lexicon") / "things" / f"{code}.txt").read_text("utf-8")
    listed = text.partition(f"[{kind}]")[2].partition("[")[0].split()
    return tuple(dict.fromkeys([*listed, *(entry.word for entry in read_entries(code) if entry.role == kind)]))


def things_from(code: str, tiles: tuple[str, ...], kind: Kind, hand: Sequence[str], size: int) -> list[str]:
    """The things whose first `size` letters are in the hand."""
    by_letters = _by_letters(code, tiles, kind, size)
    return [word for letters in dict.fromkeys(combinations(sorted(hand), size)) for word in by_letters.get(letters, ())]


@lru_cache(maxsize=1024)
def things_starting(code: str, kind: Kind, start: str) -> tuple[str, ...]:
    plain = fold(start)
    return tuple(word for word in things(code, kind) if fold(word).startswith(plain))


@lru_cache(maxsize=64)
def _by_letters(code: str, tiles: tuple[str, ...], kind: Kind, size: int) -> Mapping[tuple[str, ...], list[str]]:
    found = defaultdict(list)
    for word in things(code, kind):
        found[tuple(sorted(language(code).letters(word, tiles)[:size]))].append(word)
    return dict(found)
