"""The position in plain text: who is what, what is in reach, and how far the rest is."""

from collections.abc import Iterator
from textwrap import wrap

from app.render.clay_arena.wording import (
    card_text,
    conditions,
    figures_line,
    headline,
    on_show,
    own_cards,
    place,
    typed,
    unbroken,
    units,
)
from app.render.voice import Voice
from domain.games.clay_arena.abilities import effects
from domain.games.clay_arena.arena import REACH, TROPHY, Creature, Thing
from domain.games.clay_arena.pack import LEG
from domain.games.clay_arena.view import View
from domain.games.clay_arena.words import unique

COLUMNS = 60


def board_text(view: View, voice: Voice) -> str:
    blocks = [
        [headline(view, voice), *_trophy(view, voice)],
        *(list(_creature(view, creature, voice)) for creature in on_show(view)),
        list(_surroundings(view, voice)),
        list(_trades(view, voice)),
        list(_cards(view, voice)),
        list(_threats(view, voice)),
    ]
    return "\n\n".join("\n".join(_folded(line) for line in block) for block in blocks if block)


def _folded(line: str) -> str:
    indent = " " * (len(line) - len(line.lstrip()) + 2)
    return "\n".join(wrap(line, COLUMNS, subsequent_indent=indent, break_on_hyphens=False)).replace("\u00a0", " ")


def _trophy(view: View, voice: Voice) -> Iterator[str]:
    arena = view.arena
    if view.phase != "turn":
        return
    if arena.holder:
        yield voice("text.trophy_held", seat=arena.creatures[arena.holder].seat, label=arena.holder)
    elif TROPHY in arena.things:
        yield voice("text.trophy_lies", at=place(arena.things[TROPHY].at, voice))
    else:
        yield voice("text.trophy_waits")


def _creature(view: View, creature: Creature, voice: Voice) -> Iterator[str]:
    owner = voice.who(creature.seat)
    if len(view.arena.sides[side := view.arena.side_of(creature.seat)]) > 1:
        owner += ", " + voice("board.team", team=side + 1)
    name = voice("text.offspring") if creature.parent else str(creature.name or "")
    title = f"{name} ({owner})" if name else owner
    yield voice("text.creature", creature=creature, title=title, at=place(creature.at, voice))
    yield "  " + figures_line(view, creature, voice)
    legs = [part for part in creature.parts if part.name == LEG]
    shares = [
        f"{typed(part.name, voice)} {_clay(part.clay, part.built, voice)}"
        for part in creature.parts
        if part not in legs
    ]
    if legs:
        shares.append(f"{typed('legs', voice)} {' '.join(_clay(leg.clay, leg.built, voice) for leg in legs)}")
    yield "  " + ", ".join(shares)
    if found := conditions(view, creature, voice):
        yield "  " + ", ".join(found)


def _clay(clay: int, built: int, voice: Voice) -> str:
    return str(clay) if clay == built else f"{clay}/{built}" if clay else voice("text.lost")


def describe(piece: Creature | Thing, voice: Voice) -> str:
    if isinstance(piece, Creature):
        return voice.who(piece.seat)
    bare = piece.kind in ("plant", "stone_tree") and not piece.ripe
    return voice(f"thing.{piece.kind}{'_bare' * bare}", meals=piece.meals)


def _surroundings(view: View, voice: Voice) -> Iterator[str]:
    arena = view.arena
    things = [thing for thing in arena.things.values() if thing.kind not in ("spit", "rock")]
    army = arena.army(view.you or 0) if view.phase == "turn" else []
    if not army:
        yield from (f"{thing.id:<3} {describe(thing, voice)} {place(thing.at, voice)}" for thing in things)
    for me in army:
        if me.seat in arena.playing:
            left = units(arena.movement(me), voice)
            yield voice("text.may_move" if me.acted else "text.may_act", label=me.id, length=left)
        if arena.in_mace_reach(me):
            yield voice("text.under_mace", label=me.id)
        pieces: list[Creature | Thing] = [*(each for each in arena.living if each is not me), *things]
        pieces.sort(key=me.gap_to)
        reach = view.figures[me.id].reach
        near = [each for each in pieces if me.gap_to(each) <= (reach if isinstance(each, Creature) else REACH)]
        for key, group in (("text.in_reach", near), ("text.farther", [each for each in pieces if each not in near])):
            if group and me is army[0]:
                yield voice(key, label=me.id)
                for piece in group:
                    far = units(me.gap_to(piece), voice)
                    yield f"  {piece.id:<3} {far:<5} {describe(piece, voice)} {place(piece.at, voice)}"
            elif group:
                brief = ", ".join(f"{piece.id}\u00a0{units(me.gap_to(piece), voice)}" for piece in group)
                yield f"{voice(key, label=me.id)} {brief}"
    if rocks := [unbroken(f"{rock.id} {place(rock.at, voice)}") for rock in arena.all("rock")]:
        yield f"{voice('text.rocks')} {', '.join(rocks)}"


def _threats(view: View, voice: Voice) -> Iterator[str]:
    """The cards with an effect that the other players have shown."""
    arena = view.arena
    names = unique(name for each in arena.living if each.seat != view.you for name in effects(arena, each, hidden=()))
    if names and view.phase == "turn":
        yield voice("text.theirs")
        for name in names:
            yield "  " + voice(
                "text.card", name=typed(name, voice), text=card_text(arena.pack, name, voice, built=True)
            )


def _trades(view: View, voice: Voice) -> Iterator[str]:
    pack = view.arena.pack
    for seat, names in view.shown.items():
        if names and (seat != view.you or view.phase != "sculpt"):
            yield voice("text.builds" if view.phase == "sculpt" else "text.shows", seat=seat)
            for name in names:
                text = card_text(pack, name, voice, built=view.phase == "sculpt")
                yield "  " + voice("text.card", name=typed(name, voice), text=text)
    for bid in view.bids:
        card = typed(bid.card, voice) if bid.card else voice("text.face_down")
        yield voice("text.bid", seat=bid.seat, to=bid.to, card=card, wanted=typed(bid.wanted, voice))
        if bid.card and bid.to == view.you:
            yield "  " + voice("text.card", name=card, text=card_text(pack, bid.card, voice))


def _cards(view: View, voice: Voice) -> Iterator[str]:
    if cards := own_cards(view, voice):
        yield voice("board.your_cards")
    for name, note in cards:
        text = card_text(view.arena.pack, name, voice, built=bool(view.arena.turn))
        yield "  " + voice("text.card", name=f"{typed(name, voice)} ({note})", text=text)
    if len(view.designs) > 1:
        yield from (f"{each.id}: {', '.join(typed(name, voice) for name in each.cards)}" for each in view.designs)
