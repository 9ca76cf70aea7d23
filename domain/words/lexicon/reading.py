"""How strongly a clue points at each entry."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import lru_cache
from math import log

from domain.words.emoji import emoji_name, plain_emoji, split_emoji
from domain.words.folding import fold
from domain.words.languages import Language
from domain.words.lexicon.entries import Entry

Scores = Mapping[Entry, float]

# What a link is worth beside a direct one: the clue word only shares a root with an association, or is an
# entry that has the candidate among its own associations, or is an emoji understood through its name.
_BY_ROOT = 0.6
_BACKWARDS = 0.5
_BY_NAME = 0.4
# An entry's first emoji is the one that pictures it best.
_LATER_EMOJI = 0.8


class Reader:
    def __init__(self, tongue: Language, entries: Sequence[Entry], empty_words: frozenset[str]) -> None:
        self._tongue = tongue
        self._empty_words = empty_words
        self._stem = lru_cache(maxsize=8192)(tongue.stem)
        self._named = {self._stem(fold(entry.word)): entry for entry in entries}
        self._index = self._build(entries)
        self._word = lru_cache(maxsize=8192)(self._score_word)
        self._emoji = lru_cache(maxsize=2048)(self._score_emoji)
        self.scores = lru_cache(maxsize=128)(self._score_clues)

    def telling_words(self, text: str) -> Iterator[str]:
        """The words of a text that could tell a guesser something, as typed."""
        return (word for word in self._tongue.words(text) if fold(word) not in self._empty_words)

    def _score_clues(self, clues: tuple[str, ...]) -> Scores:
        text = "\n".join(clues)
        signs = [self._word(word) for word in dict.fromkeys(map(fold, self.telling_words(text)))]
        signs += [self._emoji(emoji) for emoji in dict.fromkeys(map(plain_emoji, split_emoji(text)))]
        total: dict[Entry, float] = defaultdict(float)
        for sign in signs:
            for entry, score in sign.items():
                total[entry] += score
        return dict(total)

    def _score_word(self, word: str) -> Scores:
        links = [(root, _BY_ROOT) for root in self._tongue.roots(word)]
        links += [(base, 1.0) for base in self._tongue.bases(word)]
        return _strongest((self._index.get(self._stem(key), {}), weight) for key, weight in links)

    def _score_emoji(self, emoji: str) -> Scores:
        words = [fold(word) for word in self.telling_words(emoji_name(emoji, self._tongue.code))]
        pictured = {self._named[stem]: log(len(self._named)) for stem in map(self._stem, words) if stem in self._named}
        by_name = [(scores, _BY_NAME) for scores in (pictured, *map(self._word, words))]
        return _strongest([(self._index.get(emoji, {}), 1.0), *by_name])

    def _build(self, entries: Sequence[Entry]) -> Mapping[str, Scores]:
        """Stems and emoji, each with the entries it suggests. The fewer those are, the more it counts."""
        links: dict[str, dict[Entry, float]] = defaultdict(dict)
        for entry in entries:
            for place, emoji in enumerate(entry.emoji):
                links[plain_emoji(emoji)].setdefault(entry, _LATER_EMOJI if place else 1.0)
            for word in self.telling_words(" ".join((entry.hint, *entry.associations))):
                stem = self._stem(fold(word))
                links[stem][entry] = 1.0
                if stem in self._named:
                    links[self._stem(fold(entry.word))].setdefault(self._named[stem], _BACKWARDS)
        return {
            key: {entry: weight * log(len(entries) / len(linked)) for entry, weight in linked.items()}
            for key, linked in links.items()
        }


def _strongest(weighted: Iterable[tuple[Scores, float]]) -> Scores:
    best: dict[Entry, float] = {}
    for scores, weight in weighted:
        for entry, score in scores.items():
            best[entry] = max(best.get(entry, 0.0), score * weight)
    return best
