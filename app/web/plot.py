"""A plot of ratings over time. Each line has its own dashes and its name at its end, so none needs its colour."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from math import ceil, floor
from zoneinfo import ZoneInfo

from babel.dates import format_date
from markupsafe import Markup

from app.render.svg import tag
from app.render.voice import Voice

WIDTH, HEIGHT = 440, 290
LEFT, RIGHT, TOP, BOTTOM = 42, 330, 14, 260
LINE_HEIGHT, LONGEST_LABEL = 16, 12
DASHES = (None, "7 3", "2 3", "10 3 2 3", "4 4", "12 5", "1 5")
GRID_STEPS = (10, 20, 50, 100, 200, 500, 1000)


@dataclass(frozen=True)
class Trace:
    name: str
    points: Sequence[tuple[datetime, int]]
    mine: bool = False


def plot(traces: Sequence[Trace], title: str, voice: Voice) -> Markup:
    times = [moment for trace in traces for moment, _ in trace.points]
    ratings = [rating for trace in traces for _, rating in trace.points]
    first, length = min(times), max(max(times) - min(times), timedelta(seconds=1))
    step = next((each for each in GRID_STEPS if max(ratings) - min(ratings) <= 5 * each), GRID_STEPS[-1])
    low = floor(min(ratings) / step) * step
    high = max(ceil(max(ratings) / step) * step, low + step)

    def x(moment: datetime) -> float:
        return LEFT + 6 + (RIGHT - LEFT - 6) * ((moment - first) / length)

    def y(rating: int) -> float:
        return BOTTOM - (BOTTOM - TOP) * (rating - low) / (high - low)

    def day(moment: datetime) -> str:
        return format_date(moment.astimezone(ZoneInfo(voice.zone)), "d MMM y", voice.language)

    parts = []
    for rating in range(low, high + 1, step):
        parts.append(tag("line", x1=LEFT, x2=RIGHT, y1=y(rating), y2=y(rating), class_="grid"))
        parts.append(tag("text", str(rating), x=LEFT - 6, y=y(rating) + 4, text_anchor="end"))
    parts.append(tag("text", day(first), x=LEFT, y=HEIGHT - 8))
    parts.append(tag("text", day(first + length), x=RIGHT, y=HEIGHT - 8, text_anchor="end"))
    ordered = sorted(traces, key=lambda trace: -trace.points[-1][1])
    heights = _spread([y(trace.points[-1][1]) for trace in ordered])
    for place, (trace, height) in enumerate(zip(ordered, heights, strict=True)):
        drawn = _line(trace, DASHES[place % len(DASHES)], height, x, y)
        parts.append(tag("g", *drawn, class_="trace mine" if trace.mine else "trace"))
    return tag("svg", *parts, viewBox=f"0 0 {WIDTH} {HEIGHT}", role="img", aria_label=title, class_="plot")


def _line(
    trace: Trace, dashes: str | None, height: float, x: Callable[[datetime], float], y: Callable[[int], float]
) -> Iterator[Markup]:
    spots = [(x(moment), y(rating)) for moment, rating in trace.points]
    path = " ".join(
        f"{across:.1f},{down:.1f}" for across, down in [*spots, (RIGHT, spots[-1][1]), (RIGHT + 12, height)]
    )
    width = 3 if trace.mine else 1.8
    yield tag("polyline", points=path, fill="none", stroke="currentColor", stroke_width=width, stroke_dasharray=dashes)
    yield tag("circle", cx=spots[-1][0], cy=spots[-1][1], r=3, fill="currentColor")
    name = trace.name if len(trace.name) <= LONGEST_LABEL else f"{trace.name[: LONGEST_LABEL - 1]}…"
    yield tag("text", name, x=RIGHT + 15, y=height + 4)


def _spread(heights: list[float]) -> list[float]:
    """Labels, from the top down, moved just enough not to overlap or leave the plot."""
    placed: list[float] = []
    for count, height in enumerate(heights, 1):
        lowest = BOTTOM - LINE_HEIGHT * (len(heights) - count)
        placed.append(min(lowest, max(height, placed[-1] + LINE_HEIGHT if placed else TOP)))
    return placed
