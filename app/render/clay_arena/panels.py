"""The panels under the table: a portrait of each creature, and the viewer's cards."""

from collections.abc import Iterator
from textwrap import wrap

from markupsafe import Markup

from app.render.clay_arena.creature import figure
from app.render.clay_arena.limbs import LIMBS
from app.render.clay_arena.paint import (
    FADED,
    GOLD,
    INK,
    RED,
    at,
    badge,
    clipped,
    cup,
    glaze_of,
    outlined,
    oval,
    shape,
    words,
)
from app.render.clay_arena.wording import card_text, conditions, figures_line, on_show, own_cards, typed
from app.render.svg import tag
from app.render.voice import Voice
from domain.games.clay_arena.arena import Creature
from domain.games.clay_arena.pack import LEG
from domain.games.clay_arena.view import View

GUTTER, WIDE, LINE = 12, 422, 25
STAR = "M0-24L7-9L23-12L13 2L21 17L4 13L-4 27L-8 10L-25 7L-11-3L-15-19Z"

Panel = tuple[list[Markup], int, str, str]
"""Its contents, its least height, its colour and the choice that it stands for."""


def laid_out(view: View, voice: Voice, width: int) -> tuple[list[Markup], int]:
    """The drawing, and its height."""
    creatures = [*view.arena.creatures.values()] or on_show(view)
    sections = [
        ("", [_portrait(view, each, voice) for each in creatures if not each.parent]),
        (voice("board.your_cards"), [_card(view, name, note, voice) for name, note in own_cards(view, voice)]),
    ]
    if view.phase in ("exchange", "trade", "accept"):
        shown = [(name, voice.who(seat)) for seat, names in view.shown.items() if seat != view.you for name in names]
        offered = [(bid.card, voice.who(bid.seat)) for bid in view.bids if bid.to == view.you and bid.card]
        sections.append((voice("board.up_for_trade"), [_card(view, *each, voice) for each in shown]))
        sections.append((voice("board.offered"), [_card(view, *each, voice) for each in offered]))
    drawn, y = [], 0
    for heading, panels in sections:
        if heading and panels:
            drawn.append(words(heading, GUTTER + 4, y + 26, 24, bold=True))
            y += 38
        for row in (panels[first : first + 2] for first in range(0, len(panels), 2)):
            height = max(panel[1] for panel in row)
            for x, (contents, _, colour, choice) in zip((GUTTER, width - GUTTER - WIDE), row, strict=False):
                frame = tag("rect", width=WIDE, height=height, rx=14, fill="#fff", stroke=colour, stroke_width=3)
                drawn.append(tag("g", at(x, y, frame, *contents), data_choice=choice))
            y += height + GUTTER
    return drawn, y


def _portrait(view: View, creature: Creature, voice: Voice) -> Panel:
    glaze, left = glaze_of(creature.seat), 166
    owner = voice.who(creature.seat)
    if len(view.arena.sides[side := view.arena.side_of(creature.seat)]) > 1:
        owner = f"{clipped(owner, 9)} · {voice('board.team', team=side + 1)}"
    name = str(creature.name or "")
    hearts = "♥" * creature.life + "♡" * (creature.max_life - creature.life)
    contents = [
        oval(84, 92, 74, 74, glaze.light + "80"),
        at(84, 96, figure(view.arena.pack, creature), scale=1.18),
        badge(creature.id, 16 + 8 * len(creature.id), 24, glaze.dark),
        cup(142, 28) if view.arena.holder == creature.id else Markup(),
        words(clipped(name or owner, 16), left, 32, 23, glaze.dark, bold=True),
        words(clipped(owner, 20) if name or owner != voice.who(creature.seat) else "", left, 57, 21, FADED),
        words(hearts, left, 84, 25, RED),
    ]
    rows = [] if creature.dead else figures_line(view, creature, voice).split(" · ")
    rows = [" · ".join(rows[first : first + 2]) for first in range(0, len(rows), 2)]
    notes = wrap(", ".join(conditions(view, creature, voice)), 23)
    contents += [words(row, left, 110 + LINE * place, 20) for place, row in enumerate(rows)]
    y = 110 + LINE * len(rows)
    contents += [words(row, left, y + LINE * place, 20, FADED) for place, row in enumerate(notes)]
    y = max(y + LINE * len(notes), 190)
    parts = list(_parts(creature, voice, y))
    return [*contents, *parts], y + (LINE * ((len(parts) - 1) // 3) + 14 if parts else -12), glaze.main, creature.id


def _parts(creature: Creature, voice: Voice, top: int) -> Iterator[Markup]:
    """Struck through once they are lost."""
    named = [(typed(part.name, voice), part.name, bool(part.clay)) for part in creature.parts[1:] if part.name != LEG]
    if built := sum(part.name == LEG for part in creature.parts):
        count = str(built) if creature.legs == built else f"{creature.legs}/{built}"
        named.insert(0, (f"{count} {typed(LEG if built == 1 else 'legs', voice)}", LEG, bool(creature.legs)))
    for place, (text, name, standing) in enumerate(named):
        x, y = 16 + 134 * (place % 3), top + LINE * (place // 3)
        label = words(clipped(text, 11), x, y, 20, INK if standing else FADED)
        yield tag(
            "g", label, text_decoration=None if standing else "line-through", data_choice=name if standing else None
        )


def _card(view: View, name: str, note: str, voice: Voice) -> Panel:
    card, glaze = view.arena.pack.cards[name], glaze_of(view.you)
    if card.kind == "construction":
        icon = outlined(glaze.dark, at(0, 8, LIMBS[card.look].draw(glaze), scale=0.8))
    else:
        icon = outlined("#7a5600", shape(STAR, GOLD if card.kind == "power" else "#f59ac0"))
    rows = wrap(card_text(view.arena.pack, name, voice), 35)
    contents = [
        at(44, 34, icon),
        words(typed(name, voice), 88, 31, 23, bold=True),
        words(clipped(note, 28), 88, 56, 20, FADED),
        *(words(row, 16, 86 + LINE * place, 20) for place, row in enumerate(rows)),
    ]
    return contents, 76 + LINE * len(rows), glaze.main if card.kind == "construction" else GOLD, name
