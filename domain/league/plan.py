"""How an organiser wants a league run."""

from datetime import timedelta
from typing import Literal

from msgspec import Raw, Struct

from domain.kernel import Invalid

MOST_MEMBERS = 2000
MOST_STAGES = 8
MOST_GAMES = 30
LONGEST_SEASON = timedelta(days=730)


class Stage(Struct, frozen=True, kw_only=True):
    ruleset: str
    options: Raw
    clock: Raw
    table_size: int
    games: int
    """For each member."""
    points: tuple[int, ...]
    """For each place, from first to last."""
    sizes: tuple[int, ...]
    """Every table size that the ruleset allows with these options."""

    def check(self) -> None:
        if self.table_size < 2 or self.table_size not in self.sizes:
            raise Invalid("wrong_player_count", players=self.table_size, allowed=[n for n in self.sizes if n > 1])
        _within("games", self.games, 1, MOST_GAMES)
        falling = list(self.points) == sorted(self.points, reverse=True)
        if len(self.points) != self.table_size or not falling or self.points[-1] < 0 or self.points[0] > 1000:
            raise Invalid("bad_league_points", places=self.table_size)

    def size_for(self, members: int) -> int:
        """How many of a division sit at one table: fewer than planned only if the division is that small."""
        return max((size for size in self.sizes if 2 <= size <= min(members, self.table_size)), default=members)

    def bots_for(self, members: int) -> int:
        """How many bots it takes to make a table that the ruleset allows."""
        return min(size for size in self.sizes if size >= members) - members


class Plan(Struct, frozen=True, kw_only=True):
    stages: tuple[Stage, ...]
    final: Stage | None = None
    """A last stage for the leaders of each division, who fill one table."""
    open: bool = False
    division_size: int = 12
    promote: int = 2
    """How many go up from each division, and how many down."""
    season_length: timedelta = timedelta(days=90)
    max_concurrent: int = 3
    max_members: int = MOST_MEMBERS
    dropouts: Literal["replace", "forfeit"] = "replace"
    auto_start: bool = True
    season_break: timedelta = timedelta(days=7)

    @property
    def all_stages(self) -> tuple[Stage, ...]:
        return (*self.stages, self.final) if self.final else self.stages

    def check(self, shortest: timedelta) -> None:
        _within("stages", len(self.stages), 1, MOST_STAGES)
        for stage in self.all_stages:
            stage.check()
        _within("division_size", self.division_size, max(stage.table_size for stage in self.stages), MOST_MEMBERS)
        _within("promote", self.promote, 0, MOST_MEMBERS)
        _within("max_concurrent", self.max_concurrent, 1, MOST_GAMES)
        _within("max_members", self.max_members, 2, MOST_MEMBERS)
        for name, length, least in (
            ("season_length", self.season_length, shortest),
            ("season_break", self.season_break, timedelta(0)),
        ):
            if not least <= length <= LONGEST_SEASON:
                raise Invalid(
                    "bad_league_length", field=name, seconds=int(least.total_seconds()), days=LONGEST_SEASON.days
                )


def _within(field: str, number: int, least: int, most: int) -> None:
    if not least <= number <= most:
        raise Invalid("bad_league_number", field=field, least=least, most=most)
