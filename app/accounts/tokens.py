"""Personal tokens. Only a digest of each is stored."""

import hashlib
from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import bindparam, select

from app.services.ids import new_id
from app.services.players import PERSON, Person
from app.services.service import Work
from app.store.schema import tokens

SCOPES = ("read", "play", "manage")
PREFIX = "tp_"
FIND = select(*PERSON, tokens.c.scopes).join(tokens).where(tokens.c.digest == bindparam("digest"))


class Issued(NamedTuple):
    id: str
    token: str


class Caller(NamedTuple):
    person: Person
    scopes: list[str]


def digest(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


def issue(work: Work, player_id: str, name: str, scopes: Collection[str] = SCOPES) -> Issued:
    issued = Issued(new_id(), PREFIX + new_id(40))
    row = {"id": issued.id, "digest": digest(issued.token), "name": name, "scopes": " ".join(scopes)}
    work.db.execute(tokens.insert().values(**row, player_id=player_id, created_at=work.now))
    return issued


def caller(work: Work, token: str) -> Caller | None:
    row = work.db.execute(FIND, {"digest": digest(token)}).first()
    return Caller(Person.of(row), row.scopes.split()) if row else None
