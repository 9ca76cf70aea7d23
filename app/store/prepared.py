"""Runs a prepared statement on libpq, within SQLAlchemy's connection and transaction."""

from collections.abc import Sequence
from typing import Any

import psycopg
from psycopg.adapt import PyFormat, Transformer
from psycopg.pq import ExecStatus, Format, TransactionStatus
from psycopg.pq.abc import PGresult
from sqlalchemy import Connection, exc

IDLE, BINARY = int(TransactionStatus.IDLE), int(Format.BINARY)
SUCCESS = frozenset({ExecStatus.COMMAND_OK, ExecStatus.TUPLES_OK})


def run(connection: Connection, sql: bytes, values: Sequence[object]) -> Sequence[Sequence[Any]]:
    pooled = connection.connection
    driver: Any = pooled.dbapi_connection
    try:
        if driver.pgconn.transaction_status == IDLE:
            _checked(driver.pgconn.exec_(b"BEGIN"))
        if sql not in pooled.info:
            name = b"turnpost_%d" % len(pooled.info)
            _checked(driver.pgconn.prepare(name, sql))
            pooled.info[sql] = name, Transformer(driver), [PyFormat.TEXT] * len(values)
        name, converter, as_text = pooled.info[sql]
        result = _checked(driver.pgconn.exec_prepared(name, converter.dump_sequence(values, as_text), None, BINARY))
    except psycopg.Error as fault:
        if driver.closed:
            # The others in the pool have very likely lost the server too.
            connection.invalidate(fault)
            connection.engine.dispose()
            raise exc.OperationalError(sql.decode(), None, fault) from fault
        raise exc.DBAPIError.instance(sql.decode(), None, fault, psycopg.Error) from fault
    if not result.ntuples:
        return ()
    converter.set_pgresult(result)
    rows: list[tuple[Any, ...]] = converter.load_rows(0, result.ntuples, tuple)
    result.clear()
    return rows


def _checked(result: PGresult) -> PGresult:
    if result.status not in SUCCESS:
        raise psycopg.errors.error_from_result(result)
    return result
