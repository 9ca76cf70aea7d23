"""`python -m tests.faults`: the long run of the fault harness."""

import json
from pathlib import Path
from tempfile import mkdtemp

import click

from tests.faults.harness import run


@click.command()
@click.option("--size", "sizes", type=click.Choice(["procfile", "serve"]), multiple=True, help="Both by default.")
@click.option("--games", default=200, show_default=True)
@click.option("--rounds", default=3, show_default=True, help="Of every fault; four times as many for serve.")
@click.option("--seed", default=1, show_default=True)
def main(sizes, games, rounds, seed):
    for size in sizes or ("procfile", "serve"):
        folder = Path(mkdtemp(prefix="turnpost-faults-"))
        click.echo(f"{size}: logs are in {folder}")
        figures = run(folder, size, games, rounds * (4 if size == "serve" else 1), seed, gap=4, say=click.echo)
        click.echo(json.dumps({"size": size, **figures}))


main()
