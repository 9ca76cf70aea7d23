"""The face-down piles, and all that is dealt from them.

The common piles have no order: each piece is rolled for as it is drawn. The odds are a shuffle's, and a move
that shows its player something new always makes a draw, which is how the table knows not to undo it.
"""

from domain.games.rune_stones.pack import COLOURS, Artifact, Card, Rune
from domain.games.rune_stones.state import State
from domain.kernel import Chance, Event, Events, Public, Roll, Seat, Shuffle, Viewer

HAND, LARGE_HAND = 4, 6


class CreatureDeckRemade(Public):
    def apply(self, state: State) -> None:
        state.creatures, state.spent = sorted(state.spent), []


class DeckShuffled(Event):
    seat: Seat
    shuffle: Shuffle

    def apply(self, state: State) -> None:
        druid = state.druids[self.seat]
        druid.deck, druid.discard = self.shuffle.of(druid.discard), []

    def seen_by(self, viewer: Viewer) -> Event:
        return DeckMixed(self.seat)


class DeckMixed(Public):
    seat: Seat


class CardsDrawn(Event):
    seat: Seat
    cards: tuple[int, ...]

    def apply(self, state: State) -> None:
        druid = state.druids[self.seat]
        druid.deck = [card for card in druid.deck if card not in self.cards]
        druid.hand = sorted([*druid.hand, *self.cards])

    def seen_by(self, viewer: Viewer) -> Event:
        return self if viewer == self.seat else HandRefilled(self.seat, len(self.cards))


class HandRefilled(Public):
    seat: Seat
    count: int


class DisplaySlid(Public):
    def apply(self, state: State) -> None:
        state.display.sort(key=lambda card: card is None)


class CreatureShown(Public):
    card: Card
    roll: Roll

    def apply(self, state: State) -> None:
        state.creatures.remove(self.card.number)
        shown = [*filter(None, state.display), self.card.number]
        state.display = [*shown, *[None] * (len(state.display) - len(shown))]


class TopCreatureTaken(Public):
    seat: Seat
    card: Card
    roll: Roll

    def apply(self, state: State) -> None:
        state.creatures.remove(self.card.number)
        state.druids[self.seat].discard.append(self.card.number)


class RuneDrawn(Public):
    rune: Rune
    roll: Roll

    def apply(self, state: State) -> None:
        state.bag.remove(self.rune)
        state.runes.append(self.rune)


class ForgeRefilled(Public):
    forge: int
    artifact: Artifact
    roll: Roll | None = None

    def apply(self, state: State) -> None:
        state.supply[self.artifact] -= 1
        state.forges[self.forge - 1] = self.artifact


def draw_back(state: State, seat: Seat, chance: Chance) -> Events:
    druid = state.druids[seat]
    size = LARGE_HAND if "hand" in state.runes_of(seat) else HAND
    while len(druid.hand) < size and (druid.deck or druid.discard):
        if not druid.deck:
            yield DeckShuffled(seat, chance.shuffle(len(druid.discard)))
        yield CardsDrawn(seat, tuple(druid.deck[: size - len(druid.hand)]))


def take_top_creature(state: State, seat: Seat, chance: Chance) -> Events:
    yield from _remake_creatures(state)
    if state.creatures:
        roll = chance.roll(len(state.creatures))
        yield TopCreatureTaken(seat, state.cards[roll.of(state.creatures)], roll)


def refill_display(state: State, chance: Chance) -> Events:
    while None in state.display and (state.creatures or state.spent):
        yield from _remake_creatures(state)
        roll = chance.roll(len(state.creatures))
        yield CreatureShown(state.cards[roll.of(state.creatures)], roll)
    if None in state.display and any(state.display[state.display.index(None) :]):
        yield DisplaySlid()


def draw_rune(state: State, chance: Chance) -> Events:
    if state.bag:
        roll = chance.roll(len(state.bag))
        yield RuneDrawn(roll.of(state.bag), roll)


def refill_forges(state: State, chance: Chance) -> Events:
    for number, forge in enumerate(state.board.forges, 1):
        if state.forges[number - 1]:
            continue
        if forge.wild:
            if state.supply["wild"]:
                yield ForgeRefilled(number, "wild")
        elif supply := [colour for colour in COLOURS for _ in range(state.supply[colour])]:
            roll = chance.roll(len(supply))
            yield ForgeRefilled(number, roll.of(supply), roll)


def _remake_creatures(state: State) -> Events:
    if state.spent and not state.creatures:
        yield CreatureDeckRemade()
