"""What happens by itself: after every command, the game goes on until it has to ask somebody."""

from domain.games.fantastate import answers, dues, races, waves
from domain.games.fantastate.casting import lift
from domain.games.fantastate.combat import reactors, roll_combat
from domain.games.fantastate.disputes import VoteCast, count_votes
from domain.games.fantastate.endings import end_when_settled, ending_due
from domain.games.fantastate.outcomes import fail
from domain.games.fantastate.pieces import Hero
from domain.games.fantastate.state import State
from domain.games.fantastate.topics import topic
from domain.games.fantastate.turns import TurnBegun, end_turn, is_spent, next_up
from domain.kernel import Chance, Events, Seat, Window


def carry_on(state: State, chance: Chance) -> Events:
    if state.ending:
        return
    yield from _close_what_is_answered(state, chance)
    if state.turn and state.turn.combat and not reactors(state) and not is_hexed(state, state.turn.seat):
        yield from roll_combat(state, state.turn.combat, chance)
    for hero in state.standing:
        yield from dues.settle_unasked(state, hero)
    if state.turn and not state.race and is_spent(state):
        yield from end_turn(state)
    if state.turn or state.race:
        return
    if ending := ending_due(state):
        yield from end_when_settled(state, ending)
        return
    hero, round = next_up(state)
    if not _must_wait(state, hero):
        yield TurnBegun(state.leader(hero), round)


def is_hexed(state: State, seat: Seat) -> bool:
    return any(hex.victim == seat for hex in state.hexes)


def _close_what_is_answered(state: State, chance: Chance) -> Events:
    for call in list(state.calls):
        if not call.needs_clue and not waves.unanswered(state, call):
            yield from waves.play_out(state, call, chance)
    if state.race and not races.unanswered(state, state.race):
        yield from races.finish(state, state.race)
    for claim in [claim for claim in state.claims if claim.disputer]:
        yield from count_votes(state, claim)
    for hex in list(state.hexes):
        spell = state.hero(hex.caster).items.get("spell")
        if spell is None or not spell.secret:
            yield from lift(state, hex, parried=True)


def _must_wait(state: State, hero: Hero) -> bool:
    """With `overlap`, only its maker's own turn waits for a name, unless it is a ruse that would win."""
    return any(
        not state.options.overlap
        or call.seat in hero.seats
        or (call.draft.kind == "ruse" and state.hero(call.seat).points + 1 >= state.target)
        for call in state.calls
    )


def silence(state: State, window: Window, seat: Seat, chance: Chance) -> Events:
    if window.kind == "turn":
        yield from end_turn(state)
    elif window.kind == "clue":
        yield from fail(state, state.call(topic(window)), "given_up")
    elif window.kind == "vote":
        yield VoteCast(topic(window), seat, state.claim(topic(window)).name, "for")
    else:
        yield from answers.pass_(state, seat, answers.Pass(), chance, window)
