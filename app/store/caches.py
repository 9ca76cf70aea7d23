"""What is kept beside a game's log to be found quickly. All of it can be made again from the log."""

import hashlib
from collections.abc import Sequence
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

import domain
from app.store.schema import commands, deadlines, games, seats
from domain.table.state import Record, TableState
from domain.table.table import Table
from domain.table.timing import alarm

UPDATE_GAME = games.update().where(games.c.id == bindparam("game"))
CLEAR = {table: table.delete().where(table.c.game_id == bindparam("game")) for table in (seats, deadlines)}
FILL = {table: table.insert() for table in (seats, deadlines)}


class SeatRow(NamedTuple):
    seat: int
    player_id: str | None
    open: bool


class DeadlineRow(NamedTuple):
    window_id: int
    seat: int
    player_id: str | None
    kind: str
    deadline: datetime
    look_at: datetime | None


class Lists(NamedTuple):
    seats: list[SeatRow]
    deadlines: list[DeadlineRow]


@cache
def code_version() -> str:
    """Changes with any change to the rules' code, so that a snapshot is only read by the code that wrote it."""
    digest = hashlib.sha256()
    for file in sorted(Path(domain.__file__).parent.rglob("*.py")):
        digest.update(file.read_bytes())
    return digest.hexdigest()[:16]


def lists_of(state: TableState) -> Lists:
    """An invitation's or a pause's end is a deadline too, of window 0 and seat 0."""
    asked = [None if chair.bot else chair.player for chair in state.chairs]
    due = [
        DeadlineRow(w.id, seat, asked[seat - 1], w.kind, w.deadlines[seat], w.deadlines[seat])
        for w in state.windows.values()
        for seat in w.awaiting
    ]
    if ringing := alarm(state):
        kind, at = ringing
        due.append(DeadlineRow(0, 0, None, kind, at, at))
    return Lists([SeatRow(chair.seat, chair.player, state.is_open(chair)) for chair in state.chairs], sorted(due))


def recall_undo(connection: Connection, game_id: str, table: Table, records: Sequence[Record]) -> None:
    """Give a table that was replayed from these records the one thing that a snapshot has and events lack."""
    c, moves = commands.c, [command.wire_name for command in table.ruleset.rules]
    played = select(c.seq, c.seat, c.type).where(c.stream == game_id, c.seq <= table.state.version, c.type.in_(moves))
    if last := connection.execute(played.order_by(c.seq.desc()).limit(1)).first():
        table.recall(last.seq, last.seat, last.type, records)


def stored_lists(connection: Connection, game_id: str) -> Lists:
    seat_rows = select(*seats.c[SeatRow._fields]).where(seats.c.game_id == game_id)
    deadline_rows = select(*deadlines.c[DeadlineRow._fields]).where(deadlines.c.game_id == game_id)
    return Lists(
        sorted(SeatRow(*row) for row in connection.execute(seat_rows)),
        sorted(DeadlineRow(*row) for row in connection.execute(deadline_rows)),
    )


def write(connection: Connection, game_id: str, table: Table, before: Lists | None) -> None:
    """Store the snapshot, and each list that is not as it was before."""
    state = table.state
    snapshot = None if table.game is None else table.snapshot()
    values = {"status": state.status, "version": state.version, "snapshot": snapshot, "snapshot_code": code_version()}
    connection.execute(UPDATE_GAME, {"game": game_id, **values})
    now = lists_of(state)
    for stored, rows, were in (
        (seats, now.seats, before and before.seats),
        (deadlines, now.deadlines, before and before.deadlines),
    ):
        if rows != were:
            connection.execute(CLEAR[stored], {"game": game_id})
            if rows:
                connection.execute(FILL[stored], [{"game_id": game_id, **row._asdict()} for row in rows])
