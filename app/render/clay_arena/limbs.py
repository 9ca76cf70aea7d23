"""How each construction card's part is drawn: round its root at the origin, on a creature that faces right."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from markupsafe import Markup

from app.render.clay_arena.paint import INK, IVORY, Glaze, at, coil, line, oval, shape
from domain.games.clay_arena.pack import Look


class Limb(NamedTuple):
    draw: Callable[[Glaze], Markup]
    angle: float
    """Where it is rooted, in degrees from the front, over the top."""
    depth: float = 0.9
    """How far out from the middle."""
    layer: Literal["behind", "over"] = "behind"
    on_head: bool = False


def _horns(glaze: Glaze) -> Markup:
    return shape("M4 4C18 0 24-12 19-27C15-16 9-11-2-8Z", IVORY) + shape(
        "M-10 5C-25 0-28-13-21-27C-19-16-13-11-3-8Z", IVORY
    )


def _claws(glaze: Glaze) -> Markup:
    pincer = shape("M12 6C6-8 20-20 35-12L22-4L37 1C33 13 18 15 12 6Z", glaze.light)
    return coil("M-6 0Q4 9 14 3", 6, glaze) + pincer


def _jaws(glaze: Glaze) -> Markup:
    gape = shape("M-10 0L22-8L21 12Z", "#6d1b1b")
    teeth = shape("M1-4L5 3L8-5L12 2L15-7L19 0L21-8ZM3 7L8 3L10 9L15 5L18 12Z", "#fff", "none")
    upper = shape("M-12-1C-8-15 18-20 26-12Q27-8 23-7Z", glaze.main)
    return (
        gape + teeth + upper + shape("M-12 1L23 12C22 20-4 20-12 1Z", glaze.main) + oval(19, -12, 1.3, 1.3, INK, "none")
    )


def _club(glaze: Glaze) -> Markup:
    studs = [at(-13, -27, shape("M-4-9L0-19L4-9Z", IVORY), turn=turn) for turn in (-110, -55, 0, 55, 110)]
    knob = oval(-13, -27, 11, 11, glaze.main) + oval(-16, -30, 3, 3, glaze.light, "none")
    return Markup().join([coil("M5 2Q-14 4-13-20", 7, glaze), *studs, knob])


def _neck(glaze: Glaze) -> Markup:
    return coil("M-4 8Q8-6 7-26", 13, glaze)


def _shell(glaze: Glaze) -> Markup:
    dome = shape("M-24 12C-30-26 24-32 24 4Q2 16-24 12Z", "#a9703f", "#573315")
    return dome + line("M-1-3C5-3 4-11-3-11C-13-10-12 4-1 4C13 3 13-17-2-17", "#573315", 2.2)


def _spikes(glaze: Glaze) -> Markup:
    return shape("M-20 22L-39 9L-20 7L-32-13L-12-6L-14-28L0-11L8-30L13-8L26-19L22 6Z", glaze.dark)


def _scales(glaze: Glaze) -> Markup:
    plates = [(-6, 6), (5, 6), (-11, -1), (0, -1), (11, -1), (-6, -8), (5, -8)]
    return Markup().join(shape(f"M{x - 5.5} {y}a5.5 6.5 0 0 0 11 0", glaze.light) for x, y in plates)


def _wings(glaze: Glaze) -> Markup:
    wing = shape("M2 4C4-18-10-38-38-38Q-30-30-34-21Q-23-21-24-10Q-14-11-12 3Z", glaze.light)
    wing += line("M-1-3L-30-32M-2-2L-27-19", glaze.dark, 1.5)
    return at(6, 0, wing, turn=38, scale=0.85) + wing


def _foot(glaze: Glaze) -> Markup:
    frill = "Q30 13 22 9Q14 14 6 9Q-2 14-10 9Q-18 14-26 9Q-34 12-46 9Z"
    return shape("M-46 9C-30 4-28-10 0-10C24-10 36-2 36 6" + frill, glaze.light)


def _hump(glaze: Glaze) -> Markup:
    return shape("M-18 12C-20-28 14-30 18 10Z", glaze.main) + line(
        "M-8-8Q-5-14 1-14M-5-19l-2-6M1-19l1-7", glaze.dark, 2
    )


def _belly(glaze: Glaze) -> Markup:
    return oval(0, 0, 17, 12, glaze.light) + line("M0 3q3 1 2-2", glaze.dark, 1.8)


def _eyestalks(glaze: Glaze) -> Markup:
    stalks = coil("M-4 4Q-9-10-7-22", 2.5, glaze) + coil("M4 4Q11-6 13-19", 2.5, glaze)
    return stalks + eye(-7, -25, 7) + eye(14, -22, 7)


def _tentacles(glaze: Glaze) -> Markup:
    arms = ("M-6-6C10-2 14-20 24-17q7 4 1 9", "M-6 0C12-2 18 10 29 4q5-5-1-7", "M-6 4C6 6 4 20 16 20q7-2 3-7")
    suckers = [oval(x, y, 1.3, 1.3, glaze.light, "none") for x, y in ((10, -10), (17, -16), (12, 2), (21, 5), (7, 14))]
    return Markup().join([*(coil(arm, 4.5, glaze) for arm in arms), *suckers])


def _crop(glaze: Glaze) -> Markup:
    pellets = [oval(x, y, 2.8, 2.8, glaze.dark, "none") for x, y in ((-4, 6), (3, 8), (2, 1))]
    return Markup().join([oval(0, 4, 11, 10, glaze.light), *pellets])


def _eggs(glaze: Glaze) -> Markup:
    eggs = [
        oval(x, y, 6.5, 8, IVORY) + oval(x + 1, y - 2, 1.8, 1.8, glaze.main, "none")
        for x, y in ((-6, -7), (-12, 4), (0, 4))
    ]
    return Markup().join(eggs)


def _lump(glaze: Glaze) -> Markup:
    return coil("M0 4V-12", 7, glaze) + oval(0, -16, 9, 8, glaze.light)


def eye(x: float, y: float, size: float) -> Markup:
    pupil = oval(x + size * 0.28, y + size * 0.08, size * 0.48, size * 0.52, INK, "none")
    return (
        oval(x, y, size, size * 1.1, "#fff") + pupil + oval(x + size * 0.1, y - size * 0.15, 1.2, 1.2, "#fff", "none")
    )


LIMBS: dict[Look, Limb] = {
    "wings": Limb(_wings, 122),
    "spikes": Limb(_spikes, 125, 0.8),
    "club": Limb(_club, 190),
    "hump": Limb(_hump, 112),
    "lump": Limb(_lump, 100),
    "foot": Limb(_foot, 270),
    "neck": Limb(_neck, 48),
    "tentacles": Limb(_tentacles, -8),
    "horns": Limb(_horns, 80, on_head=True),
    "eyestalks": Limb(_eyestalks, 62, on_head=True),
    "belly": Limb(_belly, 275, 0.55, "over"),
    "scales": Limb(_scales, 195, 0.42, "over"),
    "shell": Limb(_shell, 140, 0.78, "over"),
    "eggs": Limb(_eggs, 212, 0.95, "over"),
    "crop": Limb(_crop, -62, 0.8, "over"),
    "claws": Limb(_claws, -42, 0.85, "over"),
    "jaws": Limb(_jaws, -4, 0.75, "over", on_head=True),
}
"""In the order of painting."""
