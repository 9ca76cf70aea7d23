"""`turnpost simulate`: bots play whole games in memory."""

from pathlib import Path

import click
import msgspec

from domain.games import ruleset_named
from domain.table.simulation import self_play, summarise
from workers.cli.opening import progress


def option_value(text: str) -> object:
    words = {"on": True, "yes": True, "true": True, "off": False, "no": False, "false": False}
    if "," in text:
        return [part.strip() for part in text.strip("[]").replace('"', "").split(",")]
    return int(text) if text.isascii() and text.isdigit() else words.get(text.lower(), text)


@click.command()
@click.argument("ruleset")
@click.option("--players", type=int, help="Four by default, or the nearest number that the game allows.")
@click.option("--games", type=click.IntRange(1), default=100, show_default=True)
@click.option("--seed", type=int, default=0, show_default=True)
@click.option("--option", "options", multiple=True, metavar="KEY=VALUE", help="A game option, or preset=NAME.")
@click.option("--pack", type=click.Path(exists=True, dir_okay=False, path_type=Path), help="Another content pack.")
@click.option("--json", "as_json", is_flag=True)
def simulate(
    ruleset: str, players: int | None, games: int, seed: int, options: tuple[str, ...], pack: Path | None, as_json: bool
) -> None:
    """Let bots play whole games in memory."""
    rules = ruleset_named(ruleset)
    if malformed := [option for option in options if "=" not in option]:
        raise click.BadParameter(f"{malformed[0]!r} is not KEY=VALUE", param_hint="--option")
    pairs = (option.split("=", 1) for option in options)
    chosen = rules.read_options({key.strip(): option_value(value.strip()) for key, value in pairs})
    content = rules.read_pack(pack.read_text("utf-8", errors="replace")) if pack else None
    if players is None:
        players = min(rules.player_counts(chosen), key=lambda count: abs(count - 4))
    played = (self_play(rules, players, chosen, f"{seed} {number}", content) for number in range(games))
    summary = summarise(progress(played, games, "Games"), players)
    if as_json:
        click.echo(msgspec.json.encode(summary))
    else:
        for name, value in msgspec.structs.asdict(summary).items():
            click.echo(f"{name.replace('_', ' ')}: {value}")


COMMANDS = (simulate,)
