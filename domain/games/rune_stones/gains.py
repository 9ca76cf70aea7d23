"""What a gain brings besides goods and points: rolls, creatures, toadstools and choices."""

from domain.games.rune_stones.decks import take_top_creature
from domain.games.rune_stones.pack import COLOURS, Gain, Toadstool
from domain.games.rune_stones.state import Claim, State
from domain.kernel import Chance, Event, Events, Public, Roll, Seat, Viewer


class ClaimOpened(Public):
    seat: Seat
    claim: Claim

    def apply(self, state: State) -> None:
        state.druids[self.seat].claims.append(self.claim)


class DieRolled(Public):
    seat: Seat
    roll: Roll
    times: int
    gain: Gain

    def apply(self, state: State) -> None:
        state.druids[self.seat].credit(self.gain)


class ToadstoolDrawn(Event):
    seat: Seat
    toadstool: Toadstool
    roll: Roll

    def apply(self, state: State) -> None:
        state.toadstools.remove(self.toadstool)
        state.druids[self.seat].toadstools.append(self.toadstool)

    def seen_by(self, viewer: Viewer) -> Event:
        # The roll would tell even its finder which toadstools are missing from the pile.
        return ToadstoolFound(self.seat, self.toadstool if viewer == self.seat else None)


class ToadstoolFound(Public):
    seat: Seat
    toadstool: Toadstool | None


def multiplied(gain: Gain, times: int) -> Gain:
    return {effect: count * times for effect, count in gain.items()}


def follow_up(state: State, seat: Seat, gain: Gain, chance: Chance, from_card: bool = False) -> Events:
    """The rest of a gain whose goods and points have just been credited."""
    druid, runes = state.druids[seat], state.runes_of(seat)
    for _ in range(gain.get("gem", 0)):
        most_held = sorted(COLOURS, key=lambda colour: (colour != druid.wild_colour, -druid.goods[colour]))
        yield ClaimOpened(seat, Claim("gem", tuple(most_held)))
    for _ in range(gain.get("swap", 0)):
        yield ClaimOpened(seat, Claim("swap"))
    for _ in range(gain.get("card", 0)):
        yield ClaimOpened(seat, Claim("card"))
    for _ in range(gain.get("top", 0)):
        yield from take_top_creature(state, seat, chance)
    for _ in range(min(gain.get("toadstool", 0), len(state.toadstools))):
        roll = chance.roll(len(state.toadstools))
        yield ToadstoolDrawn(seat, roll.of(state.toadstools), roll)
    times = 2 if from_card and "double-die" in runes else 1
    for _ in range(gain.get("die", 0)):
        if "choice" in runes:
            yield ClaimOpened(seat, Claim("face", times=times))
        else:
            roll = chance.roll(len(state.board.die))
            face = multiplied(roll.of(state.board.die), times)
            yield DieRolled(seat, roll, times, face)
            yield from follow_up(state, seat, face, chance)
