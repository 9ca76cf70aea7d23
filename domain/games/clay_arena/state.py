"""A game's state: the public arena, and the secrets round it."""

from typing import Literal

from msgspec import Struct

from domain.games.clay_arena.arena import Arena, Shape
from domain.games.clay_arena.geometry import Spot
from domain.games.clay_arena.pack import Options
from domain.kernel import GameState, Note, Seat

Phase = Literal["exchange", "trade", "accept", "sculpt", "turn", "over"]
SETUP: tuple[Phase, ...] = ("exchange", "trade", "accept", "sculpt")


class Bid(Struct, frozen=True):
    """A card offered face down for one that is shown."""

    seat: Seat
    to: Seat
    wanted: str
    card: str | None
    """None for a viewer who may not see it."""


class Design(Struct, frozen=True, kw_only=True):
    """A creature on its sculptor's bench."""

    id: str
    seat: Seat
    cards: tuple[str, ...]
    shape: Shape
    body: int
    legs: tuple[int, ...]
    parts: tuple[tuple[str, int], ...]
    place: Spot
    name: Note | None = None


class State(GameState, kw_only=True):
    players: int
    options: Options
    arena: Arena
    phase: Phase = "exchange"
    awaited: tuple[Seat, ...] = ()
    """Who has not finished this step of the set-up."""
    deck: list[str] = []
    hands: dict[Seat, list[str]] = {}
    exchanged: tuple[Seat, ...] = ()
    shown: dict[Seat, tuple[str, ...]] = {}
    """The cards up for trade, and later each seat's construction cards."""
    bids: list[Bid] = []
    designs: dict[str, Design] = {}
    powers: dict[str, list[str]] = {}
    """Each creature's hidden powers."""

    @property
    def seats(self) -> list[Seat]:
        return [seat for seat in range(1, self.players + 1) if seat not in self.resigned]

    @property
    def sides_left(self) -> list[int]:
        arena = self.arena
        seats = {creature.seat for creature in arena.living} if arena.turn else set(self.seats)
        return [place for place, side in enumerate(arena.sides) if not seats.isdisjoint(side)]

    def bench(self, seat: Seat | None) -> list[Design]:
        return [design for design in self.designs.values() if design.seat == seat]
