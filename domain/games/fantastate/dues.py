"""What a production spell leaves behind in Action: a boon for each finder, and a toll for one laggard."""

from collections.abc import Sequence
from typing import Literal

from domain.games.fantastate.items import wear
from domain.games.fantastate.names import words_found
from domain.games.fantastate.pending import Call
from domain.games.fantastate.pieces import FIGHTERS, Due, Hero
from domain.games.fantastate.state import State
from domain.kernel import Chance, Command, Events, Player, Public, Refusal, Seat, rule

Means = Literal["gold", "weapon", "companion"]


class Choose(Command, usage="choose <means>", fr="choisir <means>"):
    """Take a boon, or pay a toll, in gold or on an item."""

    means: Means


class Curse(Command, usage="curse <player>", fr="maudire <player>"):
    """Make one of those who found the fewest words pay your spell's toll."""

    player: Player


class DueFallen(Public):
    seat: Seat
    due: Due

    def apply(self, state: State) -> None:
        state.hero(self.seat).dues.append(self.due)


class DueSettled(Public):
    seat: Seat
    due: Due
    gold: int = 0
    """Taken from the bank, or if negative, paid to it."""

    def apply(self, state: State) -> None:
        hero = state.hero(self.seat)
        hero.dues.remove(self.due)
        hero.gold += self.gold


class ItemMended(Public):
    seat: Seat
    kind: Literal["weapon", "companion"]
    uses_left: int

    def apply(self, state: State) -> None:
        state.hero(self.seat).items[self.kind].uses_left = self.uses_left


def after_production(state: State, call: Call, finders: Sequence[Seat]) -> Events:
    if level := call.draft.production:
        yield from (DueFallen(finder, Due("boon", level)) for finder in finders)
        best = {
            seat: max((len(words_found(state, call.draft.name, name)) for name in call.tried.get(seat, ())), default=0)
            for seat in state.opponents(call.seat)
        }
        if best:
            yield DueFallen(call.seat, Due("curse", level, tuple(s for s in best if best[s] == min(best.values()))))


def next_due(hero: Hero) -> Due | None:
    return next((due for due in hero.dues if due.kind != "curse"), None)


def means_for(state: State, hero: Hero, due: Due) -> list[Means]:
    """How a boon can be taken or a toll paid. Whoever can pay in no way gives the gold that they have."""
    held = [kind for kind in FIGHTERS if kind in hero.items]
    if due.kind == "boon":
        return ["gold", *(kind for kind in held if hero.items[kind].uses_left < state.house.item_uses)]
    return ["gold", *held] if hero.gold >= due.level or not held else [*held]


def settle(state: State, seat: Seat, due: Due, means: Means) -> Events:
    hero = state.hero(seat)
    if means == "gold":
        yield DueSettled(seat, due, due.level if due.kind == "boon" else -min(due.level, hero.gold))
        return
    yield DueSettled(seat, due)
    if due.kind == "boon":
        yield ItemMended(seat, means, min(state.house.item_uses, hero.items[means].uses_left + due.level))
    else:
        yield from wear(state, seat, means, due.level)


def settle_unasked(state: State, hero: Hero, all_of_them: bool = False) -> Events:
    """Settle the dues that leave no choice, or at the end of a turn, all of them in the first way."""
    while (due := next_due(hero)) and (all_of_them or len(means_for(state, hero, due)) == 1):
        yield from settle(state, state.leader(hero), due, means_for(state, hero, due)[0])


@rule("turn", "choice")
def choose(state: State, seat: Seat, command: Choose, chance: Chance) -> Events:
    hero = state.hero(seat)
    due = next_due(hero)
    if due is None:
        raise Refusal("nothing_to_choose")
    if command.means not in means_for(state, hero, due):
        raise Refusal("cannot_choose_that", means=means_for(state, hero, due))
    yield from settle(state, seat, due, command.means)


@rule("turn", "choice")
def curse(state: State, seat: Seat, command: Curse, chance: Chance) -> Events:
    due = next((due for due in state.hero(seat).dues if due.kind == "curse"), None)
    if due is None:
        raise Refusal("nobody_to_curse")
    if command.player not in due.among or command.player in state.resigned:
        raise Refusal("not_a_laggard", among=due.among)
    yield DueSettled(seat, due)
    yield DueFallen(command.player, Due("toll", due.level))
