"""How a call ends: the item or treasure, the reward, and what a production spell adds."""

from collections.abc import Collection, Sequence
from typing import Literal

from domain.games.fantastate.dues import after_production
from domain.games.fantastate.items import ItemMade, open_to_dispute
from domain.games.fantastate.pending import Call
from domain.games.fantastate.pieces import Named
from domain.games.fantastate.points import award_point
from domain.games.fantastate.state import State
from domain.kernel import Events, Public, Seat

Outcome = Literal["found", "written", "sabotaged", "wrecked", "unfound", "given_up", "lapsed", "withdrawn"]


class CallClosed(Public):
    id: int
    seat: Seat
    kind: Named
    outcome: Outcome
    name: str
    """Empty if it stays secret."""
    by: tuple[Seat, ...]
    """Its finders, saboteurs or wreckers."""
    lost: tuple[str, ...]
    returned: tuple[str, ...]
    refund: int

    def apply(self, state: State) -> None:
        hero = state.hero(self.seat)
        hero.hand += self.returned
        hero.gold += self.refund
        state.put_back(self.lost)
        state.calls.remove(state.call(self.id))
        if self.name:
            state.revealed.append(self.name)


class RewardPaid(Public):
    seat: Seat
    gold: int

    def apply(self, state: State) -> None:
        state.hero(self.seat).gold += self.gold


def succeed(state: State, call: Call, finders: Sequence[Seat], counted: Collection[int] | None = None) -> Events:
    """`finders` are in turn order. `counted` are the places of the words that count after written guesses."""
    draft, seat = call.draft, call.seat
    kept = tuple(letter for place, letter in enumerate(draft.initials) if counted is None or place in counted)
    lost = [letter for place, letter in enumerate(draft.initials) if counted is not None and place not in counted]
    outcome: Outcome = "found" if counted is None else "written"
    spent = draft.initials if draft.kind == "ruse" else tuple(lost)
    yield CallClosed(
        call.id, seat, draft.kind, outcome, draft.name, tuple(finders), spent, (), 0 if finders else draft.reward
    )
    for place, finder in enumerate(finders):
        if share := draft.reward // len(finders) + (place < draft.reward % len(finders)):
            yield RewardPaid(finder, share)
    if draft.kind == "ruse":
        yield from award_point(state, seat, draft.place or "")
    elif kept:
        yield ItemMade(call.id, seat, draft.kind, draft.name, kept, len(kept))
    if kept:
        spoils = (draft.place,) if draft.place else ()
        yield from open_to_dispute(state, call.id, seat, draft.kind, draft.name, tuple(finders), spoils)
    yield from after_production(state, call, finders)


def fail(state: State, call: Call, outcome: Outcome, by: Sequence[Seat] = ()) -> Events:
    draft = call.draft
    lost, returned = (draft.initials, ()) if outcome in ("sabotaged", "wrecked") else ((), draft.initials)
    name = "" if outcome in ("lapsed", "withdrawn") else draft.name
    yield CallClosed(call.id, call.seat, draft.kind, outcome, name, tuple(by), lost, returned, draft.reward)
    if name:
        yield from after_production(state, call, ())
