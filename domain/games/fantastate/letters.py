"""Drawing letters on the green tiles, and discarding them."""

from collections.abc import Iterable
from typing import Annotated

from domain.games.fantastate.guards import excess, hero_on_tile
from domain.games.fantastate.pieces import GREEN, Hero
from domain.games.fantastate.state import State
from domain.kernel import Chance, Command, Events, Public, Refusal, Roll, Seat, Token, rule
from domain.words import fold

Letter = Annotated[str, Token(r"[^\W\d_]{1,9}", upper=True)]


class Draw(Command, usage="draw | draw [a] [letter] [letters]", fr="piocher | piocher [une] [des] [lettre] [lettres]"):
    """Draw the letters that your green tile gives."""


class Discard(Command, usage="discard <letters>", fr="défausser <letters>"):
    """Put back the letters that you have too many."""

    letters: tuple[Letter, ...]


class LettersDrawn(Public):
    seat: Seat
    letters: tuple[str, ...]
    rolls: tuple[Roll, ...]

    def apply(self, state: State) -> None:
        for letter in self.letters:
            state.bag.remove(letter)
        state.hero(self.seat).hand += self.letters
        if state.turn:
            state.turn.used = True


class LettersDiscarded(Public):
    seat: Seat
    letters: tuple[str, ...]

    def apply(self, state: State) -> None:
        spend(state.hero(self.seat), self.letters)
        state.put_back(self.letters)


def spend(hero: Hero, letters: Iterable[str]) -> None:
    for letter in letters:
        hero.hand.remove(letter)


def draw_letters(state: State, seat: Seat, count: int, chance: Chance) -> Events:
    bag = list(state.bag)
    rolls = tuple(chance.roll(len(bag) - drawn) for drawn in range(min(count, len(bag))))
    if rolls:
        yield LettersDrawn(seat, tuple(bag.pop(roll.value - 1) for roll in rolls), rolls)


def letters_here(state: State, seat: Seat) -> int:
    """How many letters the seat's tile would give it."""
    hero, kind = state.hero(seat), state.square_under(seat).kind
    room = max(0, state.trait(hero, "intelligence") - len(hero.hand))
    gives = {"trees": 1, "forest": 1, "sheep": 2, "flowers": room}.get(kind, 0)
    past_the_limit = state.mode.lively or (state.mode.secret_words and kind == "forest")
    return min(gives if past_the_limit else min(gives, room), len(state.bag))


@rule("turn")
def draw(state: State, seat: Seat, _: Draw, chance: Chance) -> Events:
    hero = hero_on_tile(state, seat)
    if state.square_under(seat).kind not in GREEN:
        raise Refusal("no_letters_here", place=hero.place)
    if not state.bag:
        raise Refusal("bag_empty")
    if not letters_here(state, seat):
        raise Refusal("hand_full", limit=state.trait(hero, "intelligence"))
    yield from draw_letters(state, seat, letters_here(state, seat), chance)


@rule("turn", undoable=True)
def discard(state: State, seat: Seat, command: Discard, chance: Chance) -> Events:
    hero = state.hero(seat)
    if state.now.draft:
        raise Refusal("finish_naming")
    if not excess(state, hero):
        raise Refusal("nothing_to_discard", limit=state.trait(hero, "intelligence"))
    hand, chosen = list(hero.hand), []
    for typed in (each for word in command.letters for each in ([word] if word in state.alphabet else word)):
        # A keyboard without accents can still discard a Č.
        letter = typed if typed in hand else next((held for held in hand if fold(held) == fold(typed)), None)
        if letter is None:
            raise Refusal("letters_not_in_hand", letters=[typed], hand=" ".join(hero.hand))
        hand.remove(letter)
        chosen.append(letter)
    if len(chosen) > excess(state, hero):
        raise Refusal("discard_first", count=excess(state, hero))
    yield LettersDiscarded(seat, tuple(chosen))
