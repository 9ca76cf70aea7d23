"""Runs the Alembic migrations."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

import migrations
from app.settings import BadSetting
from app.store.database import Database

FOLDER = Path(migrations.__file__).parent
LOCK = 0x7475726E


def migrate(database: Database, revision: str = "head") -> None:
    # Alembic is imported late, since most processes never need it and it takes 11 MB.
    from alembic import command
    from alembic.config import Config

    with database.writing() as connection:
        if not database.is_sqlite:
            connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": LOCK})
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
        command.upgrade(config, revision)


def revisions_of(connection: Connection) -> list[str]:
    if not inspect(connection).has_table("alembic_version"):
        return []
    return sorted(connection.scalars(text("SELECT version_num FROM alembic_version")))


def known_revisions() -> list[str]:
    """In order. Each file's name begins with its revision."""
    return sorted(file.name.partition("_")[0] for file in FOLDER.glob("versions/[0-9]*.py"))


def is_migrated(database: Database) -> bool:
    with database.reading() as connection:
        stored, known = revisions_of(connection), known_revisions()
    if not set(stored).issubset(known):
        raise BadSetting("A later Turnpost has migrated this database. Install that version, or restore a backup.")
    return stored == known[-1:]
