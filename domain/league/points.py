"""Points by place."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from domain.league.state import Outcome


def points_for(outcome: Outcome, by_place: Sequence[int]) -> dict[str, Fraction]:
    """Those who tie, and the members of a side, share the points of the places that they cover."""
    sharing = Counter(placing.rank for placing in outcome.placings)
    points = {}
    for placing in outcome.placings:
        if placing.forfeit:
            covered: Sequence[int] = [0]
        elif outcome.verdict == "all_win":
            covered = by_place[:1]
        elif outcome.verdict == "all_lose":
            covered = by_place[-1:]
        else:
            covered = by_place[placing.rank - 1 : placing.rank - 1 + sharing[placing.rank]]
        points[placing.player] = Fraction(sum(covered), len(covered))
    return points
