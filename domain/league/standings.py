"""A season's table, worked out from its results."""

from collections import defaultdict
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import groupby, pairwise
from typing import Literal

from domain.league.points import points_for
from domain.league.state import Season


@dataclass
class Standing:
    player: str
    division: int
    dropped_out: bool
    rank: int = 0
    """Within the division. No two share one."""
    played: int = 0
    wins: int = 0
    forfeits: int = 0
    deadlines_missed: int = 0
    stage_points: list[Fraction] = field(default_factory=list)
    final_points: Fraction | None = None
    """For a finalist, once a game of the final has a result."""
    move: Literal["up", "down"] | None = None
    """If the season ended now."""

    @property
    def points(self) -> Fraction:
        return sum(self.stage_points, Fraction(0))


def standings(season: Season) -> list[Standing]:
    """By division, then rank."""
    rows = {
        player: Standing(player, division, player in season.dropouts)
        for division, members in enumerate(season.divisions, 1)
        for player in members
    }
    earned: dict[tuple[str, int], list[Fraction]] = defaultdict(list)
    beaten: dict[str, list[str]] = defaultdict(list)
    for fixture in season.fixtures:
        if (outcome := fixture.outcome) is None:
            continue
        points = points_for(outcome, season.stage_of(fixture).points)
        for placing in outcome.placings:
            row = rows[placing.player]
            earned[row.player, fixture.stage].append(points[row.player])
            row.played += outcome.ending in ("played", "cut_short") and not placing.forfeit
            row.wins += placing.won
            row.forfeits += placing.forfeit
            row.deadlines_missed += placing.deadlines_missed
            beaten[row.player] += [other for other, theirs in points.items() if theirs < points[row.player]]
    stages = season.plan.stages
    for row in rows.values():
        row.stage_points = [_allowed(earned[row.player, n], stage.games) for n, stage in enumerate(stages, 1)]
        if final := earned[row.player, len(stages) + 1]:
            row.final_points = sum(final, Fraction(0))
    divisions = [_ranked([rows[player] for player in members], beaten) for members in season.divisions]
    for upper, lower in pairwise(divisions):
        moving = min(season.plan.promote, len(upper) // 2, len(lower) // 2)
        for down, up in zip(reversed(upper), lower[:moving], strict=False):
            down.move, up.move = "down", None if up.dropped_out else "up"
    return [row for division in divisions for row in division]


def _allowed(points: list[Fraction], games: int) -> Fraction:
    """A member who had an extra game gets their average for the usual number."""
    return sum(points, Fraction(0)) * games / max(games, len(points))


def _ranked(seeded: list[Standing], beaten: dict[str, list[str]]) -> list[Standing]:
    def merit(row: Standing) -> tuple[bool, Fraction | int, Fraction, int]:
        return row.dropped_out, 1 if row.final_points is None else -row.final_points, -row.points, -row.wins

    ranked: list[Standing] = []
    # Both sorts are stable, so the seeding is the last tie-break.
    for _, group in groupby(sorted(seeded, key=merit), merit):
        level = {row.player: row for row in group}
        ahead = {player: sum(other in level for other in beaten[player]) for player in level}
        ranked += sorted(level.values(), key=lambda row: (-ahead[row.player], row.deadlines_missed))
    for rank, row in enumerate(ranked, 1):
        row.rank = rank
    return ranked
