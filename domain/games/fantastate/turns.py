"""Beginning and ending a turn."""

from domain.games.fantastate import dues
from domain.games.fantastate.combat import check_foe
from domain.games.fantastate.guards import excess, has_moved, steps_left
from domain.games.fantastate.letters import LettersDiscarded, letters_here
from domain.games.fantastate.making import SPELL_LETTERS, WORKSHOPS
from domain.games.fantastate.pending import Turn
from domain.games.fantastate.pieces import Hero
from domain.games.fantastate.spells import may_enchant
from domain.games.fantastate.state import State
from domain.kernel import Chance, Command, Events, Public, Refusal, Seat, rule


class Done(Command, usage="done", fr="fini"):
    """End your turn."""


class TurnBegun(Public):
    seat: Seat
    round: int

    def apply(self, state: State) -> None:
        hero = state.hero(self.seat)
        state.turns += 1
        state.turn, state.round = Turn(state.turns, self.seat), self.round
        state.latest = (self.seat - 1) // state.mode.team_size
        state.sales = [sale for sale in state.sales if sale.seller not in hero.seats]
        hero.turns += 1
        for item in hero.items.values():
            item.rest = max(0, item.rest - 1)


class TurnEnded(Public):
    seat: Seat
    abandoned: bool
    """Whether a name was left unfinished."""

    def apply(self, state: State) -> None:
        hero, state.turn = state.hero(self.seat), None
        hero.dues = [due for due in hero.dues if due.kind != "curse"]
        for item in (item for each in state.heroes for item in each.items.values()):
            item.recalled = None
            item.owed = {seat: owed for seat, owed in item.owed.items() if seat != self.seat}
        for claim in (claim for claim in state.claims if claim.since < state.turns):
            claim.open_to = [seat for seat in claim.open_to if seat not in hero.seats]
        state.claims = [claim for claim in state.claims if claim.open_to or claim.disputer]


def next_up(state: State) -> tuple[Hero, int]:
    """The hero whose turn comes next, and in which round."""
    count = len(state.heroes)
    done = -1 if state.latest is None else max(0, state.round - 1) * count + (state.latest - state.first) % count
    turn = next(
        turn for turn in range(done + 1, done + 1 + count) if not state.heroes[(state.first + turn) % count].gone
    )
    return state.heroes[(state.first + turn) % count], turn // count + 1


def end_turn(state: State) -> Events:
    turn = state.now
    hero = state.hero(turn.seat)
    if too_many := excess(state, hero) if turn.used else 0:
        yield LettersDiscarded(turn.seat, tuple(hero.hand[-too_many:]))
    yield from dues.settle_unasked(state, hero, all_of_them=True)
    yield TurnEnded(turn.seat, turn.draft is not None)


def is_spent(state: State) -> bool:
    """Whether the turn has nothing left to ask of its player."""
    turn = state.now
    hero = state.hero(turn.seat)
    if turn.draft or turn.combat or not (has_moved(state) or turn.used) or (turn.used and excess(state, hero)):
        return False
    if hero.hand and any(riddle.seat == turn.seat for riddle in state.riddles) and state.monsters_left:
        return False
    return turn.used or not _tile_offers_something(state, turn.seat)


def _tile_offers_something(state: State, seat: Seat) -> bool:
    hero, square = state.hero(seat), state.square_under(seat)
    if square.kind == "castle":
        return hero.gold >= square.tile.gold
    if square.kind == "magician":
        return len(hero.hand) >= SPELL_LETTERS and (state.mode.together or not state.trait(hero, "magic"))
    if square.kind in WORKSHOPS:
        return bool(hero.hand)
    try:
        check_foe(state, seat)
    except Refusal:
        return letters_here(state, seat) > 0
    return True


def has_choices(state: State, hero: Hero) -> bool:
    """Whether the hero has something to decide that need not wait for its turn."""
    return bool(hero.dues or (hero.trophies and (state.raisable(hero) or may_enchant(state, hero))))


@rule("turn")
def done(state: State, seat: Seat, _: Done, chance: Chance) -> Events:
    hero = state.hero(seat)
    if hero.place is None:
        raise Refusal("start_first")
    if state.now.used and not state.now.draft and excess(state, hero):
        raise Refusal("discard_first", count=excess(state, hero))
    if steps_left(state):
        raise Refusal("steps_left", steps=steps_left(state))
    yield from end_turn(state)
