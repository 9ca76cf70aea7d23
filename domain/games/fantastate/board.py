"""The geometry of the board."""

from collections.abc import Container, Iterator
from functools import partial

from domain.games.fantastate.pack import SIDE

COLUMNS = "ABCDEFG"
PLACES = tuple(f"{column}{row}" for row in range(1, SIDE + 1) for column in COLUMNS)
AT = {place: (index % SIDE, index // SIDE) for index, place in enumerate(PLACES)}
RING = tuple(place for place, spot in AT.items() if {0, SIDE - 1} & set(spot))


def _ray(place: str, across: int, down: int) -> tuple[str, ...]:
    x, y = AT[place]
    spots = ((x + across * n, y + down * n) for n in range(1, SIDE))
    return tuple(PLACES[y * SIDE + x] for x, y in spots if 0 <= x < SIDE and 0 <= y < SIDE)


RAYS = {place: [_ray(place, *way) for way in ((0, -1), (-1, 0), (1, 0), (0, 1))] for place in PLACES}


def distance(one: str, other: str) -> int:
    return abs(AT[one][0] - AT[other][0]) + abs(AT[one][1] - AT[other][1])


NEAREST_FIRST = {place: sorted(PLACES, key=partial(distance, place)) for place in PLACES}


def steps_from(place: str, jumpable: Container[str]) -> Iterator[str]:
    """Where one step can end: next door, or in a straight line past any tiles that can be jumped."""
    for ray in RAYS[place]:
        for landing in ray:
            yield landing
            if landing not in jumpable:
                break


def reach(place: str, jumpable: Container[str], most: int) -> dict[str, int]:
    """The fewest steps to each place that is at most so many away, this one included."""
    found, edge = {place: 0}, [place]
    for steps in range(1, most + 1):
        starts, edge = edge, []
        for start in starts:
            for to in steps_from(start, jumpable):
                if to not in found:
                    found[to] = steps
                    edge.append(to)
        if not edge:
            break
    return found
