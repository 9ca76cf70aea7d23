"""Entering the board, and moving on it alone or as a pair."""

from domain.games.fantastate.board import PLACES, RING, reach, steps_from
from domain.games.fantastate.guards import free_hero, has_moved, steps_left
from domain.games.fantastate.items import is_usable, usable_item, use
from domain.games.fantastate.pieces import GREEN, Hero, Place
from domain.games.fantastate.state import State
from domain.kernel import Chance, Command, Events, Public, Refusal, Seat, rule


class Start(Command, usage="start <tile> | start on <tile> | start at <tile>", fr="départ <tile> | départ en <tile>"):
    """Put your pawn on a tile of the outer ring."""

    tile: Place


class Move(Command, usage="move <tile> | move to <tile>", fr="aller <tile> | aller en <tile> | aller à <tile>"):
    """Move your pawn."""

    tile: Place


class Stay(Command, usage="stay", fr="rester"):
    """Stay where you are. Using your tile without moving says as much."""


class Ride(Command, usage="ride", fr="rouler"):
    """Add your vehicle's steps to a group move."""


class PawnPlaced(Public):
    seat: Seat
    place: str

    def apply(self, state: State) -> None:
        state.hero(self.seat).place = self.place


class PawnMoved(Public):
    seat: Seat
    place: str
    tile: str
    last_step: bool = True

    def apply(self, state: State) -> None:
        state.hero(self.seat).place = self.place
        state.now.moved = self.last_step
        state.now.steps += state.options.group_move and len(state.crew(state.hero(self.seat))) > 1


class PawnStayed(Public):
    seat: Seat
    place: str

    def apply(self, state: State) -> None:
        state.now.moved = True


class VehicleBoarded(Public):
    seat: Seat
    steps: int

    def apply(self, state: State) -> None:
        state.now.ride = self.steps


def jumpable(state: State) -> set[str]:
    squares = state.board.items() if state.mode.lively else ()
    return {place for place, square in squares if square.cleared or square.tile.kind in GREEN or square.captured}


def destinations(state: State, seat: Seat) -> dict[str, int]:
    """Where the seat's move may end, with the steps that it takes."""
    hero = state.hero(seat)
    here, vehicle = hero.place or "", hero.items.get("vehicle")
    if steps_left(state):
        return dict.fromkeys(steps_from(here, jumpable(state)), 1)
    extra = vehicle.value if vehicle and is_usable(state, vehicle) else 0
    found = reach(here, jumpable(state), state.trait(hero, "speed") + extra)
    return {place: steps for place, steps in found.items() if steps}


def free_to_move(state: State, seat: Seat) -> Hero:
    hero = free_hero(state, seat)
    if has_moved(state) or state.now.used:
        raise Refusal("already_moved")
    return hero


@rule("turn", undoable=True)
def start(state: State, seat: Seat, command: Start, chance: Chance) -> Events:
    if state.hero(seat).place:
        raise Refusal("already_on_board", place=state.hero(seat).place)
    if command.tile not in RING:
        raise Refusal("not_on_ring", place=command.tile)
    yield PawnPlaced(seat, command.tile)


@rule("turn", undoable=True)
def move(state: State, seat: Seat, command: Move, chance: Chance) -> Events:
    hero, place = free_to_move(state, seat), command.tile
    if place not in PLACES:
        raise Refusal("no_such_tile", place=place)
    if place == hero.place:
        yield from stay(state, seat, Stay(), chance)
        return
    within, left = destinations(state, seat), steps_left(state)
    if place not in within:
        raise Refusal("out_of_reach", place=place, places=sorted(within))
    needs_vehicle = within[place] > state.trait(hero, "speed")
    square = state.board[place]
    yield PawnMoved(seat, place, "forest" if square.kind == "forest" else square.tile.label, left <= 1)
    if needs_vehicle:
        yield from use(state, seat, "vehicle")


@rule("turn", undoable=True)
def stay(state: State, seat: Seat, _: Stay, chance: Chance) -> Events:
    hero = free_to_move(state, seat)
    if steps_left(state):
        raise Refusal("steps_left", steps=steps_left(state))
    yield PawnStayed(seat, hero.place or "")


@rule("turn", undoable=True)
def ride(state: State, seat: Seat, _: Ride, chance: Chance) -> Events:
    hero = free_hero(state, seat)
    if not steps_left(state) or state.now.steps or state.now.ride:
        raise Refusal("cannot_ride")
    yield VehicleBoarded(seat, usable_item(state, hero, "vehicle").value)
    yield from use(state, seat, "vehicle")
