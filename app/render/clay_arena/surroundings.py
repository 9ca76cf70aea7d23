"""What is in reach of the viewer's creatures, how far the rest is, and how near one move would bring it."""

from collections.abc import Iterator

from app.render.clay_arena.wording import describe, place, unbroken, units
from app.render.voice import Voice
from domain.games.clay_arena import routes
from domain.games.clay_arena.abilities import is_food
from domain.games.clay_arena.arena import REACH, Arena, Creature, Thing
from domain.games.clay_arena.geometry import Disc, entries, gap
from domain.games.clay_arena.view import View

FORECASTS = 8
"""Of foes, and as many of things, shared by a whole army. Each takes a search for a path."""
MACE_MARK = "!"


def surroundings(view: View, voice: Voice) -> Iterator[str]:
    arena = view.arena
    things = [thing for thing in arena.things.values() if thing.kind not in ("spit", "rock")]
    army = arena.army(view.you or 0) if view.phase == "turn" else []
    if not army:
        yield from (f"{thing.id:<3} {describe(thing, voice)} {place(thing.at, voice)}" for thing in things)
    foreseen: list[str] = []
    for me in army:
        yield from _left_to_do(arena, me, voice)
        pieces: list[Creature | Thing] = [*(each for each in arena.living if each is not me), *things]
        pieces.sort(key=me.gap_to)
        reach = view.figures[me.id].reach
        near = [each for each in pieces if me.gap_to(each) <= (reach if isinstance(each, Creature) else REACH)]
        far = [each for each in pieces if each not in near]
        ahead = {each.id: _forecast(arena, me, each, voice) for each in _goals(arena, me, far, FORECASTS // len(army))}
        foreseen += ahead.values()
        for heading, group in (("text.in_reach", near), ("text.farther", far)):
            gaps = [units(me.gap_to(each), voice) + ahead.get(each.id, "") for each in group]
            if group and me is army[0]:
                yield voice(heading, label=me.id)
                wide = max(map(len, gaps)) + 1
                for piece, distance in zip(group, gaps, strict=True):
                    yield f"  {piece.id:<3} {distance:<{wide}} {describe(piece, voice)} {place(piece.at, voice)}"
            elif group:
                brief = [unbroken(f"{piece.id} {distance}") for piece, distance in zip(group, gaps, strict=True)]
                yield f"{voice(heading, label=me.id)} {' · '.join(brief)}"
    if foreseen:
        yield voice("text.forecast")
    if any(each.endswith(MACE_MARK) for each in foreseen):
        yield voice("text.mace_on_the_way")
    if rocks := [unbroken(f"{rock.id} {place(rock.at, voice)}") for rock in arena.all("rock")]:
        yield f"{voice('text.rocks')} {', '.join(rocks)}"


def _left_to_do(arena: Arena, me: Creature, voice: Voice) -> Iterator[str]:
    if me.seat in arena.playing:
        length = arena.movement(me)
        left = ("move" if length else "nothing") if me.acted else "both" if length else "action"
        yield voice(f"text.left_{left}", label=me.id, length=units(length, voice))
    if arena.in_mace_reach(me):
        yield voice("text.under_mace", label=me.id)


def _goals(arena: Arena, me: Creature, far: list[Creature | Thing], most: int) -> list[Creature | Thing]:
    """Foes at any distance, since powers carry far, and the useful things that one move might reach."""
    if me.seat not in arena.playing or not arena.movement(me):
        return []
    foes = arena.foes(me.seat)
    creatures = sorted((each for each in far if each in foes), key=lambda foe: foe.id != arena.holder)
    close = [each for each in far if isinstance(each, Thing) and me.gap_to(each) <= arena.movement(me) + REACH]
    things = [each for each in close if is_food(each) or each.ripe or each.kind == "trophy"]
    return [*creatures[:most], *sorted(things, key=lambda thing: thing.kind != "trophy")[:most]]


def _forecast(arena: Arena, me: Creature, goal: Creature | Thing, voice: Voice) -> str:
    """A move that falls short would cost a mail player their action, or a second reply."""
    path, zone = routes.walked(arena, me, routes.toward(arena, me, goal)), arena.mace_zone(me)
    left = max(gap(Disc(path[-1], me.radius), goal.disc), 0)
    return f" → {units(left, voice)}{MACE_MARK if zone and entries(path, zone) else ''}"
