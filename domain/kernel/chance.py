"""Auditable chance: every draw is a function of the seed, the players' nonces and a counter."""

import hashlib
import hmac
from collections.abc import Iterator, Sequence
from itertools import count
from typing import TypeVar

from msgspec import Struct

T = TypeVar("T")
WORD = 2**32


class Roll(Struct, frozen=True, tag="roll", tag_field="draw"):
    """A fair number from 1 to `sides`."""

    counter: int
    sides: int
    value: int

    def of(self, items: Sequence[T]) -> T:
        return items[self.value - 1]


class Shuffle(Struct, frozen=True, tag="shuffle", tag_field="draw"):
    """A fair order: place i takes the item that was at `order[i]`."""

    counter: int
    order: tuple[int, ...]

    def of(self, items: Sequence[T]) -> list[T]:
        if len(items) != len(self.order):
            raise ValueError(f"a shuffle of {len(self.order)} cannot order {len(items)} items")
        return [items[place] for place in self.order]


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


class Chance:
    """A game's dice. Each Roll or Shuffle must go, whole, into an event: the audit reports any that is missing."""

    def __init__(self, seed: str, nonces: Sequence[str], counter: int = 0) -> None:
        self._key = seed.encode()
        self._nonces = "".join(f"{len(nonce.encode())}:{nonce}," for nonce in nonces).encode()
        self.counter = counter

    def roll(self, sides: int = 6) -> Roll:
        if sides < 1:
            raise ValueError("a die needs a side")
        counter = self._next_counter()
        return Roll(counter, sides, _below(sides, self._words(counter)) + 1)

    def rolls(self, dice: int, sides: int = 6) -> tuple[Roll, ...]:
        return tuple(self.roll(sides) for _ in range(dice))

    def shuffle(self, size: int) -> Shuffle:
        counter = self._next_counter()
        words, order = self._words(counter), list(range(size))
        for last in range(size - 1, 0, -1):
            other = _below(last + 1, words)
            order[last], order[other] = order[other], order[last]
        return Shuffle(counter, tuple(order))

    def _next_counter(self) -> int:
        self.counter += 1
        return self.counter - 1

    def _words(self, counter: int) -> Iterator[int]:
        for block in count():
            digest = hmac.digest(self._key, self._nonces + f"{counter}:{block}".encode(), "sha256")
            for start in range(0, len(digest), 4):
                yield int.from_bytes(digest[start : start + 4])


def _below(bound: int, words: Iterator[int]) -> int:
    # Words past the last whole multiple of the bound would favour low values.
    limit = WORD - WORD % bound
    return next(word for word in words if word < limit) % bound
