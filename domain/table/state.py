"""What the table knows, whatever the game."""

from datetime import datetime, timedelta
from typing import Literal

from msgspec import Struct, field

from domain.kernel import Event, GameState, Result, Seat

Status = Literal["waiting", "playing", "paused", "finished", "abandoned"]


class Clock(Struct, frozen=True, kw_only=True):
    turn: timedelta = timedelta(days=2)
    guess: timedelta = timedelta(days=3)

    def allowance(self, kind: str) -> timedelta:
        return self.guess if kind == "guess" else self.turn


class Invitee(Struct, frozen=True):
    """Who a seat is for when the game is made: a player, a bot, or with neither, anyone."""

    player: str | None = None
    bot: bool = False


class Chair(Struct):
    seat: Seat
    player: str | None
    bot: bool
    joined: bool
    nonce: str = ""
    resigned: bool = False


class OpenWindow(Struct):
    id: int
    key: str
    kind: str
    deadlines: dict[Seat, datetime]
    """For every seat that it awaits or has awaited: an answer can be changed until then."""
    awaiting: tuple[Seat, ...]


class TableState(Struct, kw_only=True):
    version: int = 0
    status: Status = "waiting"
    started: bool = False
    chairs: list[Chair] = []
    clock: Clock = field(default_factory=Clock)
    seed: str = ""
    draws: int = 0
    windows: dict[int, OpenWindow] = {}
    result: Result | None = None

    def chair(self, seat: Seat) -> Chair:
        return self.chairs[seat - 1]

    def seat_of(self, player: str | None) -> Seat | None:
        return next((chair.seat for chair in self.chairs if player and chair.player == player), None)

    @property
    def nonces(self) -> list[str]:
        return [chair.nonce for chair in self.chairs]

    @property
    def ended(self) -> bool:
        return self.status in ("finished", "abandoned")

    def tell(self, game: GameState) -> None:
        """Bring the fields that the table keeps in a ruleset's state up to date."""
        game.bots = tuple(chair.seat for chair in self.chairs if chair.bot)
        game.resigned = tuple(chair.seat for chair in self.chairs if chair.resigned)


class Record(Struct, frozen=True):
    """An event in its place in a game's stream."""

    seq: int
    at: datetime
    seat: Seat | None
    """Whose command or silence led to it."""
    event: Event
    draws: int
    """How many draws the game had made by then."""
