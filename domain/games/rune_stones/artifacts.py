"""What the forges charge, and where artifacts fit."""

from collections import Counter
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from domain.games.rune_stones.pack import ROW_LENGTH, Artifact, Board, Charge, Price, Rune
from domain.games.rune_stones.paying import Means, Payment, ways_to_pay

Rows = Sequence[Sequence[Artifact]]


class Smithy(NamedTuple):
    """The forges as one player finds them. Forges and rows count from 1."""

    board: Board
    shown: Sequence[Artifact | None]
    rows: Rows
    means: Means

    def prices(self, forges: Sequence[int]) -> list[Price]:
        """Each forge takes its gems or else ore, so several have several prices."""
        in_ore: tuple[Charge, int] = ("ore", self.board.ore_price)
        each = [(self._in_gems(forge), in_ore) for forge in forges]
        prices: list[Price] = []
        for parts in product(*each):
            total: Counter[Charge] = Counter()
            for charge, count in parts:
                total[charge] += count
            prices.append(dict(total))
        return prices

    def ways(self, forges: Sequence[int]) -> list[Payment]:
        return list(dict.fromkeys(way for price in self.prices(forges) for way in ways_to_pay(self.means, price)))

    def places(self, forges: Sequence[int], row: int | None = None) -> tuple[int, ...] | None:
        """A row for each artifact, making the longest rows that there is room for."""
        artifacts = [self.shown[forge - 1] for forge in forges]
        best, longest = None, 0
        for places in product([row] if row else [1, 2], repeat=len(forges)):
            rows = [
                [*held, *(artifact for artifact, place in zip(artifacts, places, strict=True) if place == number)]
                for number, held in enumerate(self.rows, 1)
            ]
            length = sum(len(filled) ** 2 for filled in rows)
            if length > longest and all(map(_fits, rows)):
                best, longest = places, length
        return best

    def within_reach(self) -> list[int]:
        stocked = [forge for forge, artifact in enumerate(self.shown, 1) if artifact]
        return [forge for forge in stocked if self.ways([forge]) and self.places([forge])]

    def _in_gems(self, forge: int) -> tuple[Charge, int]:
        artifact = self.shown[forge - 1]
        return "gem" if artifact in ("wild", None) else artifact, self.board.forges[forge - 1].cost


def most_artifacts(runes: Sequence[Rune]) -> int:
    return 3 if "anvil" in runes else 2


def _fits(row: Sequence[Artifact | None]) -> bool:
    # A wild artifact moves aside for a coloured one, so only doubles and the length matter.
    coloured = [artifact for artifact in row if artifact != "wild"]
    return len(row) <= ROW_LENGTH and len(set(coloured)) == len(coloured)
