"""Paging through what awaits a player.

The list is in order of deadline, yet a new window may be due before one that was already given, and a deadline
may move. So the cursor names the open windows that have been given, and the list needs no write to be read.
"""

import hashlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from datetime import datetime
from typing import Annotated

import msgspec

from app.api.call import Call
from app.api.paging import Page
from app.services.lists import Awaited, awaiting
from domain.kernel import Invalid

MOST_NAMED = 300
"""What fits in a URL. Past that, the cursor passes over the soonest windows by their deadline instead."""


class Cursor(msgspec.Struct, array_like=True):
    floor: (
        tuple[
            Annotated[datetime, msgspec.Meta(tz=True)],
            Annotated[str, msgspec.Meta(pattern=r"\A[\w-]{1,64}\Z")],
            Annotated[int, msgspec.Meta(ge=0, lt=2**31)],
        ]
        | None
    ) = None
    given: list[bytes] = []


def awaited_page(call: Call) -> Page[Awaited]:
    cursor, limit = _read(call.query["after"]), call.query["limit"]
    given, asked = set(cursor.given), len(cursor.given) + limit + 1
    found = {_name(each): each for each in awaiting(call.work, call.me.id, asked, cursor.floor)}
    new = [name for name in found if name not in given]
    given.update(new[:limit])
    named = [name for name in found if name in given]
    # One that was not found has closed, unless its deadline has moved past what was asked for.
    further = sorted(given - found.keys()) if len(found) == asked else []
    floor, excess = cursor.floor, len(named) + len(further) - MOST_NAMED
    passed = [name for name, first in zip(named, found, strict=False) if name == first][: max(0, excess)]
    if passed:
        last = found[passed[-1]]
        floor = last.deadline, last.game, last.window
    onward = msgspec.msgpack.encode(Cursor(floor, (named[len(passed) :] + further)[:MOST_NAMED]))
    return Page([found[name] for name in new[:limit]], urlsafe_b64encode(onward).decode().rstrip("="), len(new) > limit)


def _name(window: Awaited) -> bytes:
    return hashlib.blake2b(f"{window.game} {window.window}".encode(), digest_size=5).digest()


def _read(typed: str) -> Cursor:
    try:
        cursor = msgspec.msgpack.decode(urlsafe_b64decode(typed + "=="), type=Cursor) if typed else Cursor()
        if cursor.floor and not 1970 < cursor.floor[0].year < 9999:
            raise ValueError
    except (ValueError, OverflowError, RecursionError):
        raise Invalid("bad_cursor") from None
    return cursor
