"""The questions that the game has open."""

from collections.abc import Iterator

from domain.games.fantastate import races, waves
from domain.games.fantastate.combat import reactors
from domain.games.fantastate.disputes import decides_the_game, doubters, undecided
from domain.games.fantastate.flow import is_hexed
from domain.games.fantastate.guards import actor
from domain.games.fantastate.riddles import has_open_hint
from domain.games.fantastate.selling import open_sales
from domain.games.fantastate.spells import can_cast
from domain.games.fantastate.state import State
from domain.games.fantastate.topics import key
from domain.games.fantastate.turns import has_choices
from domain.kernel import Seat, Window


def windows(state: State) -> list[Window]:
    if state.ending:
        return []
    turn = _turn(state)
    return [*([turn] if turn else ()), *_names(state), *_claims(state), *_asides(state, turn)]


def _asking(name: str, kind: str, seats: tuple[Seat, ...], about: Seat) -> Window:
    return Window(name, kind, seats, seats, about=about)


def _turn(state: State) -> Window | None:
    turn = state.turn
    if turn is None or state.race:
        return None
    if turn.combat:
        waiting = reactors(state)
        crews = tuple(sorted(seat for each in waiting for seat in state.crew(state.hero(each))))
        return Window(key("reaction", turn.number), "reaction", crews, waiting, about=turn.seat) if waiting else None
    if state.hexes and is_hexed(state, turn.seat):
        return None
    seat = actor(state)
    return _asking(key("turn", turn.number, turn.steps), "turn", (seat,), seat)


def _sealing(state: State, name: str, maker: Seat, waiting: tuple[Seat, ...]) -> Window:
    guessers = tuple(sorted(state.others(maker)))
    return Window(name, "guess", guessers, waiting, tuple([seat for seat in guessers if seat not in waiting]), maker)


def _names(state: State) -> Iterator[Window]:
    for call in state.calls:
        if call.needs_clue:
            yield _asking(key("clue", call.id, call.wave), "clue", (call.seat,), call.seat)
        else:
            yield _sealing(state, key("wave", call.id, call.wave), call.seat, waves.unanswered(state, call))
    if race := state.race:
        name = key("race", race.id, races.guesses_allowed(state, race.rolls))
        yield _sealing(state, name, race.seat, races.unanswered(state, race))
    for hex in state.hexes:
        yield _asking(key("parry", hex.id), "parry", (hex.victim,), hex.caster)
    for riddle in state.riddles:
        others = tuple(sorted(state.others(riddle.seat)))
        yield Window(key("riddle", riddle.id), "riddle", others, about=riddle.seat, asks_bots=has_open_hint(riddle))
    for hero in state.standing if state.mode.secret_words else ():
        for item in hero.items.values():
            if guessers := tuple(sorted(seat for seat in item.owed if seat not in state.resigned)):
                yield Window(key("word", item.id), "riddle", guessers, about=hero.seats[0])


def _claims(state: State) -> Iterator[Window]:
    for claim in state.claims:
        seats = doubters(state, claim)
        if claim.disputer:
            yield _asking(key("vote", claim.id), "vote", undecided(state, claim), claim.seat)
        elif seats and claim.spoils and decides_the_game(state, claim):
            yield _asking(key("verdict", claim.id), "dispute", seats, claim.seat)
        elif seats:
            yield Window(key("dispute", claim.id), "dispute", seats, about=claim.seat, asks_bots=False)


def _asides(state: State, turn: Window | None) -> Iterator[Window]:
    """What may be done out of turn. A seat that is being asked anyway is offered it there."""
    asked = turn.open_to if turn else ()
    playing = asked if turn and turn.kind == "turn" else ()
    for sale in open_sales(state) if state.sales else ():
        yield Window(key("sale", sale.id), "sale", state.crew(state.hero(sale.buyer)), about=sale.seller)
    for hero in state.heroes:
        first = hero.seats[0]
        if has_choices(state, hero) and (seats := tuple(seat for seat in state.crew(hero) if seat not in playing)):
            yield Window(key("choice", first), "choice", seats, about=first)
        if can_cast(state, hero) and (seats := tuple(seat for seat in state.crew(hero) if seat not in asked)):
            yield Window(key("spell", first), "spell", seats, about=first, asks_bots=False)
