"""Carries out the abilities of played cards, and clears the cards away."""

from collections.abc import Sequence

from domain.games.rune_stones.forest import advance
from domain.games.rune_stones.gains import follow_up
from domain.games.rune_stones.pack import Gain, Good
from domain.games.rune_stones.plans import Step
from domain.games.rune_stones.state import State
from domain.kernel import Chance, Events, Public, Seat


class CardsPlayed(Public):
    seat: Seat
    cards: tuple[int, ...]
    may_copy: tuple[Seat, ...]
    """Every opponent with a face-down toadstool, of whatever kind."""

    def apply(self, state: State) -> None:
        druid, turn = state.druids[self.seat], state.turn
        druid.hand = [card for card in druid.hand if card not in self.cards]
        turn.action, turn.played, turn.waiting = "abilities", list(self.cards), list(self.cards)
        for seat in self.may_copy:
            state.druids[seat].copyable = sorted({*state.druids[seat].copyable, *self.cards})


class AbilityUsed(Public):
    seat: Seat
    card: int
    paid: tuple[Good, ...]
    gain: Gain
    extra_point: bool

    def apply(self, state: State) -> None:
        druid = state.druids[self.seat]
        druid.debit(self.paid)
        druid.credit(self.gain)
        druid.points += self.extra_point
        if self.seat == state.turn.seat and self.card in state.turn.waiting:
            state.turn.waiting.remove(self.card)


class AbilityGivenUp(Public):
    seat: Seat
    card: int

    def apply(self, state: State) -> None:
        state.turn.waiting.remove(self.card)


class CardsCleared(Public):
    seat: Seat
    kept: tuple[int, ...]
    lost: int | None

    def apply(self, state: State) -> None:
        state.turn.played = []
        state.druids[self.seat].discard += self.kept
        if self.lost is not None:
            (state.retired if self.lost in state.druid_cards else state.spent).append(self.lost)


def carry_out(state: State, seat: Seat, card: int, steps: Sequence[Step], chance: Chance) -> Events:
    extra_due = "extra-point" in state.runes_of(seat)
    for side, paid in steps:
        extra = extra_due and "points" in side.get
        extra_due = extra_due and not extra
        yield AbilityUsed(seat, card, paid, side.get, extra)
        yield from follow_up(state, seat, side.get, chance, from_card=True)


def give_up(state: State, seat: Seat, card: int, chance: Chance) -> Events:
    yield AbilityGivenUp(seat, card)
    yield from advance(state, seat, chance)


def card_lost(played: Sequence[int]) -> int:
    return min(played) if len(played) == 3 else max(played)


def clear_cards(state: State) -> Events:
    turn = state.turn
    if turn.played and not turn.waiting:
        lost = None if turn.no_loss else card_lost(turn.played)
        yield CardsCleared(turn.seat, tuple(card for card in turn.played if card != lost), lost)
