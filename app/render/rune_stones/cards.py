"""Draws a card."""

from markupsafe import Markup

from app.render.lettering import size_to_fit
from app.render.rune_stones.art import DEEP, EDGE, INK, PAPER, at, icon, icons, panel, words
from app.render.rune_stones.portraits import portrait
from app.render.svg import tag
from app.render.voice import Voice
from domain.games.rune_stones.pack import Card, Side

WIDTH, HEIGHT = 74, 136
MIDDLE = WIDTH // 2
UPPER, LOWER = 98, 122
"""The two lines on which an ability is drawn."""
PLAYED, BOUGHT = "abilities ability magic cards", "creatures creature free"
"""The fields of commands that a click on a card can fill."""


def card_face(card: Card, voice: Voice) -> Markup:
    colour, name = DEEP[card.colour], voice.format_field(card.name, "@creature")
    return Markup().join(
        [
            panel(WIDTH, HEIGHT, PAPER, colour, 2),
            tag("path", d=f"M0 26V8Q0 0 8 0H{WIDTH - 8}Q{WIDTH} 0 {WIDTH} 8V26Z", fill=colour),
            words(card.number, 5, 19, 17, "#ffffff", bold=True),
            at(WIDTH - 14, 13, _magic(card)),
            tag("circle", cx=MIDDLE, cy=49, r=21, fill=colour, opacity=0.13),
            at(MIDDLE, 49, portrait(card.name, colour)),
            words(name, MIDDLE, 81, size_to_fit(name, WIDTH - 8, 12), INK, "middle"),
            tag("path", d=f"M6 85.5H{WIDTH - 6}", stroke=colour, opacity=0.4),
            _either_or(card) if len(card.ability) > 1 else _single(card.ability[0]),
        ]
    )


def empty_place() -> Markup:
    return tag("rect", width=WIDTH, height=HEIGHT, rx=8, fill="none", stroke=EDGE, stroke_dasharray="5 4")


def _magic(card: Card) -> Markup:
    return icon("wild" if card.colour == "any" else card.colour, card.magic)


def _single(side: Side) -> Markup:
    gain, room = list(side.get.items()), WIDTH - 4
    if side.pay:
        paid = icons(list(side.pay.items()), MIDDLE - 9, UPPER, room - 24)
        arrow = tag("path", d=f"M{WIDTH - 29} 95h10v9m-4-4 4 4 4-4", fill="none", stroke=INK, stroke_width=1.8)
        return paid + arrow + icons(gain, MIDDLE, LOWER, room)
    if len(gain) > 3:
        return icons(gain[:2], MIDDLE, UPPER, room) + icons(gain[2:], MIDDLE, LOWER, room)
    return icons(gain, MIDDLE, (UPPER + LOWER) / 2, room)


def _either_or(card: Card) -> Markup:
    halves = []
    for letter, side, y in zip("ab", card.ability, (UPPER, LOWER), strict=True):
        drawn = icons(list(side.get.items()), 44, 0, 52)
        if side.pay:
            paid, gain = icons(list(side.pay.items()), 25, 0, 18), icons(list(side.get.items()), 57, 0, 28)
            drawn = paid + words("›", 35, 4, 13, INK) + gain
        target = tag("rect", x=2, y=-12, width=WIDTH - 4, height=24, fill=PAPER, fill_opacity=0)
        choice = f"{card.number}{letter}"
        halves.append(at(0, y, target, words(letter, 6, 5, 13, INK, bold=True), drawn, choice=choice, field=PLAYED))
    return Markup().join(halves)
