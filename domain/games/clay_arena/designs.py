"""What may be built from a hand of cards, and what is built for a player who says nothing."""

from collections.abc import Sequence
from typing import get_args

from msgspec.structs import replace

from domain.games.clay_arena.arena import LETTERS, MOST_SUPPORT, Creature, Part, Shape, figures_of, radius_of
from domain.games.clay_arena.geometry import HEIGHT, WIDTH, Disc, Spot, edge_spot
from domain.games.clay_arena.pack import BODY, DOSE, LEG, Pack
from domain.games.clay_arena.state import Design
from domain.kernel import Refusal, Seat

BASE_LIFE = 3
BETWEEN_MARKS = 50
MARKS = 2 * (WIDTH + HEIGHT) // BETWEEN_MARKS
"""The places offered to the sculptors are among this many, round the edge."""
SHAPES: tuple[Shape, ...] = get_args(Shape)


def construction(pack: Pack, cards: Sequence[str]) -> list[str]:
    return [card for card in cards if pack.cards[card].kind == "construction"]


def clay_for(pack: Pack, cards: Sequence[str]) -> int:
    return DOSE + sum(pack.cards[card].clay for card in construction(pack, cards))


def least_body(clay: int) -> int:
    return -(-clay // 3)


def leg_counts(pack: Pack, cards: Sequence[str]) -> range:
    built = [pack.cards[card] for card in construction(pack, cards)]
    most = min([pack.clay.most_legs, *(card.most_legs for card in built if card.most_legs is not None)])
    return range(min(max((card.fewest_legs for card in built), default=0), most), most + 1)


def check_design(pack: Pack, design: Design) -> None:
    clay, legs = clay_for(pack, design.cards), leg_counts(pack, design.cards)
    if len(design.legs) not in legs:
        raise Refusal("wrong_legs", legs=len(design.legs), fewest=legs[0], most=legs[-1])
    for name, eighths in (*design.parts, *((LEG, leg) for leg in design.legs)):
        if eighths < (least := 1 if name == LEG else pack.cards[name].least):
            raise Refusal("part_too_thin", part=name, least=least)
    limbs = sum(design.legs) + sum(eighths for _, eighths in design.parts)
    if design.body < least_body(clay):
        raise Refusal("body_too_small", least=least_body(clay), clay=clay, limbs=limbs)
    if design.body + limbs != clay:
        raise Refusal("wrong_clay", used=design.body + limbs, clay=clay)


def plain(pack: Pack, design: Design, legs: int = MOST_SUPPORT) -> Design:
    """With as near this many legs as its cards and clay allow, and the spare clay spread over its limbs."""
    clay, names, counts = clay_for(pack, design.cards), construction(pack, design.cards), leg_counts(pack, design.cards)
    shares = [pack.cards[name].least for name in names]
    spare = clay - least_body(clay) - sum(shares)
    shares += [1] * min(max(legs, counts[0]), counts[-1], spare)
    # A limb breaks when half is gone, so only two more eighths, or one on an even share, make it last a ping longer.
    for place in sorted(range(len(shares)), key=lambda place: place >= len(names)):
        more = 1 + shares[place] % 2
        if sum(shares) + more <= clay - least_body(clay):
            shares[place] += more
    parts = tuple(zip(names, shares, strict=False))
    return replace(design, body=clay - sum(shares), parts=parts, legs=tuple(shares[len(names) :]))


def first_designs(pack: Pack, seat: Seat, hand: Sequence[str], places: Sequence[Spot]) -> list[Design]:
    cards, each = sorted(hand, key=lambda card: pack.cards[card].kind), len(places)
    return [
        plain(
            pack,
            Design(
                id=LETTERS[seat - 1] + (str(number + 1) if each > 1 else ""),
                seat=seat,
                cards=tuple(cards[number::each]),
                shape=SHAPES[(seat - 1 + 2 * number) % len(SHAPES)],
                body=0,
                legs=(),
                parts=(),
                place=place,
            ),
        )
        for number, place in enumerate(places)
    ]


def round_the_edge(first: int, count: int) -> list[Spot]:
    """Evenly spaced marks, clockwise from the `first`."""
    return [_mark((first + round(number * MARKS / count)) % MARKS) for number in range(count)]


def _mark(number: int) -> Spot:
    along = number * BETWEEN_MARKS
    if along < HEIGHT + WIDTH:
        return max(along - HEIGHT, 0), min(along, HEIGHT)
    along -= HEIGHT + WIDTH
    return WIDTH - max(along - HEIGHT, 0), HEIGHT - min(along, HEIGHT)


def creature_from(pack: Pack, design: Design) -> Creature:
    """As it would stand on an empty table."""
    names = [name for name, _ in design.parts]
    radius = radius_of(pack, figures_of(pack, names, len(design.legs)).size)
    shares = [(BODY, design.body), *design.parts, *((LEG, leg) for leg in design.legs)]
    limits = {name: effect.uses for name in names if (effect := pack.cards[name].effect) and effect.uses}
    return Creature(
        id=design.id,
        at=edge_spot(Disc(design.place, radius)) or design.place,
        radius=radius,
        seat=design.seat,
        name=design.name,
        shape=design.shape,
        parts=tuple(Part(name, eighths, eighths) for name, eighths in shares),
        life=BASE_LIFE + len(names),
        max_life=BASE_LIFE + len(names),
        hidden_powers=len(design.cards) - len(names),
        uses={name: uses * names.count(name) for name, uses in limits.items()},
    )
