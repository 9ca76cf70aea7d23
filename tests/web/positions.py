"""Positions of the real games, reached by letting bots play every seat."""

from random import Random

from app.services import games
from domain.table.bots import next_bot_move
from domain.table.routing import Aim
from domain.table.sight import sight


def offers(table, seat):
    """By type, in the windows that await the seat."""
    awaiting = [window for window in sight(table, seat).windows if seat in window.deadlines]
    return {offer.command.wire_name: offer for window in awaiting for offer in window.offers}


def play_until(club, game_id, reached, most=3000):
    """Gives the first true value of `reached(table)`."""
    rng = Random("positions")
    with club.service.writing() as work, games.changing(work, game_id) as game:
        seats = [chair.seat for chair in game.table.state.chairs]
        for _ in range(most):
            if found := reached(game.table):
                return found
            move = next_bot_move(game.table, rng, game.with_notes, seats)
            assert move, "the game ended first"
            game.play(move.seat, move.command, "test", Aim(window=move.window))
    raise AssertionError(f"not reached in {most} moves")


def play_until_offered(club, game_id, type, after=0):
    """Gives the seat that is offered this type of command."""

    def offered(table):
        seats = [chair.seat for chair in table.state.chairs] if table.state.version >= after else []
        return next((seat for seat in seats if type in offers(table, seat)), None)

    return play_until(club, game_id, offered)
