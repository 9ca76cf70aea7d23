"""Dealing, the exchange with the deck, and trades between players."""

from domain.games.clay_arena.state import Bid, State
from domain.games.clay_arena.words import Word, check_held, without
from domain.kernel import Chance, Command, Event, Events, Player, Public, Refusal, Seat, Shuffle, Viewer, rule

HAND, HAND_FOR_EACH = 4, 3


class Swap(
    Command, usage="swap <cards> | exchange <cards> | discard <cards>", fr="échanger <cards> | défausser <cards>"
):
    """Put cards under the deck and draw as many, once."""

    cards: tuple[Word, ...]


class Show(Command, usage="show <cards>", fr="montrer <cards>"):
    """Put cards up for trade."""

    cards: tuple[Word, ...]


class OfferCard(
    Command,
    usage="offer <card> for <wanted> [to <player>]",
    fr="proposer <card> contre <wanted> [à <player>]",
    named="offer",
):
    """Offer a card, face down, for one that is shown."""

    card: Word
    wanted: Word
    player: Player | None = None


class Accept(Command, usage="accept <card> [from <player>]", fr="accepter <card> [de <player>]"):
    """Take a card that you were offered, and give the one that you showed."""

    card: Word
    player: Player | None = None


class DeckShuffled(Event):
    shuffle: Shuffle
    deck: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.deck = list(self.deck)

    def seen_by(self, viewer: Viewer) -> Event:
        return DeckReady(len(self.deck))


class DeckReady(Public):
    count: int


class CardsDrawn(Event):
    seat: Seat
    returned: tuple[str, ...]
    cards: tuple[str, ...]
    blooms: int

    def apply(self, state: State) -> None:
        state.deck = [*state.deck, *self.returned][len(self.cards) + self.blooms :]
        state.hands[self.seat] = [*without(state.hands.get(self.seat, ()), self.returned), *self.cards]
        state.arena.blooms += (self.seat,) * self.blooms
        state.exchanged += (self.seat,) * bool(self.returned)

    def seen_by(self, viewer: Viewer) -> Event:
        return self if viewer == self.seat else CardsTaken(self.seat, len(self.cards), bool(self.returned), self.blooms)


class CardsTaken(Public):
    seat: Seat
    count: int
    exchange: bool
    blooms: int


class CardsShown(Public):
    seat: Seat
    cards: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.shown[self.seat] = state.shown.get(self.seat, ()) + self.cards


class CardOffered(Event):
    bid: Bid

    def apply(self, state: State) -> None:
        state.bids.append(self.bid)

    def seen_by(self, viewer: Viewer) -> Event:
        bid = self.bid
        return self if viewer in (bid.seat, bid.to) else OfferMade(bid.seat, bid.to, bid.wanted)


class OfferMade(Public):
    seat: Seat
    to: Seat
    wanted: str


class CardsTraded(Event):
    bid: Bid

    def apply(self, state: State) -> None:
        bid = self.bid
        assert bid.card
        state.hands[bid.seat] = [*without(state.hands[bid.seat], [bid.card]), bid.wanted]
        state.hands[bid.to] = [*without(state.hands[bid.to], [bid.wanted]), bid.card]
        state.shown[bid.to] = tuple(without(state.shown[bid.to], [bid.wanted]))
        state.bids = [other for other in state.bids if other != bid and other.wanted in state.shown[other.to]]

    def seen_by(self, viewer: Viewer) -> Event:
        bid = self.bid
        return self if viewer in (bid.seat, bid.to) else TradeMade(bid.seat, bid.to, bid.wanted)


class TradeMade(Public):
    seat: Seat
    to: Seat
    wanted: str


def deal(state: State, chance: Chance) -> Events:
    cards, each = state.arena.pack.cards, state.options.creatures_each
    hand = HAND if each == 1 else HAND_FOR_EACH * each
    playable = sum(card.kind != "bloom" for card in cards.values())
    merged = sorted(cards) * -(-hand * state.players // playable)
    shuffle = chance.shuffle(len(merged))
    yield DeckShuffled(shuffle, tuple(shuffle.of(merged)))
    for seat in state.seats:
        yield _draw(state, seat, hand)


def _draw(state: State, seat: Seat, count: int, returned: tuple[str, ...] = ()) -> CardsDrawn:
    deck, blooms = iter([*state.deck, *returned]), 0
    cards: list[str] = []
    while len(cards) < count:
        if state.arena.pack.cards[card := next(deck)].kind == "bloom":
            blooms += 1
        else:
            cards.append(card)
    return CardsDrawn(seat, returned, tuple(cards), blooms)


def spare_cards(state: State, seat: Seat) -> list[str]:
    """Those neither shown nor offered: a card can be in one trade only."""
    offered = [bid.card for bid in state.bids if bid.seat == seat]
    return without(state.hands[seat], [*state.shown.get(seat, ()), *offered])


def open_trades(state: State, seat: Seat) -> list[tuple[Seat, str]]:
    """The cards that others show, and for which the seat has made no offer."""
    asked = [(bid.to, bid.wanted) for bid in state.bids if bid.seat == seat]
    shown = [(other, card) for other, cards in state.shown.items() if other != seat for card in cards]
    return [trade for trade in dict.fromkeys(shown) if trade not in asked]


@rule("exchange")
def swap(state: State, seat: Seat, command: Swap, chance: Chance) -> Events:
    if seat in state.exchanged:
        raise Refusal("already_swapped")
    check_held(command.cards, spare_cards(state, seat))
    yield _draw(state, seat, len(command.cards), command.cards)


@rule("exchange", undoable=True)
def show(state: State, seat: Seat, command: Show, chance: Chance) -> Events:
    check_held(command.cards, spare_cards(state, seat))
    yield CardsShown(seat, command.cards)


@rule("trade", undoable=True)
def offer(state: State, seat: Seat, command: OfferCard, chance: Chance) -> Events:
    check_held([command.card], spare_cards(state, seat))
    owners = [
        other for other, card in open_trades(state, seat) if card == command.wanted and command.player in (None, other)
    ]
    if not owners:
        raise Refusal("card_not_shown", card=command.wanted)
    if len(owners) > 1:
        raise Refusal("which_player", seats=owners)
    yield CardOffered(Bid(seat, owners[0], command.wanted, command.card))


@rule("accept")
def accept(state: State, seat: Seat, command: Accept, chance: Chance) -> Events:
    bids = [
        bid for bid in state.bids if (bid.to, bid.card) == (seat, command.card) and command.player in (None, bid.seat)
    ]
    if not bids:
        raise Refusal("card_not_offered", card=command.card)
    if len(seats := sorted({bid.seat for bid in bids})) > 1:
        raise Refusal("which_player", seats=seats)
    yield CardsTraded(bids[0])
