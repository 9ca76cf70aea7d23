"""The words that stand as values in commands, and what they point at."""

from collections.abc import Callable, Iterable, Sequence
from typing import Annotated, Literal, TypeVar

from domain.games.clay_arena.arena import REACH, Arena, Creature, Kind, Thing
from domain.games.clay_arena.pack import BODY, LEG
from domain.kernel import Phrase, Player, Refusal, Seat, Token

T = TypeVar("T")
Word = Annotated[str, Token(r"(?!(?:the|le|la|les)$)[^\W\d_][\w-]+")]
"""A card, `body` or `leg`, and never the article before it."""
Label = Annotated[str, Token("[A-Z][0-9]{0,3}", upper=True)]
Own = Annotated[str, Token("[A-F][0-9]{0,3}", upper=True)]
Sort = Literal["plant", "animal", "herd", "sheep", "fragment", "corpse", "trophy", "tree"]

SORTS: dict[Sort, tuple[Kind, ...]] = {
    "plant": ("plant",),
    "animal": ("animal",),
    "herd": ("animal",),
    "sheep": ("animal",),
    "fragment": ("fragment",),
    "corpse": ("corpse", "carcass"),
    "trophy": ("trophy",),
    "tree": ("stone_tree",),
}

FRENCH = {
    "body": "corps", "leg": "patte", "legs": "pattes",
    "round": "rond", "long": "long", "tall": "haut", "pear": "poire", "boxy": "carré", "lumpy": "bosselé",
    "plant": "plante", "animal": "bête", "herd": "troupeau", "fragment": "morceau", "corpse": "cadavre",
    "sheep": "mouton", "trophy": "trophée", "tree": "arbre", "clockwise": "horaire", "anticlockwise": "antihoraire",
    "horns": "cornes", "claws": "pinces", "jaws": "mâchoires", "club": "massue", "neck": "cou",
    "shell": "carapace", "spikes": "piquants", "scales": "écailles", "wings": "ailes", "foot": "pied",
    "hump": "bosse", "belly": "bedaine", "eyestalks": "antennes", "tentacles": "tentacules",
    "pellets": "boulettes", "offspring": "rejeton", "cleaver": "couperet", "boomerang": "boomerang",
    "scythe": "faux", "wire": "fil", "leech": "sangsue", "stomp": "pilon", "meteor": "météore",
    "quake": "séisme", "gust": "bourrasque", "catapult": "catapulte", "spit": "crachat", "bloom": "floraison",
}  # fmt: skip


class Target(Phrase, usage="<label> | <player> | [the] <sort>", fr="<label> | <player> | [le] [la] <sort>"):
    """A label on the table, a player's nearest creature, or the nearest thing of a sort."""

    label: Label | None = None
    player: Player | None = None
    sort: Sort | None = None


def find(arena: Arena, target: Target, seeker: Creature) -> Creature | Thing:
    pieces: Sequence[Creature | Thing]
    if target.label:
        pieces = [piece for piece in arena.pieces if piece.id == target.label]
    elif target.player:
        sculpted = [each for each in arena.army(target.player) if not each.parent]
        holding = [each for each in sculpted if each.id == arena.holder and each.gap_to(seeker) <= REACH]
        pieces = holding or sculpted or [each for each in arena.all("corpse") if each.seat == target.player]
    elif target.sort == "trophy" and arena.holder:
        pieces = [arena.creatures[arena.holder]]
    else:
        things = arena.all(*SORTS[target.sort]) if target.sort else []
        pieces = [thing for thing in things if thing.ripe] or things
    if not pieces:
        raise Refusal("no_such_target")
    return min(pieces, key=lambda piece: (piece is seeker, piece.gap_to(seeker)))


def first_able(arena: Arena, seat: Seat, label: str | None, plan: Callable[[Creature], T]) -> tuple[Creature, T]:
    """The creature named, or else the seat's first for which `plan` raises no refusal, with its plan."""
    army = arena.army(seat)
    if label and label not in (labels := [creature.id for creature in army]):
        raise Refusal("not_your_creature", label=label, yours=labels)
    refusals = []
    for creature in army:
        if label in (None, creature.id):
            try:
                return creature, plan(creature)
            except Refusal as refusal:
                refusals.append(refusal)
    raise min(refusals, key=lambda refusal: refusal.code in ("already_acted", "already_moved", "no_such_power"))


def check_action(creature: Creature) -> None:
    if creature.acted:
        raise Refusal("already_acted", label=creature.id)


def check_range(creature: Creature, target: Creature | Thing, reach: int) -> None:
    if (distance := creature.gap_to(target)) > reach:
        raise Refusal("out_of_range", label=target.id, distance=distance / 100, range=reach / 100)


def limb_of(target: Creature | Thing, word: str | None) -> str | None:
    """The part that a player aims at; None for the body."""
    name = LEG if word == "legs" else word
    if name in (None, BODY) or isinstance(target, Thing):
        return None
    if name not in target.limbs:
        raise Refusal("no_such_part", label=target.id, part=name, parts=[BODY, *unique(target.limbs)])
    return name


def unique(items: Iterable[T]) -> list[T]:
    return list(dict.fromkeys(items))


def without(cards: Iterable[str], taken: Iterable[str | None]) -> list[str]:
    """Merged decks hold doubles, so each card taken removes one copy."""
    left = list(cards)
    for card in taken:
        if card in left:
            left.remove(card)
    return left


def check_held(cards: Sequence[str], held: Sequence[str]) -> None:
    if missing := without(cards, held):
        raise Refusal("card_not_held" if held else "no_card_free", card=missing[0], cards=list(held))
