"""The sealed step in which players share out their cards, sculpt, name and place their creatures."""

from typing import Annotated, Literal

from msgspec.structs import replace

from domain.games.clay_arena.arena import Shape
from domain.games.clay_arena.designs import (
    MARKS,
    check_design,
    clay_for,
    construction,
    first_designs,
    plain,
    round_the_edge,
)
from domain.games.clay_arena.geometry import spot_of
from domain.games.clay_arena.pack import BODY, LEG, Pack
from domain.games.clay_arena.state import Design, State
from domain.games.clay_arena.words import Own, Word, check_held, unique, without
from domain.kernel import (
    Chance,
    Command,
    Event,
    Events,
    FreeText,
    Note,
    Phrase,
    Point,
    Public,
    Refusal,
    Roll,
    Seat,
    Token,
    Viewer,
    rule,
)

CARDS_EACH = range(1, 6)


class Lump(
    Phrase,
    usage="<part> <eighths> | <count> <part> [of <eighths>]",
    fr="<part> <eighths> | <count> <part> [de <eighths>]",
):
    """`horns 3`, `leg 2`, `4 legs` or `4 legs of 2`."""

    part: Word
    eighths: int | None = None
    count: int | None = None


class Sculpt(
    Command,
    usage="sculpt [<creature>] [<shape>] [<parts>] | sculpt [<creature>] <parts> <shape>",
    fr="sculpter [<creature>] [<shape>] [<parts>] | sculpter [<creature>] <parts> <shape>"
    " | modeler [<creature>] [<shape>] [<parts>]",
):
    """Share your clay between legs and parts. The body takes the rest."""

    parts: tuple[Lump, ...] = ()
    shape: Shape | None = None
    creature: Own | None = None


class Name(Command, usage="name [<creature>] <name>", fr="nom [<creature>] <name> | nommer [<creature>] <name>"):
    """Name your creature."""

    name: Annotated[Note, FreeText(30)]
    creature: Annotated[str, Token("[A-F][1-3]", upper=True)] | None = None


class Place(Command, usage="place [<creature>] [at] <point>", fr="placer [<creature>] [en] <point>"):
    """Choose where on the table's edge your creature starts."""

    point: Point
    creature: Own | None = None


class Give(Command, usage="give <cards> to <creature>", fr="donner <cards> à <creature>"):
    """Move cards to one of your creatures from the others."""

    cards: tuple[Word, ...]
    creature: Own


class PlacesDrawn(Public):
    lot: Roll


class ConstructionShown(Public):
    seat: Seat
    cards: tuple[str, ...]

    def apply(self, state: State) -> None:
        state.shown[self.seat] = self.cards


class Designed(Event):
    seat: Seat
    designs: tuple[Design, ...]
    changed: Literal["clay", "name", "place"] = "clay"

    def apply(self, state: State) -> None:
        state.designs.update({design.id: design for design in self.designs})

    def seen_by(self, viewer: Viewer) -> Event:
        return self if viewer == self.seat else DesignSealed(self.seat)


class DesignSealed(Public):
    seat: Seat


def hand_out_clay(state: State, chance: Chance) -> Events:
    """Evenly spaced places are not equally safe on an oblong table, so a lot turns them round it."""
    pack, each = state.arena.pack, state.options.creatures_each
    yield PlacesDrawn(lot := chance.roll(MARKS * state.players))
    # The marks do not divide evenly either, so the lot also says which seat takes the first.
    shift, first = divmod(lot.value - 1, MARKS)
    places = round_the_edge(first, state.players * each)
    places = places[shift * each :] + places[: shift * each]
    for seat in state.seats:
        hand = state.hands[seat]
        yield ConstructionShown(seat, tuple(sorted(construction(pack, hand))))
        yield Designed(seat, tuple(first_designs(pack, seat, hand, places[(seat - 1) * each : seat * each])))


def _on_bench(state: State, seat: Seat, label: str | None) -> Design:
    bench = state.bench(seat)
    labels = [design.id for design in bench]
    if label is None and len(bench) > 1:
        raise Refusal("which_creature", yours=labels)
    if label is not None and label not in labels:
        raise Refusal("not_your_creature", label=label, yours=labels)
    return state.designs[label or labels[0]]


@rule("sculpt", undoable=True)
def sculpt(state: State, seat: Seat, command: Sculpt, chance: Chance) -> Events:
    pack, design = state.arena.pack, _on_bench(state, seat, command.creature)
    design = replace(_reshaped(pack, design, command.parts), shape=command.shape or design.shape)
    check_design(pack, design)
    yield Designed(seat, (design,))


def _reshaped(pack: Pack, design: Design, lumps: tuple[Lump, ...]) -> Design:
    """What the lumps leave out stays as it was, unless they state the body: then they are the whole creature."""
    names = [name for name, _ in design.parts]
    shares: dict[str, list[int]] = {}
    for lump in lumps:
        name, count, eighths = lump.part, lump.count, lump.eighths
        if name == "legs" and count is None:
            count, eighths = eighths, None
        name = LEG if name == "legs" else name
        if name not in (BODY, LEG, *names):
            raise Refusal("no_such_part", label=design.id, part=name, parts=[BODY, LEG, *unique(names)])
        if name != LEG and eighths is None:
            count, eighths = None, count
        if count is not None and not 0 <= count <= pack.clay.most_legs:
            raise Refusal("wrong_legs", legs=count, fewest=0, most=pack.clay.most_legs)
        shares.setdefault(name, []).extend([1 if eighths is None else eighths] * (1 if count is None else count))
    for name, given in shares.items():
        if name != LEG and len(given) > max(names.count(name), 1):
            raise Refusal("part_twice", part=name)
    whole = bool(shares.get(BODY))
    legs = tuple(shares.get(LEG, () if whole else design.legs))
    parts = tuple(
        (name, shares[name].pop(0) if shares.get(name) else pack.cards[name].least if whole else eighths)
        for name, eighths in design.parts
    )
    rest = clay_for(pack, design.cards) - sum(legs) - sum(eighths for _, eighths in parts)
    return replace(design, body=shares[BODY][0] if whole else rest, legs=legs, parts=parts)


@rule("sculpt", undoable=True)
def name(state: State, seat: Seat, command: Name, chance: Chance) -> Events:
    yield Designed(seat, (replace(_on_bench(state, seat, command.creature), name=command.name),), "name")


@rule("sculpt", undoable=True)
def place(state: State, seat: Seat, command: Place, chance: Chance) -> Events:
    yield Designed(seat, (replace(_on_bench(state, seat, command.creature), place=spot_of(command.point)),), "place")


@rule("sculpt", undoable=True)
def give(state: State, seat: Seat, command: Give, chance: Chance) -> Events:
    taker = _on_bench(state, seat, command.creature)
    others = [design for design in state.bench(seat) if design is not taker]
    check_held(command.cards, [card for design in others for card in design.cards])
    changed, wanted = [replace(taker, cards=taker.cards + command.cards)], list(command.cards)
    for design in sorted(others, key=lambda design: -len(design.cards)):
        kept, wanted = without(design.cards, wanted), without(wanted, design.cards)
        if len(kept) < len(design.cards):
            changed.append(replace(design, cards=tuple(kept)))
    if any(len(design.cards) not in CARDS_EACH for design in changed):
        raise Refusal("cards_each", fewest=CARDS_EACH[0], most=CARDS_EACH[-1])
    yield Designed(seat, tuple(plain(state.arena.pack, design) for design in changed))
