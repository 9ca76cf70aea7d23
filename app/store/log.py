"""The event log: streams of events, and the commands that led to them."""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Connection, select

from app.store.schema import commands, events
from domain.kernel import Command, Event, codec
from domain.table.state import Record

APPEND = events.insert()
APPEND_COMMANDS = commands.insert()


class Accepted(NamedTuple):
    seq: int
    seat: int | None
    command: Command
    door: str
    received_at: datetime


def append(connection: Connection, stream: str, records: Sequence[Record], accepted: Sequence[Accepted] = ()) -> None:
    rows = [
        {
            "stream": stream,
            "seq": record.seq,
            "type": record.event.wire_name,
            "schema_version": record.event.schema_version(),
            "at": record.at,
            "seat": record.seat,
            "draws": record.draws,
            "payload": codec.encode(record.event),
        }
        for record in records
    ]
    connection.execute(APPEND, rows)
    if accepted:
        rows = [
            {
                "stream": stream,
                "seq": each.seq,
                "type": each.command.wire_name,
                "seat": each.seat,
                "door": each.door,
                "received_at": each.received_at,
                "payload": codec.encode(each.command),
            }
            for each in accepted
        ]
        connection.execute(APPEND_COMMANDS, rows)


def read(
    connection: Connection,
    stream: str,
    types: Mapping[str, type[Event]],
    after: int = 0,
    upto: int | None = None,
    limit: int | None = None,
    only: Collection[str] | None = None,
) -> list[Record]:
    """A stream's records in order, whole and lifted to today's versions. `only` picks event types."""
    e = events.c
    query = select(e.seq, e.at, e.seat, e.type, e.schema_version, e.payload, e.draws)
    query = query.where(e.stream == stream, e.seq > after).order_by(e.seq).limit(limit)
    if upto is not None:
        query = query.where(e.seq <= upto)
    if only is not None:
        query = query.where(e.type.in_(only))
    return [
        Record(seq, at, seat, types[name].from_stored(version, payload), draws)
        for seq, at, seat, name, version, payload, draws in connection.execute(query).all()
    ]


def head(connection: Connection, stream: str) -> tuple[int, int]:
    """The seq and the count of draws of a stream's last event."""
    last = select(events.c.seq, events.c.draws).where(events.c.stream == stream).order_by(events.c.seq.desc())
    seq, draws = connection.execute(last.limit(1)).one()
    return seq, draws
