"""Ratings for each ruleset: a fold over a league's results, by openskill's Plackett-Luce model."""

from collections.abc import Iterable, Mapping
from datetime import datetime
from typing import NamedTuple

from domain.league.events import ResultAmended, ResultRecorded
from domain.league.state import LeagueState, Outcome, Placing
from domain.table.state import Record


class Skill(NamedTuple):
    mu: float = 25.0
    sigma: float = 25 / 3

    @property
    def rating(self) -> int:
        """What the player is very likely worth at least. A newcomer has 1000."""
        return round(1000 + 40 * (self.mu - 3 * self.sigma))


class RatingChange(NamedTuple):
    seq: int
    """Of the event that first recorded the result."""
    player: str
    ruleset: str
    game: str
    at: datetime
    mu: float
    sigma: float


def rate(outcome: Outcome, before: Mapping[str, Skill]) -> dict[str, Skill]:
    """The new skills of those whom this outcome rates. A side is rated as a team."""
    from openskill.models import PlackettLuce

    sides: dict[int | str, list[Placing]] = {}
    for placing in outcome.placings:
        if placing.rated:
            sides.setdefault(placing.side or placing.player, []).append(placing)
    if len(sides) < 2:
        return {}
    model = PlackettLuce()
    teams = [[model.rating(*before.get(each.player, Skill())) for each in side] for side in sides.values()]
    rated = model.rate(teams, ranks=[float(side[0].rank) for side in sides.values()])
    return {
        placing.player: Skill(rating.mu, rating.sigma)
        for side, team in zip(sides.values(), rated, strict=True)
        for placing, rating in zip(side, team, strict=True)
    }


def changes(state: LeagueState, records: Iterable[Record], skills: dict[str, dict[str, Skill]]) -> list[RatingChange]:
    """Carry `skills`, by ruleset and player, through these records.

    Each result counts as it stands today, in the place where it was first recorded. So after a `ResultAmended`,
    begin again from the first record.
    """
    found = []
    for record in records:
        if isinstance(record.event, ResultRecorded):
            season = state.seasons[record.event.season]
            fixture = season.fixture(record.event.table)
            ruleset = season.stage_of(fixture).ruleset
            if fixture.game and fixture.outcome:
                after = rate(fixture.outcome, skills.setdefault(ruleset, {}))
                skills[ruleset].update(after)
                found += [
                    RatingChange(record.seq, player, ruleset, fixture.game, record.at, *skill)
                    for player, skill in sorted(after.items())
                ]
    return found


def amended(records: Iterable[Record]) -> bool:
    return any(isinstance(record.event, ResultAmended) for record in records)
