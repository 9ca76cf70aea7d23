"""The way that a creature takes, given where its player wants it."""

from cmath import rect
from collections.abc import Iterator, Sequence
from math import dist, tau

from domain.games.clay_arena.arena import MACE_TREE, REACH, Arena, Creature, Piece
from domain.games.clay_arena.geometry import (
    Disc,
    Spot,
    clamped,
    distance_to_line,
    free_spot,
    gap,
    heading,
    is_free,
    plane,
    rounded,
)
from domain.games.clay_arena.paths import Path, cut_at_length, cut_on_entering, shortest_path

STAND_OFF = REACH // 2
"""How far short of its target a creature stops."""
DIRECTIONS = 16
SPOTS_TRIED = 5


def _shunned(arena: Arena, *ends: Disc) -> list[Disc]:
    """The mace tree's reach, as one more obstacle, unless an end of the way lies in it."""
    tree = arena.things.get(MACE_TREE)
    if tree is None or any(gap(end, tree.disc) <= REACH for end in ends):
        return []
    return [tree.disc.grown(REACH + 2)]


def _way(arena: Arena, creature: Creature, start: Spot, goal: Spot) -> Path | None:
    mover, solids = Disc(start, creature.radius), arena.solids(but=creature)
    shunned = _shunned(arena, mover, Disc(goal, creature.radius))
    return (shortest_path(mover, goal, solids + shunned) if shunned else None) or shortest_path(mover, goal, solids)


def in_plain_sight(arena: Arena, creature: Creature, spot: Spot) -> bool:
    """Whether it could go there in a straight line, clear of the mace tree too."""
    here, there = plane(creature.at), plane(spot)
    return clamped(spot, creature.radius) == spot and all(
        distance_to_line(plane(at), here, there) > radius + creature.radius + 1
        for at, radius in arena.solids(but=creature) + _shunned(arena, creature.disc)
    )


def through(arena: Arena, creature: Creature, spots: Sequence[Spot]) -> Path | None:
    path = [plane(creature.at)]
    for spot in spots:
        leg = _way(arena, creature, rounded(path[-1]), arena.landing(creature, spot))
        if leg is None:
            return None
        path += leg[1:]
    return path


def walked(arena: Arena, creature: Creature, wanted: Path) -> tuple[Spot, ...]:
    """As much of the way as its movement allows."""
    *way, end = map(rounded, cut_at_length(wanted, arena.movement(creature)))
    return *way, arena.landing(creature, end)


def toward(arena: Arena, creature: Creature, target: Piece) -> Path:
    """If the target is walled in, straight at it for as far as the way is clear."""
    if creature.gap_to(target) <= STAND_OFF:
        return [plane(creature.at)]
    solids = arena.solids(but=creature)
    beside = rounded(plane(target.at) + heading(target.at, creature.at) * (target.radius + creature.radius + 2))
    wanted = Disc(beside, creature.radius)
    safe = free_spot(wanted, solids + _shunned(arena, creature.disc))
    in_reach = safe and target.id != MACE_TREE and gap(Disc(safe, creature.radius), target.disc) <= REACH
    goal = safe if safe and in_reach else arena.landing(creature, beside)
    ways = (_way(arena, creature, creature.at, spot) for spot in _approaches(creature, target, goal, solids))
    path = next(filter(None, ways), None) or _straight(creature, clamped(*wanted), solids)
    return cut_on_entering(path, target.disc.grown(creature.radius + STAND_OFF))


def _approaches(creature: Creature, target: Piece, goal: Spot, solids: Sequence[Disc]) -> Iterator[Spot]:
    """The goal, and in case it is out of reach or shut in, free spots from which the target is just in reach."""
    near_enough = gap(Disc(goal, creature.radius), target.disc) <= REACH
    if near_enough:
        yield goal
    out = heading(target.at, creature.at) * (target.radius + creature.radius + REACH - 2)
    ring = [rounded(plane(target.at) + out * rect(1, tau * n / DIRECTIONS)) for n in range(DIRECTIONS)]
    free = [spot for spot in ring if is_free(Disc(spot, creature.radius), solids)]
    yield from sorted(free, key=lambda spot: dist(spot, creature.at))[:SPOTS_TRIED]
    if not near_enough:
        yield goal


def _straight(creature: Creature, goal: Spot, solids: Sequence[Disc]) -> Path:
    """For as far as the way is clear."""
    path, way = [plane(creature.at), plane(goal)], heading(creature.at, goal)
    for solid in solids:
        if ((plane(solid.at) - path[0]) / way).real > 0:
            path = cut_on_entering(path, solid.grown(creature.radius + 1))
    return path


def away(arena: Arena, creature: Creature, threat: Piece, length: int) -> Path:
    """Of the spots that it could reach in open country, it makes for those farthest from the threat."""
    here, feared = plane(creature.at), plane(threat.at)
    back = heading(threat.at, creature.at) * length
    spots = [clamped(rounded(here + back * rect(1, tau * n / DIRECTIONS)), creature.radius) for n in range(DIRECTIONS)]

    def merit(spot: Spot) -> tuple[bool, float]:
        tree = arena.things.get(MACE_TREE)
        return not tree or gap(Disc(spot, creature.radius), tree.disc) > REACH, abs(plane(spot) - feared)

    best = [here]
    for spot in sorted(dict.fromkeys(spots), key=merit, reverse=True)[:SPOTS_TRIED]:
        if merit(spot) <= merit(rounded(best[-1])):
            break
        way = through(arena, creature, [spot]) or _straight(creature, spot, arena.solids(but=creature))
        path = cut_at_length(way, length)
        best = max(best, path, key=lambda path: merit(rounded(path[-1])))
    return best
