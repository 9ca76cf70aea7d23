"""What must be out of the way before a hero acts."""

from domain.games.fantastate.pieces import Hero
from domain.games.fantastate.state import State
from domain.kernel import Refusal, Seat


def excess(state: State, hero: Hero) -> int:
    """The letters that the hero must discard, having just drawn."""
    return max(0, len(hero.hand) - state.trait(hero, "intelligence"))


def steps_left(state: State) -> int:
    """The steps that a pair still has to take in a group move."""
    turn = state.turn
    if turn is None or turn.moved or turn.used or not state.options.group_move:
        return 0
    hero = state.hero(turn.seat)
    if len(state.crew(hero)) < 2:
        return 0
    return max(0, state.trait(hero, "speed") + turn.ride - turn.steps)


def has_moved(state: State) -> bool:
    """A group move is also over once a spell or a resignation has left it no further step."""
    return state.now.moved or (state.now.steps > 0 and not steps_left(state))


def actor(state: State) -> Seat:
    """Who has the pawn in hand: the turn's player, or their teammate for every other step of a group move."""
    turn = state.now
    if steps_left(state) and turn.steps % 2:
        return next(seat for seat in state.hero(turn.seat).seats if seat != turn.seat)
    return turn.seat


def free_hero(state: State, seat: Seat) -> Hero:
    """The seat's hero, if it is on the board with nothing to finish first."""
    hero = state.hero(seat)
    if hero.place is None:
        raise Refusal("start_first")
    if state.now.draft:
        raise Refusal("finish_naming")
    if not state.now.used:
        if state.raisable(hero):
            raise Refusal("raise_first", traits=state.raisable(hero))
        if any(due.kind != "curse" for due in hero.dues):
            raise Refusal("choose_first")
    return hero


def hero_on_tile(state: State, seat: Seat) -> Hero:
    """The seat's hero, if it may use the tile that it stands on."""
    hero = free_hero(state, seat)
    if state.now.used:
        raise Refusal("tile_used")
    if steps_left(state):
        raise Refusal("steps_left", steps=steps_left(state))
    return hero


def rival(state: State, seat: Seat, other: Seat) -> Hero:
    """The hero of a seat that a command names as an opponent."""
    if other not in state.opponents(seat):
        raise Refusal("not_an_opponent", opponents=state.opponents(seat))
    return state.hero(other)


def afford(hero: Hero, price: int) -> None:
    if hero.gold < price:
        raise Refusal("too_little_gold", needs=price, has=hero.gold)
