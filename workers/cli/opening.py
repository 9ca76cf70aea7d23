"""Opens the service for a command."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

import click

from app.logs import configure
from app.services.service import Service
from app.settings import Settings, read_settings
from app.store.migrating import is_migrated, migrate

T = TypeVar("T")


def open_service(settings: Settings | None = None, migrating: bool = False, quiet: bool = True) -> Service:
    """SQLite is migrated on the spot. A shared database is only ever migrated on purpose."""
    # Late, so that commands which need no service start quickly.
    from workers.assembly import assemble

    settings = settings or read_settings()
    configure(settings.log_format, quiet)
    service = assemble(settings)
    if not is_migrated(service.database):
        if not (migrating or service.database.is_sqlite):
            raise click.ClickException("The database is not at this version's schema. Run `turnpost migrate`.")
        migrate(service.database)
    return service


def progress(items: Iterable[T], length: int, label: str) -> Iterator[T]:
    """A bar on a terminal. Elsewhere, a line for each tenth of a long run."""
    if sys.stderr.isatty():
        with click.progressbar(items, length, label, file=sys.stderr) as bar:
            yield from bar
        return
    for done, item in enumerate(items, 1):
        yield item
        if length >= 100 and done % (length // 10) == 0:
            click.echo(f"{label}: {done} of {length}", err=True)
