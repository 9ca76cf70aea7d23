"""Measures Fantastate by bot games: how often each mode is won, and how long it takes.

python -m benchmarks.fantastate_balance [--games 200] [--only MODE[:PLAYERS]]... [--option KEY=VALUE]... [--pack FILE]

Exits 1 if a game did not finish, or if a row misses its aim.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path
from statistics import median
from time import process_time

from domain.games.fantastate.ruleset import RULESET
from domain.table.simulation import self_play

# The least and the most percent of games that should be won, by mode and number of players.
AIMS = {
    ("action", 4): (90, 100),
    ("action", 6): (75, 100),
    ("merciless", 4): (90, 100),
    ("merciless", 6): (75, 100),
    ("team", 8): (90, 100),
    ("team", 12): (75, 100),
    **{("cooperative", players): (30, 70) for players in range(2, 7)},
}


def rows(only):
    """`action` stands for that mode's rows with an aim, and `action:3` for one row, with or without."""
    for mode, _, players in (each.partition(":") for each in only):
        yield from [(mode, int(players))] if players else (row for row in AIMS if row[0] == mode)


def measure(mode, players, options, pack, games):
    """Prints one row, and returns whether it meets its aim."""
    options, began = RULESET.read_options({**options, "mode": mode}), process_time()
    endings, rounds, commands, won = Counter(), [], [], 0
    for seed in range(games):
        table, count = self_play(RULESET, players, options, f"balance {mode} {players} {seed}", pack)
        if result := table.state.result:
            endings[table.game.ending] += 1
            rounds.append(table.game.round)
            commands.append(count)
            won += bool(result.winners)
    least, most = AIMS.get((mode, players), (0, 100))
    print(
        f"| {mode} | {players} | {len(rounds)} of {games} | {100 * won / games:.1f}% | {least} to {most}% "
        f"| {median(rounds):g} | {median(commands):g} | {', '.join(f'{e} {n}' for e, n in endings.most_common())} "
        f"| {(process_time() - began) / games:.2f} s |",
        flush=True,
    )
    return len(rounds) == games and least <= 100 * won / games <= most


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--only", action="append", default=[], metavar="MODE[:PLAYERS]")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    parser.add_argument("--pack", type=Path, help="a content pack to measure in place of the house pack")
    given = parser.parse_args()
    options = dict(option.split("=", 1) for option in given.option)
    pack = RULESET.read_pack(given.pack.read_text("utf-8")) if given.pack else None
    print("| Mode | Players | Finished | Won | Aim | Median rounds | Median commands | Endings | CPU a game |")
    print("| --- | --- | --- | --- | --- | --- | --- | --- | --- |")
    met = [measure(mode, players, options, pack, given.games) for mode, players in list(rows(given.only)) or AIMS]
    sys.exit(0 if all(met) else 1)


if __name__ == "__main__":
    main()
