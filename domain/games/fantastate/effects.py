"""What each combat spell needs, and what it does."""

from domain.games.fantastate.board import PLACES, distance
from domain.games.fantastate.guards import rival
from domain.games.fantastate.items import wear
from domain.games.fantastate.pending import Effect
from domain.games.fantastate.pieces import FIGHTERS
from domain.games.fantastate.state import State
from domain.kernel import Events, Public, Refusal, Seat

CAPTURE_WEAR = 3
_ABOVE_THE_FIRST = {"sheep": 2, "weaken": 2, "wear": 2, "capture": 3}


class PawnPushed(Public):
    seat: Seat
    place: str

    def apply(self, state: State) -> None:
        state.hero(self.seat).place = self.place


class FoeAltered(Public):
    place: str
    by: int
    strength: int

    def apply(self, state: State) -> None:
        state.board[self.place].spell += self.by


class TurnedSheep(Public):
    seat: Seat

    def apply(self, state: State) -> None:
        hero = state.hero(self.seat)
        hero.sheep = hero.was_sheep = True


class MonsterCaptured(Public):
    seat: Seat
    place: str
    strength: int

    def apply(self, state: State) -> None:
        state.hero(self.seat).captive, state.board[self.place].captured = self.place, True


def level_of(state: State, effect: str) -> int:
    """The lowest level at which an effect can be cast."""
    return 1 if state.mode.together else _ABOVE_THE_FIRST.get(effect, 1)


def can_push(state: State, here: str, there: str) -> bool:
    return not state.mode.lively or distance(here, there) <= 1


def push_distance(state: State) -> int:
    return 3 if state.mode.lively else 1


def check(state: State, seat: Seat, effect: Effect) -> None:
    if effect.kind == "sheep" and state.hero(seat).made_sheep:
        raise Refusal("one_sheep_a_game")
    _check_object(state, seat, effect)


def still_possible(state: State, seat: Seat, effect: Effect) -> bool:
    try:
        _check_object(state, seat, effect)
    except Refusal:
        return False
    fought = state.turn.combat.place if state.turn and state.turn.combat else None
    return effect.kind != "capture" or effect.place != fought


def _check_object(state: State, seat: Seat, effect: Effect) -> None:
    hero, place = state.hero(seat), effect.place or ""
    victim = rival(state, seat, effect.victim) if effect.victim is not None else None
    if effect.kind in ("push", "boost", "weaken", "capture") and place not in PLACES:
        raise Refusal("no_such_tile", place=place)
    if effect.item and victim and effect.item not in victim.items:
        raise Refusal("victim_lacks_item", player=effect.victim, item=effect.item)
    if effect.kind == "push" and victim:
        if not victim.place or not can_push(state, hero.place or "", victim.place):
            raise Refusal("pawn_too_far", player=effect.victim)
        if distance(victim.place, place) != push_distance(state):
            raise Refusal("wrong_push", steps=push_distance(state), place=victim.place)
    elif effect.kind == "sheep" and victim and victim.was_sheep:
        raise Refusal("was_a_sheep", player=effect.victim)
    elif effect.kind in ("boost", "weaken"):
        if state.board[place].kind not in (("monster",) if state.mode.together else ("monster", "treasure")):
            raise Refusal("no_foe_here", place=place)
        if place in state.held():
            raise Refusal("treasure_held", place=place)
    elif effect.kind == "capture":
        _check_capture(state, seat, effect)


def _check_capture(state: State, seat: Seat, effect: Effect) -> None:
    if state.board[effect.place or ""].kind != "monster":
        raise Refusal("no_monster_here", place=effect.place)
    if state.hero(seat).captive:
        raise Refusal("one_captive")
    armed = any(kind in state.hero(other).items for other in state.opponents(seat) for kind in FIGHTERS)
    wanted = effect.victim is not None or effect.item is not None or (armed and state.mode.lively)
    if wanted and (effect.victim is None or effect.item not in FIGHTERS):
        raise Refusal("capture_wears")


def work(state: State, seat: Seat, effect: Effect) -> Events:
    place, victim = effect.place or "", effect.victim or seat
    if effect.kind == "push":
        yield PawnPushed(victim, place)
    elif effect.kind == "sheep":
        yield TurnedSheep(victim)
    elif effect.kind in ("boost", "weaken"):
        by = 1 if effect.kind == "boost" else -1
        yield FoeAltered(place, by, state.board[place].strength + by)
    elif effect.kind == "capture":
        yield MonsterCaptured(seat, place, state.board[place].tile.strength)
    if effect.item:
        yield from wear(state, victim, effect.item, CAPTURE_WEAR if effect.kind == "capture" else 1)
