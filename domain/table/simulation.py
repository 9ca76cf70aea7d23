"""Whole games played by bots, in memory."""

from collections.abc import Iterable
from datetime import UTC, datetime
from random import Random
from statistics import median
from typing import NamedTuple

from msgspec import Struct

from domain.kernel.ruleset import AnyRuleset
from domain.table.bots import next_bot_move
from domain.table.routing import Aim
from domain.table.state import Invitee
from domain.table.table import Table

EPOCH = datetime(2027, 1, 4, 12, tzinfo=UTC)
MOST_COMMANDS = 20_000


class Played(NamedTuple):
    table: Table
    commands: int


class Summary(Struct):
    games: int
    finished: int
    with_winner: int
    wins_by_seat: list[int]
    median_commands: float


def self_play(ruleset: AnyRuleset, players: int, options: Struct, seed: str, pack: Struct | None = None) -> Played:
    table = Table.create(ruleset, options, [Invitee(bot=True)] * players, seed, EPOCH, pack=pack)
    rng, commands = Random(f"bots {seed}"), 0
    while commands < MOST_COMMANDS and (move := next_bot_move(table, rng)):
        table.play(move.seat, move.command, EPOCH, Aim(window=move.window, author="bot"))
        commands += 1
    return Played(table, commands)


def summarise(games: Iterable[Played], players: int) -> Summary:
    outcomes = [(table.state.result, commands) for table, commands in games]
    results = [result for result, _ in outcomes if result]
    return Summary(
        games=len(outcomes),
        finished=len(results),
        with_winner=sum(bool(result.winners) for result in results),
        wins_by_seat=[sum(seat in result.winners for result in results) for seat in range(1, players + 1)],
        median_commands=median(commands for _, commands in outcomes),
    )
