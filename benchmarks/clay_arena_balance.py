"""Measures Clay Arena by bot games: how they end, how long they take, and how each card's holders fare.

python -m benchmarks.clay_arena_balance [--games 200] [--seed 0] [--players N]... [--pack FILE] [--option KEY=VALUE]...

It exits with 1 if a game does not finish, if fewer than 90% have a winner, or if a card's holders win more than
twice or less than half their share.
"""

import argparse
import sys
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median
from time import process_time

from domain.games.clay_arena.cards import CardsDrawn
from domain.games.clay_arena.laying import CreatureBuilt
from domain.games.clay_arena.ruleset import RULESET
from domain.table.simulation import self_play

LEAST_WITH_WINNER = 0.9
LEAST_SHARE, MOST_SHARE = 0.5, 2


def cards_held(table):
    """Each seat's cards as the fight begins."""
    held = defaultdict(set)
    for event in (record.event for record in table.fresh):
        if isinstance(event, CardsDrawn) and event.blooms:
            held[event.seat].add("bloom")
        elif isinstance(event, CreatureBuilt):
            held[event.creature.seat].update(event.creature.cards, event.powers)
    return held


class Tally:
    def __init__(self, players):
        self.players, self.games, self.finished, self.with_winner, self.seconds = players, 0, 0, 0, 0.0
        self.rounds, self.seat_wins, self.starter_wins = [], Counter(), 0
        self.wins, self.due = Counter(), Counter()

    def count(self, table):
        self.games += 1
        if not (result := table.state.result):
            return
        arena = table.game.arena
        self.finished += 1
        self.with_winner += bool(result.winners)
        self.rounds.append(arena.round)
        self.seat_wins.update(result.winners)
        self.starter_wins += arena.sides[arena.order[0]][0] in result.winners
        for seat, cards in cards_held(table).items():
            for card in cards:
                self.wins[card] += seat in result.winners
                self.due[card] += len(result.winners) / self.players

    @property
    def shares(self):
        """For each card, its holders' wins over the wins that as many average seats had."""
        return {card: self.wins[card] / due for card, due in self.due.items() if due}

    def faults(self):
        if self.finished < self.games:
            yield f"{self.games - self.finished} games did not finish"
        if self.with_winner < LEAST_WITH_WINNER * self.games:
            yield f"only {self.with_winner} games had a winner"
        for card, share in self.shares.items():
            if not LEAST_SHARE <= share <= MOST_SHARE:
                yield f"the holders of {card} won {share:.2f} of their share"

    def row(self):
        shares = self.shares
        ends = [f"{card} {shares[card]:.2f}" for card in (min(shares, key=shares.get), max(shares, key=shares.get))]
        return (
            f"| {self.players} | {self.finished} of {self.games} | {self.with_winner} "
            f"| {median(self.rounds):g} ({min(self.rounds)} to {max(self.rounds)}) "
            f"| {', '.join(str(self.seat_wins[seat]) for seat in range(1, self.players + 1))} | {self.starter_wins} "
            f"| {ends[0]} | {ends[1]} | {self.seconds / self.games:.2f} s |"
        )


def measure(players, options, games, seed=0, pack=None):
    tally, began = Tally(players), process_time()
    for number in range(games):
        tally.count(self_play(RULESET, players, options, f"balance {players} {seed} {number}", pack).table)
    tally.seconds = process_time() - began
    return tally


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--players", type=int, action="append")
    parser.add_argument("--pack", type=Path, help="a content pack to measure instead of the house's")
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    given = parser.parse_args()
    options = RULESET.read_options(dict(option.split("=", 1) for option in given.option))
    pack = RULESET.read_pack(given.pack.read_text(encoding="utf-8")) if given.pack else RULESET.house_pack
    tallies = [measure(players, options, given.games, given.seed, pack) for players in given.players or (3, 6)]
    print("| Players | Finished | With a winner | Rounds | Wins by seat | Starter's wins | Weakest | Strongest | CPU |")
    print("| --- " * 9 + "|")
    print(*(tally.row() for tally in tallies), sep="\n")
    print("\n| Card |", " | ".join(f"Share at {tally.players}" for tally in tallies), "|")
    print("| --- " * (1 + len(tallies)) + "|")
    for card in pack.cards:
        print(f"| {card} |", " | ".join(f"{tally.shares.get(card, float('nan')):.2f}" for tally in tallies), "|")
    faults = [f"At {tally.players} players, {fault}." for tally in tallies for fault in tally.faults()]
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
