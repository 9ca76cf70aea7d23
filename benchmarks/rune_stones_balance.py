"""Measures Rune Stones by bot games: length, the seats' shares, and the bot against random play.

python -m benchmarks.rune_stones_balance [--games 200] [--option KEY=VALUE]...
"""

import argparse
from collections import Counter
from random import Random
from statistics import median
from time import process_time

from domain.games.rune_stones.ruleset import RULESET
from domain.table.bots import next_bot_move
from domain.table.routing import Aim
from domain.table.simulation import EPOCH, self_play
from domain.table.state import Invitee
from domain.table.table import Table


def bots_alone(players, options, games):
    """The final state and the winner of each game that finished."""
    played = (self_play(RULESET, players, options, f"balance {players} {seed}") for seed in range(games))
    return [(table.game, table.state.result.winners[0]) for table, _ in played if table.state.result]


def bot_beats_random(options, seed):
    """The other seat sends a random example of a random offer, and passes only when it must. Seats alternate."""
    bot, rng = 1 + seed % 2, Random(seed)
    table = Table.create(RULESET, options, [Invitee(bot=True)] * 2, f"duel {seed}", EPOCH)
    while not table.state.ended:
        move = next_bot_move(table, rng, seats=[bot])
        if move is None:
            id, window = next((id, window) for id, window in table.windows().items() if window.awaiting)
            offers = RULESET.offers(table.game, window, 3 - bot)
            offer = rng.choice([offer for offer in offers if offer.command.wire_name != "pass"] or offers)
            move = 3 - bot, rng.choice(offer.examples), id
        table.play(move[0], move[1], EPOCH, Aim(window=move[2]))
    return table.state.result.winners == (bot,)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--option", action="append", default=[], metavar="KEY=VALUE")
    given = parser.parse_args()
    options = RULESET.read_options(dict(option.split("=", 1) for option in given.option))
    print("| Players | Finished | Median rounds | Range | Wins by seat | Best seat's share | CPU a game |")
    print("| --- | --- | --- | --- | --- | --- | --- |")
    for players in (2, 3, 4):
        began = process_time()
        games = bots_alone(players, options, given.games)
        seconds = (process_time() - began) / given.games
        rounds, wins = [state.round for state, _ in games], Counter(winner for _, winner in games)
        print(
            f"| {players} | {len(games)} of {given.games} | {median(rounds):g} | {min(rounds)} to {max(rounds)} "
            f"| {', '.join(str(wins[seat]) for seat in range(1, players + 1))} "
            f"| {max(wins.values()) * players / len(games):.2f} | {seconds:.2f} s |"
        )
    won = sum(bot_beats_random(options, seed) for seed in range(given.games))
    print(f"\nThe bot beat random play in {won} of {given.games} two-player games.")


if __name__ == "__main__":
    main()
