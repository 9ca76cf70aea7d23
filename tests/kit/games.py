"""A game in memory, played by command lines with loaded dice."""

from collections import deque
from datetime import timedelta

import pytest

from domain.kernel import Chance, Refusal, Roll
from domain.kernel.grammar import Grammar
from domain.table.commands import TABLE_COMMANDS
from domain.table.routing import Aim
from domain.table.sight import seen_by, sight
from domain.table.simulation import EPOCH
from domain.table.state import Clock, Invitee
from domain.table.table import Table

ADA, BEA, CAL, DOT, ELI, FAY = range(1, 7)
NAMES = ["Ada", "Bea", "Cal", "Dot", "Eli", "Fay", "Gus", "Hal", "Ida", "Jon", "Kit", "Lou"]


class LoadedChance(Chance):
    def __init__(self, state, loaded):
        super().__init__(state.seed, state.nonces, state.draws)
        self.loaded = loaded

    def roll(self, sides=6):
        fair = super().roll(sides)
        if not self.loaded:
            return fair
        assert 1 <= self.loaded[0] <= sides, f"a die of {sides} cannot show {self.loaded[0]}"
        return Roll(fair.counter, sides, self.loaded.popleft())


class Game:
    """Arrange a position by changing `state`, then call `arranged()`."""

    def __init__(self, ruleset, players, options=None, seed="test", bots=(), pack=None, clock=None):
        self.ruleset, self.now, self.loaded = ruleset, EPOCH, deque()
        self.names = dict(enumerate(NAMES[:players], 1))
        self.grammar = Grammar([*TABLE_COMMANDS, *ruleset.rules], ruleset.french)
        seats = [Invitee(bot=True) if seat in bots else Invitee(name) for seat, name in self.names.items()]
        # By default nobody is ever taken for absent, so that a rule test can time out to the end.
        clock = clock or Clock(misses=10**6)
        self.table = Table.create(ruleset, ruleset.read_options(options or {}), seats, seed, EPOCH, clock, pack)
        self.table.chance = lambda: LoadedChance(self.table.state, self.loaded)
        for invitee in seats:
            if invitee.player:
                self.table.sit(invitee.player, EPOCH)

    @property
    def state(self):
        self.table.forget_windows()
        return self.table.game

    @property
    def result(self):
        return self.table.state.result

    def arranged(self):
        """Open and close windows to fit a state that the test has changed."""
        self.table.settle(self.now)
        return self

    def rolling(self, *values):
        self.loaded.extend(values)
        return self

    def play(self, seat, *lines):
        """Play the lines, and give the events that followed."""
        before = len(self.table.fresh)
        for line in lines:
            command, window = self.grammar.parse(line, self.names)
            self.table.play(seat, command, self.now, Aim(window=window))
        return [record.event for record in self.table.fresh[before:]]

    def refused(self, seat, line):
        """The code with which the line is refused."""
        with pytest.raises(Refusal) as caught:
            self.play(seat, line)
        return caught.value.code

    def time_out(self):
        """Let the earliest deadline pass."""
        self.now = self.table.deadlines()[0][0] + timedelta(seconds=1)
        self.table.expire(self.now, self.now)

    def windows(self, kind=None):
        return [window for window in self.table.windows().values() if kind in (None, window.kind)]

    def awaited(self):
        return sorted({seat for window in self.windows() for seat in window.awaiting})

    def sight(self, viewer):
        return sight(self.table, viewer)

    def view(self, viewer):
        return self.ruleset.view(self.state, viewer)

    def offers(self, seat):
        return {offer.command.wire_name: offer for seen in self.sight(seat).windows for offer in seen.offers}

    def events_seen_by(self, viewer):
        return [record.event for record in seen_by(self.table.fresh, viewer)]
