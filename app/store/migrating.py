"""Runs the Alembic migrations."""

from pathlib import Path

from sqlalchemy import Connection, text

import migrations
from app.settings import BadSetting
from app.store.database import Database

FOLDER = Path(migrations.__file__).parent
LOCK = 0x7475726E


def migrate(database: Database, revision: str = "head") -> None:
    # Alembic is imported late, since most processes never need it.
    from alembic import command
    from alembic.config import Config

    with database.writing() as connection:
        if not database.is_sqlite:
            connection.execute(text("SELECT pg_advisory_xact_lock(:lock)"), {"lock": LOCK})
        config = Config(attributes={"connection": connection})
        config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
        command.upgrade(config, revision)


def revisions_of(connection: Connection) -> list[str]:
    from alembic.migration import MigrationContext

    return sorted(MigrationContext.configure(connection).get_current_heads())


def known_revisions() -> set[str]:
    from alembic.script import ScriptDirectory

    return {script.revision for script in ScriptDirectory(str(FOLDER)).walk_revisions()}


def is_migrated(database: Database) -> bool:
    from alembic.script import ScriptDirectory

    with database.reading() as connection:
        stored = revisions_of(connection)
    if not set(stored) <= known_revisions():
        raise BadSetting("A later Turnpost has migrated this database. Install that version, or restore a backup.")
    return stored == ScriptDirectory(str(FOLDER)).get_heads()
