"""The creatures' faces. Each is drawn as its right half, in a box of 40 by 40 round the origin, and mirrored."""

from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from app.render.rune_stones.art import PAPER
from app.render.svg import tag


class Face(NamedTuple):
    body: str
    """Filled in the card's colour."""
    light: str = ""
    """Filled in the paper's colour, over the body."""
    lines: str = ""
    """Whiskers and antlers, in the card's colour."""
    eye: tuple[float, float] | None = None
    dots: str = ""
    """Pupils and nostrils, over the light parts."""


FACES = {
    "druid": Face("M0-19C9-14 14-3 13 8L17 18H0Z", "M0-7C6-6 8-1 7 4L0 17Z", "M0 4 4 6", dots="M3.3-1h0"),
    "newt": Face(
        "M0-8C10-8 14-1 13 5 11 12 4 13 0 13Z", "M0 8 8 5 5 9 0 10Z", "M10-4 15-13M12-1 19-6M13 3 19 2", (6, 0)
    ),
    "moth": Face(
        "M0-7 3-5C10-15 20-14 19-5 18 1 13 2 10 3 17 8 12 19 3 9L0 13Z", "M6 6 10 8 8 11Z", "M1-7Q2-14 6-17", (12, -5)
    ),
    "toad": Face(
        "M0-6H3C4-15 15-14 14-4 21 3 17 14 0 14Z", "M0 6Q8 6 14 2 10 9 0 9ZM5.5-6a3.3 3.3 0 1 1 0 .1Z", dots="M8.8-6h0"
    ),
    "hedgehog": Face(
        "M0-18 4-12 9-16 10-10 16-11 14-5 19-3 15 1 18 6 12 8 0 17Z", "M0-2C5-8 12-3 9 4L0 14Z", dots="M4.5 1h0M0 11h.5"
    ),
    "hare": Face(
        "M0-3H2C0-22 14-26 8-2 14 4 11 17 0 17Z",
        "M5-4C4-14 8-21 6.5-6ZM0 11H2.5L0 14Z",
        "M9 11 16 10M9 13 15 16",
        (5, 5),
    ),
    "owl": Face("M0-9 8-11 15-17 14-6C19 7 10 17 0 17Z", "M1 0a6 6 0 1 1 0 .1ZM0 6H2.5L0 12Z", dots="M6.5 0h1"),
    "otter": Face(
        "M0-11 8-10C13-16 18-9 13-5 19 6 10 14 0 14Z",
        "M0 3C9 0 11 11 0 11Z",
        "M12 6 19 4M12 9 19 11",
        (7, -2),
        "M0 4.5h1",
    ),
    "badger": Face("M0-12 7-11C12-18 19-11 14-6 18 3 7 11 3 17H0Z", "M0-11H3L1.5 11H0ZM13-2Q13 4 6 10Z", "", (6.5, 0)),
    "fox": Face("M0-8H5L15-18 14-2 18 4 6 11 0 18Z", "M15 4Q6 2 2 12ZM9-8 13-13 12-5Z", "", (6, -1)),
    "lynx": Face("M0-9H5L12-15 13-2 18 12 11 9 6 14H0Z", "M0 5C7 4 7 12 0 11Z", "M12-15V-19M0 6h1", (6, -1)),
    "boar": Face(
        "M0-15 3-10H7L17-15 14-4C16 6 10 16 0 16Z", "M0 5C7 4 7 13 0 13ZM7 12Q14 10 12 1 10 8 6 9Z", "M2.2 9h0", (6, -2)
    ),
    "wolf": Face("M0-9H4L11-19 13-5 17 2 13 3 15 8 6 12 4 18H0Z", "M0 2 3 5 3 12H0ZM3 0 10-4 8 1Z"),
    "stag": Face(
        "M0-5H6L16-7 13-1 8 1 4 17H0Z", "M0 12H2L0 15Z", "M3-5 7-12 16-18M7-12 5-19M11-15 11-19M9-12 16-12", (4, 2)
    ),
    "bear": Face(
        "M0-12 6-11C9-20 21-13 13-6 20 6 11 16 0 16Z", "M0 2C8 2 9 13 0 13Z", "M0 6V10", (6.5, -2), "M0 6h1.5"
    ),
    "unicorn": Face("M0-21 2.5-7H5L11-14 10-3 8 5 6 16 0 18Z", "M2 12h2v3h-2Z", "M10-2Q16 4 12 13", (5, 1)),
    "dragon": Face("M0-12 3-7Q11-10 13-20 17-10 11-3L19-3 13 3 16 7 8 8 5 17H0Z", "M3 2 10-2 8 3ZM1.5 12h2v2.5h-2Z"),
}
STRANGER = Face("M0-16 5-6 16-4 8 4 10 16 0 10Z", eye=(3.5, 0))
"""For a creature of a host's own pack."""


@cache
def portrait(name: str, colour: str) -> Markup:
    face = FACES.get(name, STRANGER)
    half = [tag("path", d=face.body, fill=colour, stroke=colour, stroke_width=0.6)]
    if face.eye:
        half.append(tag("circle", cx=face.eye[0], cy=face.eye[1], r=2, fill=PAPER))
    if face.light:
        half.append(tag("path", d=face.light, fill=PAPER, stroke=PAPER, stroke_width=0.4))
    if face.lines:
        half.append(tag("path", d=face.lines, fill="none", stroke=colour, stroke_width=1.8))
    if face.dots:
        half.append(tag("path", d=face.dots, stroke=colour, stroke_width=3.4))
    mirrored = tag("g", *half, transform="scale(-1 1)")
    return tag("g", *half, mirrored, stroke_linejoin="round", stroke_linecap="round")
