"""Making a backup of a running service, and restoring one into an empty database."""

import hashlib
import os
import tempfile
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

from msgspec.structs import replace
from sqlalchemy import select

from app.store import archive, migrating
from app.store.archive import BadArchive, Manifest, Progress
from app.store.database import Database
from app.store.schema import events, players


class NotEmpty(Exception):
    pass


def key_digest(key: str) -> str:
    return hashlib.sha256(f"turnpost backup {key}".encode()).hexdigest()


def back_up(database: Database, file: Path, key: str, generated: bool, progress: Progress) -> Manifest:
    """Only its owner can read the file, and it appears whole or not at all."""
    kept = key if generated else None
    manifest = Manifest(made_at=datetime.now(UTC), revisions=[], key_digest=key_digest(key), generated_key=kept)
    _write(database, file, manifest, progress)
    return manifest


def restore(database: Database, file: Path, progress: Progress) -> Manifest:
    """In one transaction. A backup from an earlier version is migrated in a scratch database first."""
    with ZipFile(file) as backup:
        manifest = archive.manifest_of(backup)
        if not set(manifest.revisions).issubset(migrating.known_revisions()):
            raise BadArchive("it was made by a later Turnpost")
        migrating.migrate(database)
        with database.reading() as connection:
            if any(connection.execute(select(table).limit(1)).first() for table in (players, events)):
                raise NotEmpty
            current = migrating.revisions_of(connection) == manifest.revisions
        if current:
            with database.writing() as connection:
                archive.load(connection, backup, progress)
            return manifest
        with tempfile.TemporaryDirectory(prefix="turnpost-") as folder:
            restore(database, _upgraded(backup, manifest, Path(folder), progress), progress)
    return manifest


def _upgraded(backup: ZipFile, manifest: Manifest, folder: Path, progress: Progress) -> Path:
    scratch, file = Database(f"sqlite:///{folder}/scratch.db"), folder / "upgraded.zip"
    try:
        for revision in manifest.revisions:
            migrating.migrate(scratch, revision)
        with scratch.writing() as connection:
            archive.load(connection, backup, progress)
        migrating.migrate(scratch)
        _write(scratch, file, replace(manifest, tables={}), progress)
    finally:
        scratch.close()
    return file


def _write(database: Database, file: Path, manifest: Manifest, progress: Progress) -> None:
    with tempfile.NamedTemporaryFile(dir=file.parent, prefix=f".{file.name}.", delete=False) as draft:
        try:
            with database.snapshot() as connection, ZipFile(draft, "w", ZIP_DEFLATED) as backup:
                manifest.revisions = migrating.revisions_of(connection)
                archive.dump(connection, backup, manifest, progress)
            draft.flush()
            os.fsync(draft.fileno())
            os.replace(draft.name, file)
        finally:
            Path(draft.name).unlink(missing_ok=True)
