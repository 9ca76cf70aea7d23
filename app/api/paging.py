"""Lists, and cursors that never skip or repeat an item."""

import re
from collections.abc import Callable, Sequence
from typing import Annotated, Generic, TypeVar

from marshmallow import Schema
from msgspec import Meta, Struct

from app.api.call import Call
from app.api.reading import text, whole
from app.services import listings
from app.services.listings import AnyQuery, AnyRow
from domain.kernel import Invalid

T = TypeVar("T")
Source = TypeVar("Source")
LONGEST_PAGE = 500


class Page(Struct, Generic[T]):
    items: list[T]
    cursor: Annotated[str, Meta(description="Send it as `after` to go on from here, now or later.")]
    more: Annotated[bool, Meta(description="Whether there is more just now.")]


class PageQuery(Schema):
    after = text(3000, "The `cursor` of an earlier page.", shortest=0, load_default="")
    limit = whole(1, LONGEST_PAGE, "The most items to give.", strict=False, load_default=100)


def after(call: Call) -> int:
    """The cursor of a list that is numbered in the order of its commits. 0 is its start."""
    if not re.fullmatch("[0-9]{0,9}", call.query["after"]):
        raise Invalid("bad_cursor")
    return int(call.query["after"] or 0)


def page(call: Call, found: Sequence[Source], number: Callable[[Source], int], show: Callable[[Source], T]) -> Page[T]:
    """From up to `limit + 1` things whose numbers are above `after(call)`, in order."""
    kept = found[: call.query["limit"]]
    return Page([show(each) for each in kept], str(number(kept[-1]) if kept else after(call)), len(found) > len(kept))


def listed(call: Call, name: str, query: AnyQuery, show: Callable[[AnyRow], T], shared: bool = False) -> Page[T]:
    """A page of any query whose first column is a text id. The route needs `writes=True`.

    The list is the caller's own, unless it is `shared`: the same for everybody. Its name must tell apart
    queries with different filters.
    """
    rows = listings.read(call.work, name, "" if shared else call.me.id, query, after(call), call.query["limit"] + 1)
    return page(call, rows, lambda row: row.listed_at, show)
