"""Plays a stored game on, with the ruleset's bot choosing for every seat."""

from random import Random

from app.services import games
from domain.table.bots import next_bot_move
from domain.table.routing import Aim


def play_on(club, id, moves=100_000):
    """Gives the number of moves that were made."""
    rng, made = Random(0), 0
    with club.service.writing() as work, games.changing(work, id) as game:
        seats = [chair.seat for chair in game.table.state.chairs]
        while made < moves and (move := next_bot_move(game.table, rng, game.with_notes, seats)):
            # Through its text, as a player would send it.
            line = game.grammar.write(move.command)
            game.play(move.seat, game.grammar.parse(line).command, "api", Aim(window=move.window))
            made += 1
    return made
