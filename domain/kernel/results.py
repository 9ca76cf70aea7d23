"""How a game stands, or came out."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from domain.kernel.events import Seat


class Rank(Struct, frozen=True):
    seat: Seat
    rank: int
    score: int


class Result(Struct, frozen=True):
    winners: tuple[Seat, ...]
    """Empty for a draw, or when everybody loses."""
    ranks: tuple[Rank, ...]
    sides: tuple[tuple[Seat, ...], ...] = ()
    """The seats that played together, when any did. A cooperative game has one side."""
    draw: bool = False
    """Without winners: whether the ranks still count. Otherwise everybody loses."""


def ranked(
    scores: Mapping[Seat, tuple[int, ...]],
    winners: Collection[Seat],
    resigned: Collection[Seat] = (),
    sides: tuple[tuple[Seat, ...], ...] = (),
    draw: bool = False,
) -> Result:
    """Rank seats by (score, tie-breaks...), winners first and the resigned last. Equals share a rank: 1, 1, 3."""
    won = tuple(sorted(seat for seat in winners if seat not in resigned))
    merit = {seat: (0,) if seat in resigned else (1, seat in won, *score) for seat, score in scores.items()}
    ranks = [
        Rank(seat, 1 + sum(other > merit[seat] for other in merit.values()), score[0]) for seat, score in scores.items()
    ]
    return Result(won, tuple(sorted(ranks, key=lambda rank: (rank.rank, rank.seat))), sides, draw and not won)
