"""The league aggregate: the only thing that adds events to a league."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from domain.kernel import Event
from domain.kernel.ruleset import events_in
from domain.league import events
from domain.league.plan import Plan
from domain.league.state import LeagueState
from domain.table.state import Record

EVENT_TYPES = {event.wire_name: event for event in events_in([events])}


class League:
    """One league in memory. Its rules are generators over its state, and refuse before their first event."""

    def __init__(self, state: LeagueState) -> None:
        self.state = state
        self.fresh: list[Record] = []
        """The records added since it was loaded."""

    @classmethod
    def found(cls, organiser: str, plan: Plan, now: datetime) -> "League":
        league = cls(LeagueState(plan=plan))
        league.run([events.LeagueFounded(organiser, plan)], now)
        return league

    @classmethod
    def replay(cls, records: Sequence[Record]) -> "League":
        league = cls(LeagueState(plan=Plan(stages=())))
        for record in records:
            league._apply(record)
        return league

    def run(self, happened: Iterable[Event], now: datetime) -> None:
        """Each event is applied as it is yielded."""
        for event in happened:
            record = Record(self.state.version + 1, now, None, event, 0)
            self._apply(record)
            self.fresh.append(record)

    def _apply(self, record: Record) -> None:
        record.event.apply(self.state)
        self.state.version = record.seq
