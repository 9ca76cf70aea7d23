"""Moving, and standing up."""

from domain.games.clay_arena import routes, trophy
from domain.games.clay_arena.arena import Arena, Creature, Piece
from domain.games.clay_arena.blows import pass_the_mace
from domain.games.clay_arena.geometry import Spot, spot_of
from domain.games.clay_arena.paths import Path, length_of
from domain.games.clay_arena.state import State
from domain.games.clay_arena.turns import carry_on
from domain.games.clay_arena.words import Own, Target, find, first_able
from domain.kernel import Chance, Command, Events, Point, Public, Refusal, Seat, rule

MOST_WAYPOINTS = 6


class Move(
    Command,
    usage="move [to] <point> [via <waypoints>] [with <creature>] | go [to] <point> [with <creature>]",
    fr="aller [en] [à] <point> [par <waypoints>] [avec <creature>]",
):
    """Go to a point by the shortest path, or as far along it as your speed allows."""

    point: Point
    waypoints: tuple[Point, ...] = ()
    creature: Own | None = None


class MoveToward(
    Command,
    usage="move toward <target> [with <creature>] | move towards <target> [with <creature>]"
    " | move [to] <target> [with <creature>] | go [to] [toward] [towards] <target> [with <creature>]",
    fr="aller vers <target> [avec <creature>] | aller [à] [sur] <target> [avec <creature>]"
    " | avancer vers <target> [avec <creature>]",
):
    """Go up to something, or as near as your speed allows."""

    target: Target
    creature: Own | None = None


class MoveAway(
    Command,
    usage="move away from <target> [with <creature>] | move away <target> [with <creature>]"
    " | flee [from] <target> [with <creature>]",
    fr="fuir <target> [avec <creature>] | aller loin de <target> [avec <creature>]"
    " | s'éloigner [de] <target> [avec <creature>]",
):
    """Get as far from something as you can."""

    target: Target
    creature: Own | None = None


class Stand(
    Command,
    usage="stand [up] [with <creature>]",
    fr="debout [avec <creature>] | relever [avec <creature>] | se relever [avec <creature>]",
):
    """Get back on your feet, for one point of movement."""

    creature: Own | None = None


class Moved(Public):
    creature: str
    path: tuple[Spot, ...]
    length: int
    fell_short: bool

    def apply(self, state: State) -> None:
        creature = state.arena.creatures[self.creature]
        creature.at, creature.moved = self.path[-1], True


class StoodUp(Public):
    creature: str

    def apply(self, state: State) -> None:
        creature = state.arena.creatures[self.creature]
        creature.toppled, creature.stood_up = False, True


def _check_unmoved(creature: Creature) -> None:
    if creature.stuck:
        raise Refusal("stuck", label=creature.id)
    if creature.moved:
        raise Refusal("already_moved", label=creature.id)


def _mover(arena: Arena, seat: Seat, label: str | None) -> Creature:
    def check(creature: Creature) -> None:
        _check_unmoved(creature)
        if not arena.movement(creature):
            raise Refusal("already_moved", label=creature.id)

    return first_able(arena, seat, label, check)[0]


def _other(arena: Arena, target: Target, creature: Creature) -> Piece:
    if (piece := find(arena, target, creature)) is creature:
        raise Refusal("that_is_you", label=creature.id)
    return piece


@rule("turn", undoable=True)
def move(state: State, seat: Seat, command: Move, chance: Chance) -> Events:
    creature = _mover(state.arena, seat, command.creature)
    if len(command.waypoints) > MOST_WAYPOINTS:
        raise Refusal("too_many_waypoints", most=MOST_WAYPOINTS)
    path = routes.through(state.arena, creature, [spot_of(point) for point in (*command.waypoints, command.point)])
    if path is None:
        raise Refusal("no_way_there", label=creature.id)
    yield from _walk(state, creature, path, chance)


@rule("turn", undoable=True)
def move_toward(state: State, seat: Seat, command: MoveToward, chance: Chance) -> Events:
    arena, creature = state.arena, _mover(state.arena, seat, command.creature)
    yield from _walk(state, creature, routes.toward(arena, creature, _other(arena, command.target, creature)), chance)


@rule("turn", undoable=True)
def move_away(state: State, seat: Seat, command: MoveAway, chance: Chance) -> Events:
    arena, creature = state.arena, _mover(state.arena, seat, command.creature)
    path = routes.away(arena, creature, _other(arena, command.target, creature), arena.movement(creature))
    yield from _walk(state, creature, path, chance)


def _walk(state: State, creature: Creature, wanted: Path, chance: Chance) -> Events:
    arena, allowed, length = state.arena, state.arena.movement(creature), round(length_of(wanted))
    path = routes.walked(arena, creature, wanted)
    yield Moved(creature.id, path, min(length, allowed), length > allowed)
    yield from pass_the_mace(arena, creature, path, chance)
    yield from trophy.pick_up(arena, creature, path)
    yield from carry_on(state, chance)


@rule("turn", undoable=True)
def stand(state: State, seat: Seat, command: Stand, chance: Chance) -> Events:
    def check(creature: Creature) -> None:
        if not creature.toppled:
            raise Refusal("not_toppled", label=creature.id)
        _check_unmoved(creature)

    yield StoodUp(first_able(state.arena, seat, command.creature, check)[0].id)
    yield from carry_on(state, chance)
