"""All that a move writes. On PostgreSQL it is one statement, since round trips cost more than the writing."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Connection, LargeBinary, Select, Table, Text, Update, bindparam, cast, column, func, tuple_
from sqlalchemy.dialects import postgresql

from app.store.database import upsert
from app.store.direct import Direct
from app.store.schema import commands, deadlines, events, games, outbox

Rows = Sequence[dict[str, Any]]
SEATED = deadlines.c.game_id == bindparam("game")
GAME = games.update().where(games.c.id == bindparam("game"))
CACHED = ("status", "version", "snapshot", "snapshot_code")
CLOSE = deadlines.delete().where(SEATED, *(deadlines.c[name] == bindparam(name) for name in ("window_id", "seat")))
ADD = {table: table.insert() for table in (events, commands, outbox)}


@dataclass
class Move:
    game: str
    cached: Mapping[str, object]
    """The `CACHED` columns of its row."""
    closed: Rows
    """The `window_id` and `seat` of the deadlines that are gone."""
    deadlines: Rows
    """Those that are new, or have moved."""
    added: Mapping[Table, Rows]
    """For `events`, `commands` and `outbox`."""


def write(connection: Connection, move: Move) -> None:
    if connection.dialect.name == "postgresql":
        lists = {"closed": move.closed, "deadlines": move.deadlines, **{t.name: move.added.get(t, ()) for t in ADD}}
        as_json = {f"{name}_json": msgspec.json.encode(rows).decode() for name, rows in lists.items()}
        AT_ONCE.rows(connection, game=move.game, **as_json, **move.cached)
        return
    for table, rows in move.added.items():
        if rows:
            connection.execute(ADD[table], rows)
    connection.execute(GAME, {"game": move.game, **move.cached})
    if move.closed:
        connection.execute(CLOSE, [{"game": move.game, **key} for key in move.closed])
    if move.deadlines:
        connection.execute(_or_move(upsert(connection, deadlines)), move.deadlines)


def _or_move(insert: Any) -> Any:
    moved = {each.name: insert.excluded[each.name] for each in deadlines.c if not each.primary_key}
    return insert.on_conflict_do_update(index_elements=deadlines.primary_key, set_=moved)


def _from_json(name: str, table: Table, names: Sequence[str]) -> Select[Any]:
    """The rows in a parameter that holds a JSON array, in which bytes are base64."""
    packed = {each for each in names if isinstance(table.c[each].type, LargeBinary)}
    columns = [column(each, Text if each in packed else table.c[each].type) for each in names]
    given = func.json_to_recordset(cast(bindparam(f"{name}_json", type_=Text), postgresql.JSON))
    rows = given.table_valued(*columns).render_derived(with_types=True)
    return Select(*(func.decode(rows.c[each], "base64") if each in packed else rows.c[each] for each in names))


def _filled(table: Table) -> postgresql.Insert:
    names = [each.name for each in table.c if each is not table.autoincrement_column]
    return postgresql.insert(table).from_select(names, _from_json(table.name, table, names))


def _at_once() -> Update:
    key = ("window_id", "seat")
    close = deadlines.delete().where(SEATED, tuple_(*deadlines.c[key]).in_(_from_json("closed", deadlines, key)))
    parts = [close, _or_move(_filled(deadlines)), *map(_filled, ADD)]
    update = GAME.values({name: bindparam(name) for name in CACHED}).returning(games.c.version)
    return update.add_cte(*(part.cte() for part in parts))


AT_ONCE = Direct(_at_once())
