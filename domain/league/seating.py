"""Ordering each table so that every member gets every seat equally often, to within one."""

from collections import Counter
from collections.abc import Sequence

Hand = tuple[int, int]
"""A member, and which run of `size` of their games this is."""


def seated(tables: Sequence[Sequence[int]]) -> list[tuple[int, ...]]:
    """Colour the edges between tables and hands with seats, no two alike at either end.

    The graph is bipartite with degree at most the table size, so by König's theorem this always succeeds.
    """
    size, games = len(tables[0]), Counter[int]()
    at_table: list[dict[int, Hand]] = [{} for _ in tables]
    in_hand: dict[Hand, dict[int, int]] = {}
    for number, table in enumerate(tables):
        for member in table:
            hand = (member, games[member] // size)
            games[member] += 1
            taken = in_hand.setdefault(hand, {})
            empty = [seat for seat in range(size) if seat not in at_table[number]]
            seat = next((seat for seat in empty if seat not in taken), empty[0])
            if seat in taken:
                _exchange(at_table, in_hand, hand, seat, next(other for other in range(size) if other not in taken))
            at_table[number][seat], taken[seat] = hand, number
    return [tuple(seats[seat][0] for seat in range(size)) for seats in at_table]


def _exchange(
    at_table: list[dict[int, Hand]], in_hand: dict[Hand, dict[int, int]], start: Hand, wanted: int, spare: int
) -> None:
    """Free a hand's `wanted` seat, by exchanging the two seats all along the path on which they alternate."""
    path: list[tuple[Hand, int, int]] = []
    hand: Hand | None = start
    while hand is not None and (number := in_hand[hand].get(wanted)) is not None:
        path.append((hand, number, wanted))
        if (hand := at_table[number].get(spare)) is not None:
            path.append((hand, number, spare))
    for hand, number, seat in path:
        del at_table[number][seat], in_hand[hand][seat]
    for hand, number, seat in path:
        other = wanted + spare - seat
        at_table[number][other], in_hand[hand][other] = hand, number
