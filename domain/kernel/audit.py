"""Checks a game's draws against its seed, without running any rules."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

import msgspec

from domain.kernel.chance import WORD, Chance, Roll, Shuffle

MOST_MISSING = 100


def draws_in(value: object) -> Iterator[Roll | Shuffle]:
    """The draws anywhere inside decoded JSON."""
    if isinstance(value, dict):
        if value.get("draw") == "roll":
            yield msgspec.convert(value, Roll)
        elif value.get("draw") == "shuffle":
            yield msgspec.convert(value, Shuffle)
        else:
            yield from draws_in(list(value.values()))
    elif isinstance(value, list | tuple):
        for item in value:
            yield from draws_in(item)


def audit(seed: str, nonces: Sequence[str], events: Iterable[tuple[int, int, object]]) -> list[str]:
    """Every fault among a game's draws, given each event's seq, the count of draws made by then, and its JSON."""
    faults: list[str] = []
    found: dict[int, Roll | Shuffle] = {}
    total = 0
    for seq, total, payload in events:
        for draw in draws_in(payload):
            if fault := _fault_in(draw, Chance(seed, nonces, draw.counter)):
                faults.append(f"event {seq}: {fault}")
            elif not 0 <= draw.counter < total:
                faults.append(f"event {seq}: draw {draw.counter} had not been made")
            elif found.get(draw.counter, draw) != draw:
                faults.append(f"event {seq}: draw {draw.counter} stands for two different draws")
            found.setdefault(draw.counter, draw)
    total = max(total, max(found, default=-1) + 1)
    missing = (counter for counter in range(total) if counter not in found)
    return faults + [f"draw {counter} is in no event" for counter in islice(missing, MOST_MISSING)]


def _fault_in(draw: Roll | Shuffle, chance: Chance) -> str | None:
    if isinstance(draw, Shuffle):
        wrong = draw != chance.shuffle(len(draw.order))
        return f"shuffle {draw.counter} is not the order that the seed gives" if wrong else None
    if not 1 <= draw.sides <= WORD:
        return f"roll {draw.counter} is of a die with {draw.sides} sides"
    due = chance.roll(draw.sides).value
    return f"roll {draw.counter} shows {draw.value}, but the seed gives {due}" if draw.value != due else None
