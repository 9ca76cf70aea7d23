"""`guess`, `sabotage` and `pass`, whose meaning depends on the window that they answer."""

from domain.games.fantastate import races, riddles, waves
from domain.games.fantastate.casting import lift
from domain.games.fantastate.combat import ReactionPassed
from domain.games.fantastate.disputes import DisputeWaived
from domain.games.fantastate.pending import Answer, Hex
from domain.games.fantastate.state import State
from domain.games.fantastate.topics import topic
from domain.kernel import Chance, Command, Events, Seat, Text, Window, rule


class Guess(Command, usage="guess <names>", fr="deviner <names>"):
    """Guess a name. Several guesses go in order, with commas between them."""

    names: tuple[Text, ...]


class Sabotage(Command, usage="sabotage", fr="saboter"):
    """Roll for sixes instead of guessing."""


class Pass(Command, usage="pass", fr="passe | passer"):
    """Give no answer."""


def sealed(state: State, window: Window, seat: Seat) -> Command | None:
    if window.kind != "guess":
        return None
    answer = (state.race or state.call(topic(window))).answers.get(seat)
    if answer is None:
        return None
    return Sabotage() if answer.sabotage else Guess(answer.names) if answer.names else Pass()


def _seal(state: State, seat: Seat, answer: Answer, window: Window) -> Events:
    if state.race:
        yield from races.seal(state, state.race, seat, answer)
    else:
        yield from waves.seal(state, state.call(topic(window)), seat, answer)


def _hex(state: State, window: Window) -> Hex:
    return next(hex for hex in state.hexes if hex.id == topic(window))


@rule("guess", "riddle", "parry")
def guess(state: State, seat: Seat, command: Guess, chance: Chance, window: Window) -> Events:
    if window.kind == "guess":
        yield from _seal(state, seat, Answer(command.names), window)
    elif window.kind == "parry":
        hex = _hex(state, window)
        caster = state.hero(hex.caster)
        yield from races.guess_item(state, seat, hex.caster, caster.items["spell"], command.names, 1)
        yield from lift(state, hex, parried="spell" not in caster.items)
    elif owned := state.owned(topic(window)):
        hero, item = owned
        yield from races.guess_item(state, seat, hero.seats[0], item, command.names, item.owed[seat])
    else:
        yield from riddles.try_words(state, state.riddle(topic(window)), seat, command.names)


@rule("guess")
def sabotage(state: State, seat: Seat, _: Sabotage, chance: Chance, window: Window) -> Events:
    yield from _seal(state, seat, Answer(sabotage=True), window)


@rule("guess", "reaction", "parry", "dispute")
def pass_(state: State, seat: Seat, _: Pass, chance: Chance, window: Window) -> Events:
    if window.kind == "guess":
        yield from _seal(state, seat, Answer(), window)
    elif window.kind == "reaction":
        yield ReactionPassed(seat)
    elif window.kind == "parry":
        yield from lift(state, _hex(state, window), parried=False)
    else:
        yield DisputeWaived(topic(window), seat)
