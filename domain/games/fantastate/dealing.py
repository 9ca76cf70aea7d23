"""Setting up: the board, the first letters and the first player."""

from domain.games.fantastate.board import PLACES
from domain.games.fantastate.letters import draw_letters
from domain.games.fantastate.pack import LEFT_IN_THE_BOX, Tile
from domain.games.fantastate.pieces import Square
from domain.games.fantastate.state import State
from domain.kernel import Chance, Events, Public, Roll, Seat, Shuffle


class BoardDealt(Public):
    tiles: tuple[Tile, ...]
    """From A1 to G1, and so on down to G7."""
    shuffles: tuple[Shuffle, ...]

    def apply(self, state: State) -> None:
        state.board = {place: Square(tile) for place, tile in zip(PLACES, self.tiles, strict=True)}
        state.box, state.left_out = [], ()


class FirstPlayerDrawn(Public):
    seat: Seat
    lot: Roll

    def apply(self, state: State) -> None:
        state.first = self.lot.value - 1


def deal(state: State, chance: Chance) -> Events:
    removal = chance.shuffle(len(state.box))
    tiles = removal.of(state.box)
    for label in state.left_out:
        tiles.remove(next(tile for tile in tiles if tile.label == label))
    if not state.left_out:
        tiles.sort(key=lambda tile: _kept(state, tile))
        del tiles[:LEFT_IN_THE_BOX]
    layout = chance.shuffle(len(tiles))
    yield BoardDealt(tuple(layout.of(tiles)), (removal, layout))
    for hero in state.heroes:
        yield from draw_letters(state, hero.seats[0], state.house.starting_letters, chance)
    lot = chance.roll(len(state.heroes))
    yield FirstPlayerDrawn(lot.of(state.heroes).seats[0], lot)


def _kept(state: State, tile: Tile) -> bool:
    """Of the shuffled tiles, those for which this is false are the first to be left out."""
    if state.mode.together:
        return tile.kind == "monster"
    return state.mode.secret_words and tile.kind != "magician"
