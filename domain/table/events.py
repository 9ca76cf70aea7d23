"""What happens at any table. These apply to the table's state, and a ruleset's events to the game's."""

from datetime import datetime

from msgspec import Raw

from domain.kernel import Event, Note, Public, Result, Seat, Viewer
from domain.kernel.chance import seed_hash
from domain.table.state import Chair, Clock, Invitee, OpenWindow, TableState


class GameCreated(Event):
    ruleset: str
    options: Raw
    pack: Raw
    seats: tuple[Invitee, ...]
    clock: Clock
    seed: str

    def apply(self, state: TableState) -> None:
        state.chairs = [Chair(seat, who.player, who.bot, who.bot) for seat, who in enumerate(self.seats, 1)]
        state.clock, state.seed = self.clock, self.seed

    def seen_by(self, viewer: Viewer) -> Event:
        return GameAnnounced(self.ruleset, len(self.seats), seed_hash(self.seed))


class GameAnnounced(Public):
    ruleset: str
    players: int
    seed_hash: str


class SeatTaken(Public):
    seat: Seat
    player: str
    nonce: str

    def apply(self, state: TableState) -> None:
        chair = state.chair(self.seat)
        chair.player, chair.nonce, chair.joined = self.player, self.nonce, True


class SeatDeclined(Public):
    seat: Seat

    def apply(self, state: TableState) -> None:
        chair = state.chair(self.seat)
        chair.player, chair.nonce, chair.joined = None, "", False


class GameStarted(Public):
    def apply(self, state: TableState) -> None:
        state.status, state.started = "playing", True


class WindowOpened(Public):
    window: int
    key: str
    kind: str
    about: Seat | None
    deadlines: dict[Seat, datetime]

    def apply(self, state: TableState) -> None:
        opened = OpenWindow(self.window, self.key, self.kind, dict(self.deadlines), tuple(self.deadlines))
        state.windows[self.window] = opened


class AwaitingChanged(Public):
    window: int
    awaiting: tuple[Seat, ...]
    deadlines: dict[Seat, datetime]
    """Of the seats that it did not await just before."""

    def apply(self, state: TableState) -> None:
        window = state.windows[self.window]
        window.awaiting = self.awaiting
        window.deadlines.update(self.deadlines)


class WindowClosed(Public):
    window: int

    def apply(self, state: TableState) -> None:
        del state.windows[self.window]


class TimeRanOut(Public):
    window: int
    seat: Seat


class Said(Public):
    seat: Seat
    text: Note


class SeatResigned(Public):
    seat: Seat

    def apply(self, state: TableState) -> None:
        state.chair(self.seat).resigned = True


class GameEnded(Public):
    result: Result
    seed: str
    cut_short: bool = False

    def apply(self, state: TableState) -> None:
        state.status, state.result, state.windows = "finished", self.result, {}


class GameAbandoned(Public):
    seed: str

    def apply(self, state: TableState) -> None:
        state.status, state.windows = "abandoned", {}
