"""Checks a game's draws against its seed, without running any rules."""

from collections.abc import Iterable, Iterator, Sequence

import msgspec

from domain.kernel.chance import Chance, Roll, Shuffle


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


def audit(seed: str, nonces: Sequence[str], events: Iterable[tuple[int, object]], total: int) -> list[str]:
    """Every fault among the `total` draws of a game, given each event's seq and JSON."""
    faults, found = [], set()
    for seq, payload in events:
        for draw in draws_in(payload):
            found.add(draw.counter)
            chance = Chance(seed, nonces, draw.counter)
            if isinstance(draw, Shuffle):
                if draw != chance.shuffle(len(draw.order)):
                    faults.append(f"event {seq}: shuffle {draw.counter} is not the order that the seed gives")
            elif draw.value != (due := chance.roll(draw.sides).value):
                faults.append(f"event {seq}: roll {draw.counter} shows {draw.value}, but the seed gives {due}")
    faults += [f"draw {counter} is in no event" for counter in range(total) if counter not in found]
    faults += [f"draw {counter} was never made" for counter in sorted(found) if not 0 <= counter < total]
    return faults
