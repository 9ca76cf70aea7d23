"""What is kept beside a game's log to be found quickly. All of it can be made again from the log."""

import hashlib
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, select

import domain
from app.store.schema import deadlines, games, seats
from domain.table.state import TableState
from domain.table.table import Table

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
    return Lists(
        [SeatRow(c.seat, c.player, not (c.player or c.bot or state.ended)) for c in state.chairs],
        sorted(
            DeadlineRow(w.id, seat, state.chair(seat).player, w.kind, w.deadlines[seat], w.deadlines[seat])
            for w in state.windows.values()
            for seat in w.awaiting
        ),
    )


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
