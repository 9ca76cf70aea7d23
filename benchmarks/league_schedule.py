"""How long a schedule takes, and how even it is: `python -m benchmarks.league_schedule [MEMBERS]`."""

import argparse
import time
from collections import Counter
from contextlib import closing
from itertools import combinations
from math import comb
from pathlib import Path
from tempfile import TemporaryDirectory

from domain.league.schedule import schedule
from tests.kit.club import Club
from tests.league.kit import RunLeague

CASES = [(2, 10), (3, 10), (4, 10), (5, 10), (6, 10), (6, 30)]


def one_division(members: int) -> None:
    print("table  games  tables  CPU s  wall s  meetings of a pair  gap between a member's seats")
    for size, games in CASES:
        cpu, wall = time.process_time(), time.perf_counter()
        tables = schedule(members, size, games)
        cpu, wall = time.process_time() - cpu, time.perf_counter() - wall
        met = Counter(pair for table in tables for pair in combinations(sorted(table), 2))
        fewest = min(met.values()) if len(met) == comb(members, 2) else 0
        seats = Counter((member, seat) for table in tables for seat, member in enumerate(table))
        sat = [[seats[member, seat] for seat in range(size)] for member in range(members)]
        gap, meetings = max(max(row) - min(row) for row in sat), f"{fewest} to {max(met.values())}"
        print(f"{size:5}  {games:5}  {len(tables):6}  {cpu:5.2f}  {wall:6.2f}  {meetings:18}  {gap}")


def whole_season(members: int) -> None:
    """Through the API, on SQLite, with the usual plan: divisions of 12, and four games each at tables of four."""
    with TemporaryDirectory() as folder, closing(Club(Path(folder))) as club:
        league = RunLeague(club, [f"Member{number}" for number in range(members)], stages=[{"ruleset": "rune-stones"}])
        began = time.process_time()
        tables = league.olga.post(f"{league.path}/seasons")["tables"]
        answered = time.process_time()
        club.settle()
        settled = time.process_time()
        print(f"\nA season of {len(tables)} tables is drawn up and answered in {answered - began:.2f} CPU s.")
        print(f"Workers start its first {len(league.season()['games'])} games in {settled - answered:.1f} more.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Schedule one division at each table size, then start a season.")
    parser.add_argument("members", type=int, nargs="?", default=1000)
    members = parser.parse_args().members
    one_division(members)
    whole_season(members)


if __name__ == "__main__":
    main()
