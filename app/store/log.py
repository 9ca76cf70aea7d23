"""The event log: streams of events, and the commands that led to them."""

from collections.abc import Callable, Collection, Mapping, Sequence
from datetime import datetime
from functools import cache, partial
from typing import Any, NamedTuple

from sqlalchemy import Connection, bindparam, select

from app.store.direct import Direct, Insert
from app.store.schema import events
from domain.kernel import Command, Event, codec
from domain.table.state import Record

APPEND = Insert(events)
LAST = 2**31 - 1
IN_SPAN = (
    select(*events.c["seq", "at", "seat", "type", "schema_version", "payload", "draws"])
    .where(events.c.stream == bindparam("stream"), events.c.seq > bindparam("after"), events.c.seq <= bindparam("upto"))
    .order_by(events.c.seq)
)
SPAN = Direct(IN_SPAN)


class Accepted(NamedTuple):
    seq: int
    seat: int | None
    command: Command
    door: str
    received_at: datetime


def append(connection: Connection, stream: str, records: Sequence[Record]) -> None:
    APPEND.add(connection, event_rows(stream, records))


def event_rows(stream: str, records: Sequence[Record]) -> list[dict[str, Any]]:
    return [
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


def command_rows(stream: str, accepted: Sequence[Accepted]) -> list[dict[str, Any]]:
    return [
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
    upto = LAST if upto is None else upto
    if only is None:
        # A stream has no gaps.
        rows = SPAN.rows(
            connection, stream=stream, after=after, upto=upto if limit is None else min(upto, after + limit)
        )
    else:
        picked = IN_SPAN.where(events.c.type.in_(only)).limit(limit)
        rows = connection.execute(picked, {"stream": stream, "after": after, "upto": upto}).all()
    return [
        Record(seq, at, seat, _reader(types[name], version)(payload), draws)
        for seq, at, seat, name, version, payload, draws in rows
    ]


@cache
def _reader(kind: type[Event], version: int) -> Callable[[bytes], Event]:
    return codec.decoder(kind).decode if version == kind.schema_version() else partial(kind.from_stored, version)


def head(connection: Connection, stream: str) -> tuple[int, int]:
    """The seq and the count of draws of a stream's last event."""
    last = select(events.c.seq, events.c.draws).where(events.c.stream == stream).order_by(events.c.seq.desc())
    seq, draws = connection.execute(last.limit(1)).one()
    return seq, draws
