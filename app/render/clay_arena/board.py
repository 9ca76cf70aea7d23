"""The picture: the table with its grid, and under it a panel for each creature and card."""

from collections.abc import Iterator

from markupsafe import Markup

from app.render.clay_arena import panels, scenery
from app.render.clay_arena.creature import figure
from app.render.clay_arena.paint import FADED, INK, PAPER, RED, at, badge, clipped, cup, glaze_of, oval, words
from app.render.clay_arena.wording import headline, on_show
from app.render.svg import drawing, tag
from app.render.voice import Voice
from domain.games.clay_arena.arena import MACE_TREE, REACH, Creature, Piece, Thing
from domain.games.clay_arena.geometry import HEIGHT, WIDTH
from domain.games.clay_arena.pack import UNIT
from domain.games.clay_arena.view import View

LEFT, TOP, PAGE = 48, 88, 880
FLOOR = ("spit", "corpse", "carcass")
"""What lies flat, under everything else."""


def board_svg(view: View, voice: Voice) -> Markup:
    title = headline(view, voice)
    laid = view.phase == "sculpt" or bool(view.arena.turn)
    below = TOP + HEIGHT + 62 if laid else 60
    cards, height = panels.laid_out(view, voice, PAGE)
    return drawing(
        PAGE,
        below + height,
        f"Clay Arena. {title}",
        tag("rect", width=PAGE, height=below + height, fill=PAPER),
        words(clipped(title, 54), PAGE / 2, 38, 26, bold=True, anchor="middle"),
        at(LEFT, TOP, *_table(), *_pieces(view)) if laid else "",
        at(0, below, *cards),
    )


def _table() -> Iterator[Markup]:
    yield tag("rect", x=-8, y=-8, width=WIDTH + 16, height=HEIGHT + 16, rx=12, fill="#9a6b41")
    yield tag("rect", width=WIDTH, height=HEIGHT, fill="#efdfbd", data_point=f"0 {HEIGHT // UNIT} {WIDTH // UNIT} 0")
    for step, colour in ((UNIT // 2, "#e6d3ab"), (UNIT, "#cbb283")):
        grid = [f"M{x} 0V{HEIGHT}" for x in range(step, WIDTH, step)]
        grid += [f"M0 {y}H{WIDTH}" for y in range(step, HEIGHT, step)]
        yield tag("path", d="".join(grid), stroke=colour, stroke_width=1.5, pointer_events="none")
    for x in range(0, WIDTH + 1, UNIT):
        yield words(str(x // UNIT), x, HEIGHT + 47, 24, FADED, bold=True, anchor="middle")
    for y in range(0, HEIGHT + 1, UNIT):
        yield words(str(y // UNIT), -33, HEIGHT - y + 8, 24, FADED, bold=True, anchor="middle")


def _on(piece: Piece, *children: str) -> Markup:
    return tag(
        "g", at(piece.at[0], HEIGHT - piece.at[1], *children), data_choice=piece.id, data_field=panels.PIECE_FIELDS
    )


def _ring(piece: Piece, reach: int, colour: str, wash: float) -> Markup:
    return tag(
        "circle",
        cx=piece.at[0],
        cy=HEIGHT - piece.at[1],
        r=piece.radius + reach,
        fill=colour,
        fill_opacity=wash,
        stroke=colour,
        stroke_width=2.5,
        stroke_dasharray="9 8",
    )


def _pieces(view: View) -> Iterator[Markup]:
    arena = view.arena
    rings = [_ring(tree, REACH, RED, 0.1) for tree in arena.things.values() if tree.id == MACE_TREE]
    rings += [
        _ring(each, view.figures[each.id].reach, glaze_of(each.seat).dark, 0.04)
        for each in arena.army(view.you or 0)
        if view.phase == "turn"
    ]
    # An inner svg clips the rings to the table, without an id that could clash in a page.
    yield tag("svg", *rings, width=WIDTH, height=HEIGHT, pointer_events="none")
    pieces: list[Creature | Thing] = [*arena.things.values(), *on_show(view)]
    pieces.sort(key=lambda piece: (isinstance(piece, Creature), getattr(piece, "kind", "") not in FLOOR, -piece.at[1]))
    for piece in pieces:
        yield _on(piece, _creature(view, piece) if isinstance(piece, Creature) else _thing(view, piece))
    for piece in sorted(pieces, key=lambda piece: isinstance(piece, Creature)):
        if isinstance(piece, Creature):
            yield _on(piece, _tag(view, piece))
        elif piece.kind not in ("spit", "animal", "carcass"):
            yield _on(piece, _label(piece))


def _label(thing: Thing) -> Markup:
    below = {"rock": 0, "corpse": thing.radius - 4, "trophy": thing.radius + 22}.get(thing.kind, thing.radius + 9)
    return badge(thing.id, 0, below, "#fffaf0d0", INK, 18)


def _creature(view: View, creature: Creature) -> Markup:
    glaze, radius = glaze_of(creature.seat), creature.radius
    base = tag("circle", r=radius, fill=glaze.light, fill_opacity=0.7, stroke=glaze.dark, stroke_opacity=0.45)
    facing = 1 if creature.at[0] <= WIDTH / 2 else -1
    return base + at(0, -radius * 0.16, figure(view.arena.pack, creature, facing), scale=radius / 41)


def _thing(view: View, thing: Thing) -> Markup:
    if thing.kind == "corpse":
        return at(0, 0, figure(view.arena.pack, view.arena.creatures[thing.id]), scale=thing.radius / 48)
    shadow = oval(2, thing.radius * 0.85, thing.radius, thing.radius * 0.28, "#0000001c")
    # A herd stands too close for badges, so each animal wears its label on its wool.
    brand = words(thing.id, 0, 5, 15, bold=True, anchor="middle") if thing.kind in ("animal", "carcass") else ""
    return shadow + scenery.drawn(view.arena.pack, thing) + brand


def _tag(view: View, creature: Creature) -> Markup:
    """Its label and life, and the trophy if it holds it."""
    y = creature.radius + 13
    side = 1 if creature.at[0] <= WIDTH / 2 else -1
    text = f"{creature.id}♥{creature.life}" if not creature.parent else creature.id
    label = badge(text, 0, y, glaze_of(creature.seat).dark, size=17 if creature.parent else 20)
    return label + (cup(side * (creature.radius + 12), y - 14, 1.15) if view.arena.holder == creature.id else "")
