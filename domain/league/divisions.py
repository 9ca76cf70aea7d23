"""Promotion, relegation, and cutting the ladder into divisions."""

from collections import Counter
from collections.abc import Sequence
from math import inf

from domain.league.plan import Plan
from domain.league.standings import standings
from domain.league.state import LeagueState

Rung = tuple[float, float]
"""The division that a member has earned, and how far down it they belong, from 0 to 1."""


def ladder(state: LeagueState) -> dict[str, Rung]:
    """The active members, best first.

    When the numbers change, a division's edge moves. The relegated stand at the top of their new division and
    the promoted in its middle, so that a gap above reprieves the former and a squeeze spares the latter.
    """
    rungs: dict[str, Rung] = {player: (state.members[player].division or inf, 0.5) for player in state.those("active")}
    last = standings(state.seasons[state.latest]) if state.latest else []
    sizes = Counter(row.division for row in last)
    for row in last:
        depth = row.rank / sizes[row.division]
        if row.player in rungs:
            rungs[row.player] = {
                None: (row.division, depth),
                "down": (row.division + 1, depth - 1),
                "up": (row.division - 1, 0.5 + depth / 1000),
            }[row.move]
    return dict(sorted(rungs.items(), key=lambda each: each[1]))


def divided(players: Sequence[str], plan: Plan) -> tuple[tuple[str, ...], ...]:
    """Divisions equal to within one, and no larger than planned unless one would then be short of a table."""
    table = max(stage.table_size for stage in plan.stages)
    count = max(1, min(-(-len(players) // plan.division_size), len(players) // table))
    size, larger = divmod(len(players), count)
    edges = [number * size + min(number, larger) for number in range(count + 1)]
    return tuple(tuple(players[edges[number] : edges[number + 1]]) for number in range(count))
