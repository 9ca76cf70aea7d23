"""`turnpost verify`: audits an exported game."""

import json
from typing import BinaryIO

import click
import msgspec

from app.services.export import FORMAT, Export, faults_in, nonces_in


@click.command()
@click.argument("file", type=click.File("rb"))
@click.option("--seed-hash", help="The hash that you noted when the game was made.")
def verify(file: BinaryIO, seed_hash: str | None) -> None:
    """Check an exported game's seed, and every roll and shuffle."""
    try:
        # The standard library also reads UTF-16 and a byte order mark, as PowerShell saves them.
        document = json.loads(file.read())
        if isinstance(document, dict) and document.get("format", FORMAT) != FORMAT:
            raise click.ClickException(f"{file.name} is in a format that this Turnpost does not know. Upgrade it.")
        exported = msgspec.convert(document, Export)
        faults = faults_in(exported, seed_hash)
    except (ValueError, RecursionError, msgspec.ValidationError) as fault:
        raise click.ClickException(f"{file.name} is not an exported game: {fault}.") from None
    for line in faults:
        click.echo(f"FAULT {line}")
    if faults:
        raise SystemExit(1)
    draws = exported.events[-1].draws
    click.echo(f"All {draws} draws in {len(exported.events)} events follow from the seed.")
    click.echo(f"Its hash is {exported.seed_hash}.")
    for seat, nonce in nonces_in(exported).items():
        if nonce:
            click.echo(f"Seat {seat} joined with the nonce {nonce!a}.")


COMMANDS = (verify,)
