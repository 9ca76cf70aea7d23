"""An ended game as one JSON document, and its audit, which needs no server."""

from datetime import datetime
from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import select

from app.services.games import Game
from app.store.schema import commands, events, notes
from domain.kernel import Refusal, Result
from domain.kernel.audit import audit
from domain.kernel.chance import seed_hash
from domain.table.events import GameStarted, SeatDeclined, SeatTaken

FORMAT = 1


class ExportedSeat(Struct):
    seat: int
    player: str | None
    name: str
    bot: bool


class ExportedCommand(Struct):
    seq: int
    """That of its first event."""
    type: str
    seat: int | None
    door: str
    received_at: datetime
    args: dict[str, Any]


class ExportedEvent(Struct):
    seq: int
    type: str
    version: int
    at: datetime
    seat: int | None
    draws: int
    """How many draws the game had made by then."""
    data: dict[str, Any]


class Export(Struct):
    format: int
    id: str
    name: str
    ruleset: str
    status: str
    seats: list[ExportedSeat]
    result: Result | None
    seed: str
    seed_hash: str
    commands: list[ExportedCommand]
    events: list[ExportedEvent]
    notes: dict[str, str]
    """Chat and clues, by the ids that commands and events give in their place."""


def export(game: Game) -> Export:
    """Everything as it is stored, secrets included, and without running any rules."""
    state, db, decode = game.table.state, game.work.db, msgspec.json.decode
    if not state.ended:
        raise Refusal("not_ended")
    accepted = db.execute(select(commands).filter_by(stream=game.id).order_by(commands.c.seq)).all()
    logged = db.execute(select(events).filter_by(stream=game.id).order_by(events.c.seq)).all()
    texts = db.execute(select(notes.c.id, notes.c.text).filter_by(game_id=game.id)).all()
    return Export(
        format=FORMAT,
        id=game.id,
        name=game.name,
        ruleset=game.ruleset.id,
        status=state.status,
        seats=[ExportedSeat(chair.seat, chair.player, game.names[chair.seat], chair.bot) for chair in state.chairs],
        result=state.result,
        seed=state.seed,
        seed_hash=seed_hash(state.seed),
        commands=[ExportedCommand(c.seq, c.type, c.seat, c.door, c.received_at, decode(c.payload)) for c in accepted],
        events=[
            ExportedEvent(e.seq, e.type, e.schema_version, e.at, e.seat, e.draws, decode(e.payload)) for e in logged
        ],
        notes={note.id: note.text for note in texts},
    )


def faults_in(exported: Export, published: str | None = None) -> list[str]:
    """`published` is the hash that a player noted when the game was made."""
    faults, due = [], seed_hash(exported.seed)
    if exported.seed_hash != due:
        faults.append(f"the seed's hash is {due}, but the file says {exported.seed_hash!a}")
    if published is not None and published.strip().lower() != due:
        faults.append(f"the seed's hash is {due}, not the published {published!a}")
    for place, event in enumerate(exported.events, 1):
        if event.seq != place:
            faults.append(f"event {place} is missing or out of place")
            break
    faults += [
        f"event {event.seq} names another seed"
        for event in exported.events
        if event.data.get("seed", exported.seed) != exported.seed
    ]
    if (
        not exported.events
        or "seed" not in exported.events[0].data
        or all("seed" not in event.data for event in exported.events[1:])
    ):
        faults.append("the events do not run from the game's making to its end")
    return faults + audit(exported.seed, _nonces(exported), [(e.seq, e.draws, e.data) for e in exported.events])


def _nonces(exported: Export) -> list[str]:
    nonces = {seat.seat: "" for seat in exported.seats}
    for event in exported.events:
        if event.type == GameStarted.wire_name:
            break
        if event.type in (SeatTaken.wire_name, SeatDeclined.wire_name):
            nonces[msgspec.convert(event.data.get("seat"), int)] = str(event.data.get("nonce", ""))
    return list(nonces.values())
