"""What one viewer knows."""

from msgspec import Struct

from domain.games.clay_arena.arena import Arena, Figures
from domain.games.clay_arena.state import Bid, Design, Phase, State
from domain.kernel import Seat, Viewer


class View(Struct, kw_only=True):
    you: Viewer
    phase: Phase
    arena: Arena
    figures: dict[str, Figures]
    """Of each living creature."""
    awaited: tuple[Seat, ...]
    hand_sizes: dict[Seat, int]
    shown: dict[Seat, tuple[str, ...]]
    bids: list[Bid]
    hand: list[str]
    may_swap: bool
    designs: list[Design]
    powers: dict[str, list[str]]
    """The hidden powers of the viewer's own creatures."""


def view_of(state: State, viewer: Viewer) -> View:
    arena = state.arena
    return View(
        you=viewer,
        phase=state.phase,
        arena=arena.copy(),
        figures={creature.id: arena.figures(creature) for creature in arena.living},
        awaited=state.awaited,
        hand_sizes={seat: len(hand) for seat, hand in state.hands.items()},
        shown=dict(state.shown),
        bids=[bid if viewer in (bid.seat, bid.to) else Bid(bid.seat, bid.to, bid.wanted, None) for bid in state.bids],
        hand=list(state.hands.get(viewer or 0, ())),
        may_swap=state.phase == "exchange" and viewer in state.awaited and viewer not in state.exchanged,
        designs=state.bench(viewer),
        powers={each.id: list(state.powers.get(each.id, ())) for each in arena.army(viewer or 0)},
    )
