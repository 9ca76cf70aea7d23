"""Names for a language that has no lexicon: legal, though they mean nothing."""

from collections.abc import Sequence, Set
from functools import lru_cache
from random import Random

from domain.words.languages import language
from domain.words.lexicon.entries import Kind

_CHOICE = 80


def compose_from_word_list(
    code: str, kind: Kind, letters: Sequence[str], length: int, rng: Random, taken: Set[str]
) -> str | None:
    """`taken` holds the bases of the words to avoid."""
    tongue = language(code)
    words: list[str] = []
    for letter in rng.sample(letters, len(letters)):
        options = _options(code, letter, verb=kind == "ruse" and not words)
        start = rng.randrange(len(options)) if options else 0
        fresh = (word for word in options[start:] + options[:start] if taken.isdisjoint(tongue.bases(word)))
        if word := next(fresh, None):
            words.append(word.capitalize())
            taken = taken | tongue.bases(word)
        if len(words) == length:
            return " ".join(words)
    return None


@lru_cache(maxsize=256)
def _options(code: str, letter: str, *, verb: bool) -> tuple[str, ...]:
    """Words that take this tile whichever accented tiles, or CH, the bag may have."""
    tongue = language(code)
    found: list[str] = []
    for word in tongue.common_words(letter):
        tile = "CH" if word.upper().startswith("CH") else word[0].upper()
        if tile == letter and len(word) > 4 and _suits(code, word, verb=verb):
            found.append(word)
        if len(found) == _CHOICE:
            break
    return tuple(found)


def _suits(code: str, word: str, *, verb: bool) -> bool:
    """Tell verbs and nouns by their looks, which is all that a word list offers."""
    tongue = language(code)
    if code == "cs":
        return word.endswith(("at", "it", "out") if verb else ("a", "ek", "ec", "ík", "dlo", "ice", "or"))
    if verb:
        return word.islower() and tongue.is_infinitive(word)
    # German names have capitals too, but seldom a plural.
    return word.istitle() and any(tongue.is_word(word + plural) for plural in ("e", "n", "en"))
