"""What one viewer may know."""

from msgspec import Struct

from domain.games.rune_stones.ending import standing, tallies
from domain.games.rune_stones.forest import race
from domain.games.rune_stones.pack import Artifact, Board, Card, Colour, Forest, Good, Rune, Toadstool
from domain.games.rune_stones.paying import Means
from domain.games.rune_stones.state import Action, Claim, Druid, State, Tally
from domain.kernel import Seat, Viewer


class SeenDruid(Struct):
    seat: Seat
    resigned: bool
    points: int
    goods: dict[Good, int]
    rows: list[list[Artifact]]
    runes: list[Rune]
    wild_colour: Colour | None
    space: int
    hand_size: int
    deck_size: int
    discard_size: int
    toadstool_count: int
    claims: list[Claim]


class Own(Struct):
    """What only the viewer knows."""

    seat: Seat
    hand: list[int]
    deck: list[int]
    """By number, not in the order of drawing."""
    discard: list[int]
    toadstools: list[Toadstool]
    copyable: list[int]
    means: Means
    """Before the viewer's action, this counts what their unclaimed choices will pay."""


class SeenTurn(Struct):
    seat: Seat
    action: Action | None
    waiting: list[int]
    forged: list[int]
    borrowed: list[Rune]
    wild: list[Colour]


class View(Struct):
    round: int
    last_round: int
    target: int
    ending: bool
    over: bool
    turn: SeenTurn | None
    board: Board
    forest: Forest | None
    display: list[int | None]
    creatures_left: int
    forges: list[Artifact | None]
    runes: list[Rune]
    druids: list[SeenDruid]
    race: list[Seat]
    """The familiars that have left their start, from the front."""
    tallies: tuple[Tally, ...]
    """The scores if the game ended now."""
    ranking: list[Seat]
    """From the winner down. Empty until the game is over."""
    own: Own | None
    cards: dict[int, Card]
    """The face of every card that this view names."""

    def druid(self, seat: Seat) -> SeenDruid:
        return self.druids[seat - 1]


def view_of(state: State, viewer: Viewer) -> View:
    own = _own(state, viewer) if viewer else None
    over = state.final is not None or len(state.playing) < 2
    named = [*filter(None, state.display), *state.turn.waiting]
    if own:
        named += own.hand + own.deck + own.discard + own.copyable
    return View(
        round=state.round,
        last_round=state.last_round,
        target=state.target,
        ending=state.ending,
        over=over,
        turn=None if over or state.last_call is not None else _turn(state),
        board=state.board,
        forest=state.forest,
        display=list(state.display),
        creatures_left=len(state.creatures),
        forges=list(state.forges),
        runes=list(state.runes),
        druids=[_druid(seat, druid, seat in state.resigned) for seat, druid in state.druids.items()],
        race=race(state),
        tallies=state.final or tallies(state),
        ranking=[rank.seat for rank in standing(state).ranks] if over else [],
        own=own,
        cards={number: state.cards[number] for number in sorted(named)},
    )


def _own(state: State, seat: Seat) -> Own:
    druid = state.druids[seat]
    return Own(
        seat=seat,
        hand=list(druid.hand),
        deck=sorted(druid.deck),
        discard=sorted(druid.discard),
        toadstools=list(druid.toadstools),
        copyable=list(druid.copyable) if "copy-ability" in druid.toadstools else [],
        means=state.means_to_act(seat),
    )


def _turn(state: State) -> SeenTurn:
    turn = state.turn
    return SeenTurn(turn.seat, turn.action, list(turn.waiting), list(turn.forged), list(turn.borrowed), list(turn.wild))


def _druid(seat: Seat, druid: Druid, resigned: bool) -> SeenDruid:
    return SeenDruid(
        seat=seat,
        resigned=resigned,
        points=druid.points,
        goods=dict(druid.goods),
        rows=[list(row) for row in druid.rows],
        runes=list(druid.runes),
        wild_colour=druid.wild_colour,
        space=druid.space,
        hand_size=len(druid.hand),
        deck_size=len(druid.deck),
        discard_size=len(druid.discard),
        toadstool_count=len(druid.toadstools),
        claims=list(druid.claims),
    )
