"""How many days each game takes, and what `overlap` and queued orders save: `python -m benchmarks.pace [GAMES]`."""

import math
import sys
from collections.abc import Mapping

from domain.games import ruleset_named
from domain.table.pace import Pace, paced_play, summarise_pace

PLAYERS = 4
RUNS: list[tuple[str, Mapping[str, object], bool]] = [
    ("fantastate", {"overlap": False}, False),
    ("fantastate", {"overlap": True}, True),
    ("fantastate", {"overlap": True}, False),
    ("fantastate", {"overlap": False}, True),
    *((name, {"preset": "short"}, False) for name in ("fantastate", "rune-stones", "clay-arena")),
    *((name, {}, orders) for name in ("rune-stones", "clay-arena") for orders in (False, True)),
]


def chance_of(pace: Pace) -> float:
    """The p-value of the zones' wins against their shares of the seats: chi-squared, on two degrees of freedom."""
    wins, seats = sum(pace.wins_by_zone.values()), sum(pace.seats_by_zone.values())
    expected = {zone: wins * count / seats for zone, count in pace.seats_by_zone.items()}
    return math.exp(-sum((pace.wins_by_zone[zone] - due) ** 2 / due for zone, due in expected.items()) / 2)


def main(games: int = 90) -> None:
    print("| Game | Options | Orders | Median days | Longest | Mails a player | Missed | Wins by zone | p |")
    for run, (name, given, orders) in enumerate(RUNS):
        ruleset = ruleset_named(name)
        options = ruleset.read_options(given)
        paced = (paced_play(ruleset, PLAYERS, options, f"{run} {n}", n, queuing=orders) for n in range(games))
        pace = summarise_pace(paced, PLAYERS)
        assert pace.finished == games
        chosen = " ".join(f"{key}={value}" for key, value in given.items())
        wins = ", ".join(map(str, pace.wins_by_zone.values()))
        figures = pace.median_days, pace.longest_days, round(pace.mails_per_player), pace.missed_deadlines
        print(
            "|", " | ".join(map(str, (name, chosen, orders, *figures, wins, f"{chance_of(pace):.2f}"))), "|", flush=True
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
