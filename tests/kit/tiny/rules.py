"""Hidden Number: the smallest game with a turn, a secret, a clue, sealed answers and a die.

In turn, each player hides a number from 1 to 3 behind a clue. The others seal a guess, and each finder
scores a die roll.
"""

from msgspec import Struct

from domain.kernel import Chance, Command, Event, GameState, Note, Public, Refusal, Roll, rule


class State(GameState):
    players: int
    turns: int
    scores: dict[int, int]
    turn: int = 0
    number: int | None = None
    clue: Note | None = None
    guesses: dict[int, int] = {}

    @property
    def hider(self):
        return self.turn % self.players + 1

    @property
    def playing(self):
        return tuple(seat for seat in self.scores if seat not in self.resigned)

    @property
    def guessers(self):
        return tuple(seat for seat in self.playing if seat != self.hider)


class View(Struct):
    scores: dict[int, int]
    clue: Note | None
    number: int | None


class Hide(Command, usage="hide <number> <clue>", fr="cacher <number> <clue>"):
    number: int
    clue: Note


class Guess(Command, usage="guess <number>", fr="deviner <number>"):
    number: int


class Hidden(Event):
    seat: int
    number: int
    clue: Note

    def apply(self, state):
        state.number, state.clue = self.number, self.clue

    def seen_by(self, viewer):
        return self if viewer == self.seat else ClueGiven(self.seat, self.clue)


class ClueGiven(Public):
    seat: int
    clue: Note


class Guessed(Event):
    seat: int
    number: int

    def apply(self, state):
        state.guesses[self.seat] = self.number

    def seen_by(self, viewer):
        return self if viewer == self.seat else AnswerSealed(self.seat)


class AnswerSealed(Public):
    seat: int


class Found(Public):
    seat: int
    die: Roll

    def apply(self, state):
        state.scores[self.seat] += self.die.value


class TurnEnded(Public):
    def apply(self, state):
        state.turn, state.number, state.clue, state.guesses = state.turn + 1, None, None, {}


@rule("turn")
def hide(state: State, seat: int, command: Hide, chance: Chance):
    if not 1 <= command.number <= 3:
        raise Refusal("out_of_range", number=command.number)
    yield Hidden(seat, command.number, command.clue)


@rule("guess")
def guess(state: State, seat: int, command: Guess, chance: Chance):
    yield Guessed(seat, command.number)
    yield from reveal_if_all_answered(state, chance)


def reveal_if_all_answered(state, chance):
    if state.number and all(seat in state.guesses for seat in state.guessers):
        for seat in state.guessers:
            if state.guesses[seat] == state.number:
                yield Found(seat, chance.roll())
        yield from end_turn(state)


def end_turn(state):
    yield TurnEnded()
    while state.hider in state.resigned:
        yield TurnEnded()
