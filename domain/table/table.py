"""The table aggregate: the only thing that adds events to a game."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from datetime import datetime
from functools import cache
from typing import Any

from msgspec import Raw, Struct

from domain.kernel import Chance, Command, Event, Invalid, Refusal, RuleBug, Seat, Setup, Window, codec
from domain.kernel.notes import notes_in
from domain.kernel.ruleset import AnyRuleset, events_in
from domain.table import events
from domain.table.commands import Decline, Join, Resign, Say
from domain.table.routing import Aim, route
from domain.table.state import Clock, Invitee, Record, TableState

TABLE_EVENTS = frozenset(events_in([events]))


@cache
def event_types(ruleset: AnyRuleset) -> dict[str, type[Event]]:
    types: dict[str, type[Event]] = {}
    for event in (*TABLE_EVENTS, *ruleset.events):
        if types.setdefault(event.wire_name, event) is not event:
            raise TypeError(f"two events are named {event.wire_name}")
    return types


class Snapshot(Struct):
    table: TableState
    game: Raw


class Table:
    """One game in memory. After any exception but a `Refusal` it must be thrown away."""

    def __init__(self, ruleset: AnyRuleset, state: TableState | None = None, game: Any = None) -> None:
        self.ruleset = ruleset
        self.state = state or TableState()
        self.game = game
        self.fresh: list[Record] = []
        """The records added since it was loaded."""

    @classmethod
    def create(
        cls,
        ruleset: AnyRuleset,
        options: Struct,
        seats: Sequence[Invitee],
        seed: str,
        now: datetime,
        clock: Clock | None = None,
        pack: Struct | None = None,
    ) -> "Table":
        pack = pack or ruleset.house_pack
        counts = ruleset.player_counts(options)
        if len(seats) not in counts:
            raise Invalid("wrong_player_count", players=len(seats), allowed=list(counts))
        players = [seat.player for seat in seats if seat.player]
        if len(set(players)) < len(players):
            raise Invalid("seated_twice")
        ruleset.check_setup(Setup(len(seats), options, pack))
        table = cls(ruleset)
        stored = Raw(codec.encode(options)), Raw(codec.encode(pack))
        table._run([events.GameCreated(ruleset.id, *stored, tuple(seats), clock or Clock(), seed)], None, now)
        table._start_if_full(now)
        return table

    @classmethod
    def replay(cls, ruleset: AnyRuleset, records: Iterable[Record]) -> "Table":
        table = cls(ruleset)
        for record in records:
            table.apply(record)
        return table

    @classmethod
    def restore(cls, ruleset: AnyRuleset, snapshot: bytes) -> "Table":
        stored = codec.decode(snapshot, Snapshot)
        return cls(ruleset, stored.table, codec.decode(stored.game, ruleset.state_type))

    def snapshot(self) -> bytes:
        return codec.encode(Snapshot(self.state, Raw(codec.encode(self.game))))

    def apply(self, record: Record) -> None:
        event, state = record.event, self.state
        state.version, state.draws = record.seq, record.draws
        if type(event) not in TABLE_EVENTS:
            event.apply(self.game)
            return
        event.apply(state)
        if isinstance(event, events.GameCreated):
            options = codec.decode(event.options, self.ruleset.options_type)
            pack = codec.decode(event.pack, self.ruleset.pack_type)
            self.game = self.ruleset.blank(Setup(len(event.seats), options, pack))
        state.tell(self.game)

    def windows(self) -> dict[int, Window]:
        """The open windows by id, as the ruleset describes them."""
        if not self.state.windows:
            return {}
        described = {window.key: window for window in self.ruleset.windows(self.game)}
        return {id: described[held.key] for id, held in self.state.windows.items() if held.key in described}

    def sit(self, player: str, now: datetime, nonce: str = "") -> Seat:
        """Seat a player where they were invited, or else in the first open seat."""
        seat = self.state.seat_of(player)
        if seat and self.state.chair(seat).joined:
            raise Refusal("already_joined")
        if self.state.ended:
            raise Refusal("game_over")
        seat = seat or next((c.seat for c in self.state.chairs if not c.joined and c.player is None), None)
        if seat is None:
            raise Refusal("game_full")
        self._run([events.SeatTaken(seat, player, nonce)], seat, now)
        self._start_if_full(now)
        return seat

    def play(self, seat: Seat, command: Command, now: datetime, aim: Aim | None = None) -> None:
        """Decide a seat's command and apply what follows. A `Refusal` has changed nothing."""
        for place, note in enumerate(notes_in(command)):
            note.id = f"{self.state.version + 1}.{place}"
        chair = self.state.chair(seat)
        if isinstance(command, Say):
            if self.state.status in ("playing", "paused"):
                self.ruleset.check_chat(self.game, seat, command.text.text)
            self._run([events.Said(seat, command.text)], seat, now)
        elif self.state.ended:
            raise Refusal("game_over")
        elif isinstance(command, Join):
            self.sit(chair.player or "", now, command.nonce)
        elif self.state.status == "waiting":
            if not isinstance(command, Decline):
                raise Refusal("not_started")
            self._run([events.SeatDeclined(seat)], seat, now)
        elif isinstance(command, Decline):
            raise Refusal("already_started")
        elif chair.resigned:
            raise Refusal("you_resigned")
        elif isinstance(command, Resign):
            with self._deciding(now) as chance:
                self._run([events.SeatResigned(seat)], seat, now)
                self._run(self.ruleset.resign(self.game, seat, chance), seat, now, chance)
        else:
            window = route(self, seat, command, aim or Aim(), now)
            rule = self.ruleset.rules[type(command)]
            with self._deciding(now) as chance:
                extra = (window,) if rule.wants_window else ()
                self._run(rule.decide(self.game, seat, command, chance, *extra), seat, now, chance)

    def expire(self, cutoff: datetime, now: datetime) -> None:
        """Declare silent every awaited seat whose deadline is before the cutoff, earliest first."""
        while due := [entry for entry in self.deadlines() if entry[0] < min(cutoff, now)]:
            _, id, seat = due[0]
            window = self.windows().get(id)
            with self._deciding(now) as chance:
                # A mended rule may no longer ask this question. Settling the windows is then enough.
                if window and seat in window.awaiting:
                    self._run([events.TimeRanOut(id, seat)], seat, now)
                    self._run(self.ruleset.silence(self.game, window, seat, chance), seat, now, chance)
            if due[0] in self.deadlines():
                raise RuleBug(f"window {id} still awaits seat {seat} after its silence")

    def deadlines(self) -> list[tuple[datetime, int, Seat]]:
        """Each awaited seat's deadline and window, soonest first."""
        return sorted((w.deadlines[seat], w.id, seat) for w in self.state.windows.values() for seat in w.awaiting)

    def cut_short(self, now: datetime) -> None:
        """End the game, ranked as it stands."""
        if self.state.status == "waiting" or self.state.ended:
            raise Refusal("game_over" if self.state.ended else "not_started")
        self._run([events.GameEnded(self.ruleset.standing(self.game), self.state.seed, True)], None, now)

    def settle(self, now: datetime) -> None:
        """Bring the table's windows into line with the ruleset's, and end a game that is over."""
        self._run(self._settling(now), None, now)

    def chance(self) -> Chance:
        return Chance(self.state.seed, self.state.nonces, self.state.draws)

    def _start_if_full(self, now: datetime) -> None:
        if self.state.status == "waiting" and all(chair.joined for chair in self.state.chairs):
            with self._deciding(now) as chance:
                self._run([events.GameStarted()], None, now)
                self._run(self.ruleset.start(self.game, chance), None, now, chance)

    @contextmanager
    def _deciding(self, now: datetime) -> Iterator[Chance]:
        chance, version = self.chance(), self.state.version
        try:
            yield chance
        except Refusal as refusal:
            if self.state.version != version or chance.counter != self.state.draws:
                raise RuleBug(f"the refusal {refusal.code} came after a yield or a draw") from refusal
            raise
        if chance.counter != self.state.draws:
            raise RuleBug("a draw was made after the last event")
        self.settle(now)

    def _run(self, happened: Iterable[Event], seat: Seat | None, now: datetime, chance: Chance | None = None) -> None:
        for event in happened:
            record = Record(self.state.version + 1, now, seat, event, chance.counter if chance else self.state.draws)
            self.apply(record)
            self.fresh.append(record)

    def _settling(self, now: datetime) -> Iterator[Event]:
        state = self.state
        over = self.ruleset.is_over(self.game)
        wanted = {} if over else {window.key: window for window in self.ruleset.windows(self.game)}
        if not over and not any(window.awaiting for window in wanted.values()):
            raise RuleBug("the game is not over, yet it awaits nobody")
        for held in list(state.windows.values()):
            window = wanted.pop(held.key, None)
            if window is None:
                yield events.WindowClosed(held.id)
            elif window.awaiting != held.awaiting:
                due = now + state.clock.allowance(held.kind)
                added = {seat: due for seat in window.awaiting if seat not in held.awaiting}
                yield events.AwaitingChanged(held.id, window.awaiting, added)
        for window in wanted.values():
            deadlines = dict.fromkeys(window.awaiting, now + state.clock.allowance(window.kind))
            yield events.WindowOpened(state.version + 1, window.key, window.kind, window.about, deadlines)
        if over:
            yield events.GameEnded(self.ruleset.standing(self.game), state.seed)
