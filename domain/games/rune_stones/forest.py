"""The Enchanted Forest: familiars, and what toadstools have in common."""

from domain.games.rune_stones.gains import follow_up
from domain.games.rune_stones.pack import COLOURS, Gain, Rune, Toadstool
from domain.games.rune_stones.state import State
from domain.kernel import Chance, Events, Public, Refusal, Seat

REACTION_RUNES: tuple[Rune, ...] = ("resource", "copy")


class FamiliarAdvanced(Public):
    seat: Seat
    space: int
    gain: Gain

    def apply(self, state: State) -> None:
        druid = state.druids[self.seat]
        state.steps += 1
        druid.space, druid.arrived = self.space, state.steps
        druid.credit(self.gain)


class ToadstoolUsed(Public):
    seat: Seat
    toadstool: Toadstool

    def apply(self, state: State) -> None:
        druid = state.druids[self.seat]
        druid.toadstools.remove(self.toadstool)
        if not druid.toadstools:
            druid.copyable = []
        if self.toadstool == "no-loss":
            state.turn.no_loss = True
        elif self.toadstool == "wild-gems":
            state.turn.wild = list(COLOURS)


def path_ahead(state: State, seat: Seat) -> tuple[Gain, ...]:
    return state.forest.spaces[state.druids[seat].space :] if state.forest else ()


def advance(state: State, seat: Seat, chance: Chance) -> Events:
    if path := path_ahead(state, seat):
        yield FamiliarAdvanced(seat, state.druids[seat].space + 1, path[0])
        yield from follow_up(state, seat, path[0], chance)


def race(state: State) -> list[Seat]:
    """The familiars that have left their start, from the front."""
    druids = state.druids
    running = [seat for seat in state.playing if druids[seat].space]
    return sorted(running, key=lambda seat: (-druids[seat].space, druids[seat].arrived))


def require_toadstool(state: State, seat: Seat, toadstool: Toadstool, count: int = 1) -> None:
    held = state.druids[seat].toadstools.count(toadstool)
    if held < count:
        raise Refusal("no_such_toadstool", toadstool=toadstool, needs=count, has=held)


def borrowable(state: State, seat: Seat) -> list[Rune]:
    """Opponents' runes that the seat lacks, less those that do nothing in its own turn."""
    barred = (*state.runes_of(seat), *REACTION_RUNES)
    theirs = {rune for other in state.opponents(seat) for rune in state.druids[other].runes}
    return sorted(theirs.difference(barred))
