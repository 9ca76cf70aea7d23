"""Victory points: buying a castle, and placing a point on a trait."""

from domain.games.fantastate.guards import afford, hero_on_tile
from domain.games.fantastate.items import lose
from domain.games.fantastate.pack import Trait
from domain.games.fantastate.pieces import Trophy
from domain.games.fantastate.state import State
from domain.kernel import Chance, Command, Events, Public, Refusal, Seat, rule


class Buy(Command, usage="buy | buy [the] castle", fr="acheter | acheter [le] château"):
    """Buy the castle that you are standing on."""


class Raise(Command, usage="raise <trait>", fr="augmenter <trait>"):
    """Place a point that you have won on a trait."""

    trait: Trait


class CastleBought(Public):
    seat: Seat
    place: str
    price: int

    def apply(self, state: State) -> None:
        state.hero(self.seat).gold -= self.price
        state.now.used = True


class PointWon(Public):
    seat: Seat
    place: str
    gold: int
    points: int

    def apply(self, state: State) -> None:
        hero = state.hero(self.seat)
        hero.gold += self.gold
        hero.trophies.append(Trophy(self.place))
        state.board[self.place].cleared = True


class PointPlaced(Public):
    seat: Seat
    trait: Trait

    def apply(self, state: State) -> None:
        next(trophy for trophy in state.hero(self.seat).trophies if trophy.trait is None).trait = self.trait


def award_point(state: State, seat: Seat, place: str) -> Events:
    tile = state.board[place].tile
    yield PointWon(seat, place, tile.gold if tile.kind == "treasure" else 0, state.hero(seat).points + 1)


@rule("turn")
def buy(state: State, seat: Seat, _: Buy, chance: Chance) -> Events:
    hero = hero_on_tile(state, seat)
    place, square = hero.place or "", state.square_under(seat)
    if square.kind != "castle":
        raise Refusal("no_castle_here", place=place)
    afford(hero, square.tile.gold)
    yield CastleBought(seat, place, square.tile.gold)
    yield from award_point(state, seat, place)


@rule("turn", "choice", undoable=True)
def raise_trait(state: State, seat: Seat, command: Raise, chance: Chance) -> Events:
    hero = state.hero(seat)
    if not state.raisable(hero):
        raise Refusal("no_point_to_place")
    if command.trait not in state.raisable(hero):
        raise Refusal("trait_at_most", trait=command.trait, traits=state.raisable(hero))
    yield PointPlaced(seat, command.trait)
    if state.trait(hero, "magic") and "charm" in hero.items and not state.mode.together:
        yield from lose(state, seat, "charm", "outgrown")
