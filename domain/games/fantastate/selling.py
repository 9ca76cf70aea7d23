"""Selling an item to another hero, who answers in their own time."""

from domain.games.fantastate.guards import afford, free_hero, rival
from domain.games.fantastate.items import held_item, lose, under_way
from domain.games.fantastate.pending import Sale
from domain.games.fantastate.pieces import Gear
from domain.games.fantastate.state import State
from domain.games.fantastate.topics import topic
from domain.kernel import Chance, Command, Events, Player, Public, Refusal, Seat, Window, rule

DEAREST = 99


class Sell(
    Command,
    usage="sell <item> <player> <gold> | sell <item> to <player> for <gold> [gold]",
    fr="vendre <item> <player> <gold> | vendre <item> à <player> pour <gold> [pièce] [pièces]",
):
    """Offer an item to another hero."""

    item: Gear
    player: Player
    gold: int


class Accept(Command, usage="accept", fr="accepter"):
    """Buy the item that you are offered. It replaces the one that you have."""


class Reject(Command, usage="reject", fr="rejeter"):
    """Turn down the item that you are offered."""


class SaleOffered(Public):
    id: int
    seat: Seat
    buyer: Seat
    kind: Gear
    price: int

    def apply(self, state: State) -> None:
        item = state.hero(self.seat).items[self.kind]
        state.sales.append(Sale(self.id, self.seat, self.buyer, self.kind, item.id, self.price))
        state.next_id, state.now.offered = self.id + 1, True


class ItemSold(Public):
    seat: Seat
    buyer: Seat
    kind: Gear
    price: int

    def apply(self, state: State) -> None:
        seller, buyer = state.hero(self.seat), state.hero(self.buyer)
        buyer.items[self.kind] = seller.items.pop(self.kind)
        buyer.gold -= self.price
        seller.gold += self.price
        state.sales = [sale for sale in state.sales if sale.item != buyer.items[self.kind].id]


class SaleRejected(Public):
    id: int
    seat: Seat

    def apply(self, state: State) -> None:
        state.sales = [sale for sale in state.sales if sale.id != self.id]


def open_sales(state: State) -> list[Sale]:
    """The offers whose item is still with its seller, and is not in a combat."""
    fighter = state.hero(state.turn.seat) if state.turn and state.turn.combat else None
    return [
        sale
        for sale in state.sales
        if (owned := state.owned(sale.item))
        and owned[0] is state.hero(sale.seller)
        and not state.hero(sale.buyer).gone
        and fighter is not owned[0]
        and fighter is not state.hero(sale.buyer)
    ]


@rule("turn")
def sell(state: State, seat: Seat, command: Sell, chance: Chance) -> Events:
    if not state.mode.lively:
        raise Refusal("not_in_this_mode", mode=state.options.mode)
    held_item(free_hero(state, seat), command.item)
    rival(state, seat, command.player)
    if state.now.offered:
        raise Refusal("one_sale_a_turn")
    if not 0 <= command.gold <= DEAREST:
        raise Refusal("gold_out_of_range", most=DEAREST)
    yield SaleOffered(state.next_id, seat, command.player, command.item, command.gold)


@rule("sale")
def accept(state: State, seat: Seat, _: Accept, chance: Chance, window: Window) -> Events:
    sale, hero = next(sale for sale in state.sales if sale.id == topic(window)), state.hero(seat)
    afford(hero, sale.price)
    draft = state.turn.draft if state.turn and state.turn.seat in hero.seats else None
    if sale.kind in under_way(state, hero) or (draft and draft.kind == sale.kind):
        raise Refusal("item_under_way", item=sale.kind)
    if sale.kind in hero.items:
        yield from lose(state, seat, sale.kind, "dropped")
    yield ItemSold(sale.seller, seat, sale.kind, sale.price)


@rule("sale")
def reject(state: State, seat: Seat, _: Reject, chance: Chance, window: Window) -> Events:
    yield SaleRejected(topic(window), seat)
