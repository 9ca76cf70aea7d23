"""The `turnpost` command. Each module here that has `COMMANDS` adds them."""

from importlib import import_module
from pkgutil import iter_modules
from typing import Any

import click
from sqlalchemy.exc import DatabaseError

from app.render.presenter import explain
from app.render.voice import Voice
from app.settings import BadSetting
from app.store.database import Unavailable, cause_of
from domain.kernel import Refusal


class Turnpost(click.Group):
    def invoke(self, context: click.Context) -> Any:
        try:
            return super().invoke(context)
        except Refusal as refusal:
            raise click.ClickException(explain(refusal, Voice())) from None
        except BadSetting as fault:
            raise click.ClickException(str(fault)) from None
        except (*Unavailable, DatabaseError) as fault:
            # A subclass, such as a broken constraint, is a fault in the code and keeps its traceback.
            if not isinstance(fault, Unavailable) and type(fault) is not DatabaseError:
                raise
            advice = "Check DATABASE_URL, or TURNPOST_DATA."
            raise click.ClickException(f"The database cannot be used: {cause_of(fault)}. {advice}") from None
        except OSError as fault:
            if not fault.filename:
                raise
            raise click.ClickException(f"Cannot use {fault.filename}: {fault.strerror}.") from None


@click.group("turnpost", cls=Turnpost)
@click.version_option(package_name="turnpost")
def turnpost() -> None:
    """Board games played over days. Settings come from the environment."""


for module in iter_modules(__path__):
    for command in getattr(import_module(f"{__name__}.{module.name}"), "COMMANDS", ()):
        turnpost.add_command(command)


def main() -> None:
    turnpost(prog_name="turnpost")
