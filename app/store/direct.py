"""Statements on a move's path. On PostgreSQL they go straight to the driver, which halves their cost."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Any

from sqlalchemy import ColumnElement, Connection, Executable, Select, Text, any_, bindparam, create_mock_engine, exc, func
from sqlalchemy.sql import ClauseElement


class Direct:
    """A Core statement, compiled once. Values are neither converted on the way in nor on the way out."""

    def __init__(self, statement: Executable, on_postgresql: Executable | None = None) -> None:
        self.statement, self.on_postgresql = statement, statement if on_postgresql is None else on_postgresql

    @cached_property
    def _compiled(self) -> tuple[bytes, list[tuple[str, object]]]:
        assert isinstance(self.on_postgresql, ClauseElement)
        numbered = create_mock_engine("postgresql+psycopg://", print, paramstyle="numeric_dollar").dialect
        compiled: Any = self.on_postgresql.compile(dialect=numbered)
        return str(compiled).encode(), [(name, compiled.binds[name].value) for name in compiled.positiontup]

    def rows(self, connection: Connection, **values: object) -> Sequence[Sequence[Any]]:
        if connection.dialect.name != "postgresql":
            return connection.execute(self.statement, values).all()
        import psycopg  # Late, since a host on SQLite never needs it.

        sql, parameters = self._compiled
        pooled = connection.connection
        driver: Any = pooled.dbapi_connection
        try:
            # A cursor that is kept remembers how to convert its statement's values.
            cursor = pooled.info.get(self) or pooled.info.setdefault(self, psycopg.RawCursor(driver))
            cursor.execute(sql, [values.get(name, given) for name, given in parameters], prepare=True, binary=True)
            rows: list[tuple[Any, ...]] = cursor.fetchall()
        except psycopg.Error as fault:
            if driver.closed:
                # The others in the pool have very likely lost the server too.
                connection.invalidate(fault)
                connection.engine.dispose()
            raise exc.DBAPIError.instance(sql.decode(), None, fault, psycopg.Error) from fault
        return rows


class Among(Direct):
    """A query for the rows whose `key` is one of several ids, none of which holds a space."""

    def __init__(self, query: Select[*tuple[Any, ...]], key: ColumnElement[str]) -> None:
        super().__init__(
            query.where(key.in_(bindparam("ids", expanding=True))),
            query.where(key == any_(func.string_to_array(bindparam("ids", type_=Text), " "))),
        )

    def find(self, connection: Connection, ids: Iterable[str], **values: object) -> Sequence[Sequence[Any]]:
        listed = " ".join(ids) if connection.dialect.name == "postgresql" else list(ids)
        return self.rows(connection, ids=listed, **values)
