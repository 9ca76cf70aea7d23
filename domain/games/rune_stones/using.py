"""The second action: play cards for their abilities."""

from collections.abc import Sequence
from typing import Literal

from domain.games.rune_stones import abilities, claims, turns
from domain.games.rune_stones.forest import ToadstoolUsed, path_ahead, require_toadstool
from domain.games.rune_stones.pack import Good
from domain.games.rune_stones.paying import Payment
from domain.games.rune_stones.plans import Order, Written, plan, rehearse, with_spare
from domain.games.rune_stones.state import State
from domain.games.rune_stones.summoning import require_distinct, require_in_hand
from domain.kernel import Chance, Command, Events, Refusal, Seat, rule


class Use(
    Command,
    usage="use <abilities> [with <payment>] [<toadstool>]"
    " | use [cards] <abilities> [[with] <toadstool>] [with <payment>]",
    fr="utiliser <abilities> [avec <payment>] [<toadstool>]"
    " | utiliser [les] [cartes] <abilities> [[avec] <toadstool>] [avec <payment>]",
):
    """Play two cards and use them in this order. `45a` and `45b` pick a side, and `45x` gives the ability up."""

    abilities: tuple[Written, ...]
    payment: tuple[Good, ...] = ()
    toadstool: Literal["no-loss"] | None = None


class Play(Command, usage="play <cards>", fr="jouer <cards>"):
    """Lay two cards down, in order to `use` them one at a time."""

    cards: tuple[int, ...]


@rule("turn", undoable=True)
def play(state: State, seat: Seat, command: Play, chance: Chance) -> Events:
    _require_playable(state, seat, command.cards)
    yield from _lay(state, seat, command.cards, chance)
    yield from turns.carry_on(state, seat, chance)


@rule("turn", undoable=True)
def use(state: State, seat: Seat, command: Use, chance: Chance) -> Events:
    turn, means = state.turn, state.means_to_act(seat)
    orders = [Order.read(written) for written in command.abilities]
    cards = tuple(order.card for order in orders)
    if turn.waiting:
        require_distinct(cards)
        if not set(cards) <= set(turn.waiting):
            raise Refusal("cards_waiting", cards=turn.waiting)
    else:
        _require_playable(state, seat, cards)
    orders = with_spare(orders, turn.waiting or cards, means)
    rehearse(means, state.cards, orders, command.payment, path_ahead(state, seat))
    spends_toadstool = command.toadstool and not turn.no_loss
    if spends_toadstool:
        require_toadstool(state, seat, "no-loss")
    if not turn.waiting:
        yield from _lay(state, seat, cards, chance)
    if spends_toadstool:
        yield ToadstoolUsed(seat, "no-loss")
    yield from _follow(state, seat, orders, command.payment, chance)
    yield from turns.carry_on(state, seat, chance)


def _require_playable(state: State, seat: Seat, cards: Sequence[int]) -> None:
    turns.require_no_action_yet(state, seat)
    require_in_hand(state, seat, cards)
    allowed = [2, 3] if "three-cards" in state.runes_of(seat) else [2]
    if len(cards) not in allowed:
        raise Refusal("wrong_card_count", allowed=allowed, named=len(cards))


def _lay(state: State, seat: Seat, cards: tuple[int, ...], chance: Chance) -> Events:
    yield from claims.settle_all(state, seat, chance)
    may_copy = tuple(other for other in state.opponents(seat) if state.druids[other].toadstools)
    yield abilities.CardsPlayed(seat, cards, may_copy)


def _follow(state: State, seat: Seat, orders: Sequence[Order], named: Payment, chance: Chance) -> Events:
    for card, letters, spare in orders:
        if letters == "x":
            yield from abilities.give_up(state, seat, card, chance)
            continue
        try:
            steps, _, named = plan(state.means(seat), state.cards[card], letters, named)
        except Refusal:
            # A roll or a choice before it did not go as hoped, so the card waits for another `use`.
            continue
        if spare is not None:
            yield abilities.AbilityGivenUp(seat, spare)
        yield from abilities.carry_out(state, seat, card, steps, chance)
