"""The trophy, and how the game ends."""

from collections.abc import Sequence
from typing import Literal

from domain.games.clay_arena.arena import REACH, TROPHY, Arena, Creature, Thing
from domain.games.clay_arena.geometry import Disc, Spot, entries
from domain.games.clay_arena.state import State
from domain.kernel import Events, Public, Result, Seat, ranked

LAST_TURNS_EACH = 4
How = Literal["first_death", "melee", "picked_up", "last_side"]


class TrophyTaken(Public):
    creature: str
    how: How

    def apply(self, state: State) -> None:
        state.arena.holder = self.creature
        state.arena.things.pop(TROPHY, None)


class TrophyDropped(Public):
    trophy: Thing

    def apply(self, state: State) -> None:
        state.arena.holder = None
        state.arena.add(self.trophy)


class SideFell(Public):
    side: int
    seats: tuple[Seat, ...]
    outlasted: int

    def apply(self, state: State) -> None:
        state.arena.fallen[self.side] = self.outlasted


class LastTurnsBegan(Public):
    turns: int

    def apply(self, state: State) -> None:
        state.arena.last_turns = self.turns


class FightEnded(Public):
    why: Literal["last_side", "last_turns", "rounds"]

    def apply(self, state: State) -> None:
        state.phase, state.awaited, state.arena.playing = "over", (), ()


def take(creature: Creature, how: How) -> TrophyTaken:
    """An offspring brings the trophy to its parent."""
    return TrophyTaken(creature.parent or creature.id, how)


def drop(arena: Arena, by: Creature) -> TrophyDropped:
    radius = arena.pack.radii.scrap
    return TrophyDropped(Thing(id=TROPHY, at=arena.clear_spot(Disc(by.at, radius)), radius=radius, kind="trophy"))


def after_death(arena: Arena, dead: Creature, killer: Creature | None) -> Events:
    if arena.holder == dead.id:
        yield drop(arena, dead)
    elif not arena.trophy_in_play and not dead.parent:
        earned = killer is not None and killer in arena.foes(dead.seat)
        yield take(killer, "first_death") if killer and earned else drop(arena, dead)


def pick_up(arena: Arena, creature: Creature, path: Sequence[Spot] = ()) -> Events:
    """It takes a trophy that lies within its reach, or that it has just passed."""
    trophy = arena.things.get(TROPHY)
    if trophy and not creature.dead:
        passed = entries(path, trophy.disc.grown(REACH + creature.radius))
        if passed or creature.gap_to(trophy) <= REACH:
            yield take(creature, "picked_up")


def count_sides(state: State) -> Events:
    """After anything that can kill: who is out, and whether the end has come or begun."""
    arena, left = state.arena, state.sides_left
    outlasted = len(arena.fallen)
    for side, seats in enumerate(arena.sides):
        if side not in left and side not in arena.fallen:
            yield SideFell(side, seats, outlasted)
    if len(left) < 2:
        if arena.living and not arena.holder:
            yield take(arena.living[0], "last_side")
        yield FightEnded("last_side")
    elif len(left) == 2 and arena.trophy_in_play and arena.last_turns is None:
        yield LastTurnsBegan(2 * LAST_TURNS_EACH)


def standing(state: State) -> Result:
    """A seat scores the number of sides that it has outlasted."""
    arena, left = state.arena, state.sides_left
    best = [arena.side_of(arena.creatures[arena.holder].seat)] if arena.holder else left if len(left) == 1 else []
    scores: dict[Seat, tuple[int, ...]] = {
        seat: (arena.fallen.get(side, len(arena.fallen)),) for side, seats in enumerate(arena.sides) for seat in seats
    }
    winners = [seat for side in best for seat in arena.sides[side]]
    return ranked(scores, winners, state.resigned, arena.sides if state.options.teams else (), draw=True)
