"""The least that an event-sourced route can do: lock a row, write three events, a snapshot and an outbox row."""

import os

from flask import Flask, request
from sqlalchemy import Column, Integer, LargeBinary, MetaData, Table, Text, bindparam, create_engine, select

metadata = MetaData()
games = Table(
    "games",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("version", Integer),
    Column("snapshot", LargeBinary),
)
events = Table(
    "events",
    metadata,
    Column("game", Integer, primary_key=True),
    Column("seq", Integer, primary_key=True),
    Column("payload", LargeBinary),
)
outbox = Table("outbox", metadata, Column("id", Integer, primary_key=True), Column("kind", Text))
LOCK = select(games).where(games.c.id == bindparam("id")).with_for_update()
SAVE = games.update().where(games.c.id == bindparam("game"))
APPEND, ENQUEUE = events.insert(), outbox.insert().inline()


def site() -> Flask:
    made, engine = Flask(__name__), create_engine(os.environ["BARE_DATABASE"])

    @made.post("/games/<int:id>")
    def move(id: int) -> dict[str, int]:
        payload = request.get_json()["line"].encode()
        with engine.begin() as db:
            _, version, snapshot = db.execute(LOCK, {"id": id}).one()
            db.execute(APPEND, [{"game": id, "seq": version + n, "payload": payload} for n in (1, 2, 3)])
            db.execute(SAVE, {"game": id, "version": version + 3, "snapshot": snapshot})
            db.execute(ENQUEUE, {"kind": "changed"})
        return {"version": version + 3}

    return made
