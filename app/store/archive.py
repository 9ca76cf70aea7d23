"""A whole database as a zip file that either kind of database can load.

It holds `manifest.json` and, for each table, lines of JSON arrays. Tables are read as the database declares them, not
as this code does, so an archive can be made before an upgrade and loaded after one.
"""

import base64
import io
from collections.abc import Callable, Iterable, Iterator
from datetime import datetime
from typing import Any
from zipfile import ZipFile

import msgspec
from msgspec import Struct
from sqlalchemy import Column, Connection, DateTime, LargeBinary, MetaData, Table, func, select

from app.store.schema import in_utc

FORMAT = 1
MANIFEST = "manifest.json"
BATCH_ROWS, BATCH_BYTES = 1000, 16 * 1024 * 1024
Progress = Callable[[Iterable[Any], int, str], Iterable[Any]]


class BadArchive(Exception):
    pass


class Dumped(Struct):
    columns: list[str]
    rows: int


class Manifest(Struct, kw_only=True):
    format: int = FORMAT
    made_at: datetime
    revisions: list[str]
    key_digest: str
    generated_key: str | None
    tables: dict[str, Dumped] = {}


def tables_of(connection: Connection) -> list[Table]:
    """Each after those that it refers to."""
    found = MetaData()
    found.reflect(connection, only=lambda name, _: name != "alembic_version")
    return found.sorted_tables


def dump(connection: Connection, archive: ZipFile, manifest: Manifest, progress: Progress) -> None:
    """The connection must see one snapshot throughout."""
    encode = msgspec.json.Encoder().encode
    for table in tables_of(connection):
        total = connection.execute(select(func.count()).select_from(table)).scalar_one()
        manifest.tables[str(table.name)] = Dumped([str(column.name) for column in table.columns], total)
        rows = connection.execute(select(table).order_by(*table.primary_key).execution_options(yield_per=100))
        with io.BufferedWriter(archive.open(f"{table.name}.jsonl", "w", force_zip64=True)) as out:
            for row in progress(rows, total, table.name):
                out.write(encode([in_utc(value) if isinstance(value, datetime) else value for value in row]) + b"\n")
    archive.writestr(MANIFEST, encode(manifest))


def manifest_of(archive: ZipFile) -> Manifest:
    written = msgspec.json.decode(archive.read(MANIFEST), type=dict[str, Any])
    if written.get("format") != FORMAT:
        raise BadArchive("it was made by a later Turnpost")
    return msgspec.convert(written, Manifest)


def load(connection: Connection, archive: ZipFile, progress: Progress) -> None:
    """Into a database at the archive's revision, in place of the few rows that a new one has."""
    manifest, tables = manifest_of(archive), tables_of(connection)
    if unknown := manifest.tables.keys() - {table.name for table in tables}:
        raise BadArchive(f"it holds tables that are not Turnpost's: {', '.join(sorted(unknown))}")
    for table in reversed(tables):
        if connection.execute(select(table).limit(1)).first():
            connection.execute(table.delete())
    for table in tables:
        dumped, loaded = manifest.tables[table.name], 0
        readers = {name: _reader(table.c[name]) for name in dumped.columns}
        with archive.open(f"{table.name}.jsonl") as lines:
            for batch in _batches(progress(lines, dumped.rows, table.name)):
                rows = [zip(readers.items(), msgspec.json.decode(line), strict=True) for line in batch]
                values = [{name: None if was is None else read(was) for (name, read), was in row} for row in rows]
                connection.execute(table.insert(), values)
                loaded += len(batch)
        if loaded != dumped.rows:
            raise BadArchive(f"it has {loaded} rows of {table.name}, and should have {dumped.rows}")
        if connection.dialect.name == "postgresql" and (serial := table.autoincrement_column) is not None:
            sequence = func.pg_get_serial_sequence(table.name, serial.name)
            connection.execute(select(func.setval(sequence, func.max(serial))))


def _reader(column: Column[Any]) -> Callable[[Any], Any]:
    if isinstance(column.type, DateTime):
        return datetime.fromisoformat
    is_bytes = isinstance(column.type.as_generic(), LargeBinary)
    return base64.b64decode if is_bytes else lambda value: value


def _batches(lines: Iterable[bytes]) -> Iterator[list[bytes]]:
    batch, size = [], 0
    for line in lines:
        batch.append(line)
        size += len(line)
        if len(batch) == BATCH_ROWS or size > BATCH_BYTES:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
