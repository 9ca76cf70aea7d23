"""The commands that are legal now. No path is searched here: any move toward or away from something is legal."""

from collections.abc import Iterator

from domain.games.clay_arena import abilities
from domain.games.clay_arena.actions import Attack, Eat, Throw
from domain.games.clay_arena.arena import TROPHY, Arena, Creature, Piece, Thing
from domain.games.clay_arena.cards import Accept, OfferCard, Show, Swap, open_trades, spare_cards
from domain.games.clay_arena.designs import SHAPES, plain
from domain.games.clay_arena.geometry import HEIGHT, WIDTH, point_of
from domain.games.clay_arena.movement import Move, MoveAway, MoveToward, Stand
from domain.games.clay_arena.pack import BODY, LEG, UNIT, Effect
from domain.games.clay_arena.powers import Use
from domain.games.clay_arena.routes import in_plain_sight
from domain.games.clay_arena.sculpting import CARDS_EACH, Give, Lump, Name, Place, Sculpt
from domain.games.clay_arena.state import Design, State
from domain.games.clay_arena.turns import Direction, Done
from domain.games.clay_arena.words import Target, unique
from domain.kernel import Command, Note, Offer, Seat

EXAMPLES = 6


def offers_for(state: State, seat: Seat) -> list[Offer]:
    steps = {"exchange": _exchange, "trade": _trade, "accept": _accept, "sculpt": _sculpt, "turn": _turn}
    offers = [offer for offer in steps[state.phase](state, seat) if offer.examples]
    return [*offers, Offer.of(Done())] if state.phase == "turn" or seat in state.awaited else offers


def _offer(command: type[Command], examples: list[Command], *fields: str, **more: list[object]) -> Offer:
    """Each of `fields` may take the values that it has in these commands, of which a few serve as examples."""
    found = {field: [getattr(example, field) for example in examples] for field in fields} | more
    choices = {field: tuple(unique(v for v in values if v is not None)) for field, values in found.items()}
    return Offer(command, tuple(examples[:EXAMPLES]), {field: values for field, values in choices.items() if values})


def _exchange(state: State, seat: Seat) -> Iterator[Offer]:
    if cards := unique(spare_cards(state, seat)):
        if seat not in state.exchanged:
            yield Offer.of(*unique([Swap((cards[0],)), Swap(tuple(cards[-2:]))]), cards=cards)
        yield Offer.of(Show((cards[-1],)), cards=cards)


def _trade(state: State, seat: Seat) -> Iterator[Offer]:
    trades = open_trades(state, seat)
    bids: list[Command] = [
        OfferCard(card, wanted, to) for card in unique(spare_cards(state, seat)) for to, wanted in trades
    ]
    yield _offer(OfferCard, bids, "card", "wanted", "player")


def _accept(state: State, seat: Seat) -> Iterator[Offer]:
    yield _offer(
        Accept, [Accept(bid.card, bid.seat) for bid in state.bids if bid.to == seat and bid.card], "card", "player"
    )


def sculpt_line(design: Design, label: str | None) -> Sculpt:
    """The command that builds exactly this design."""
    legs = [Lump(LEG, eighths) for eighths in design.legs]
    if len(legs) > 1:
        legs = [
            Lump("legs", eighths, count) if (count := design.legs.count(eighths)) > 1 else Lump(LEG, eighths)
            for eighths in unique(design.legs)
        ]
    return Sculpt((Lump(BODY, design.body), *legs, *(Lump(*part) for part in design.parts)), design.shape, label)


def _sculpt(state: State, seat: Seat) -> Iterator[Offer]:
    bench = state.bench(seat)
    labelled = [(design, design.id if len(bench) > 1 else None) for design in bench]
    lines: list[Command] = [
        sculpt_line(variant, label)
        for legs in (None, 2)
        for design, label in labelled
        for variant in [design if legs is None else plain(state.arena.pack, design, legs)]
    ]
    yield _offer(Sculpt, unique(lines), "creature", shape=list(SHAPES))
    yield _offer(Name, [Name(Note("Blob"), label) for _, label in labelled], "creature")
    yield _offer(Place, [Place(point_of(design.place), label) for design, label in labelled], "creature")
    gifts = [
        Give((card,), taker.id)
        for taker in bench
        for giver in bench
        for card in giver.cards
        if giver is not taker and len(taker.cards) < CARDS_EACH[-1] and len(giver.cards) > CARDS_EACH[0]
    ]
    yield _offer(Give, list(unique(gifts)), "creature", cards=[gift.cards[0] for gift in gifts])


def _turn(state: State, seat: Seat) -> Iterator[Offer]:
    arena = state.arena
    army = [(each, each.id if len(arena.army(seat)) > 1 else None) for each in arena.army(seat)]
    if arena.direction_open:
        yield Offer.of(Direction("clockwise"), Direction("anticlockwise"))
    yield _offer(Stand, [Stand(label) for each, label in army if abilities.can_stand(each)], "creature")
    yield from _moves(arena, [(each, label) for each, label in army if arena.movement(each)])
    ready = [(each, label) for each, label in army if not each.acted]
    foes = [(foe, label) for each, label in ready for foe in abilities.in_melee(arena, each)]
    attacks: list[Command] = [Attack(Target(foe.id), None, label) for foe, label in foes]
    attacks += [Attack(Target(foe.id), limb, label) for foe, label in foes for limb in unique(foe.limbs)]
    yield _offer(Attack, attacks, "target", "part", "creature")
    meals: list[Command] = [
        Eat(Target(food.id), label) for each, label in ready for food in abilities.food_in_reach(arena, each)
    ]
    yield _offer(Eat, meals, "target", "creature")
    throwers = [label for each, label in ready if abilities.can_throw_stone(arena, each)]
    throws: list[Command] = [Throw(Target(foe.id), None, label) for label in throwers for foe in arena.foes(seat)]
    yield _offer(Throw, throws, "target", "creature")
    yield _offer(Use, _uses(state, seat, army), "card", "target", "part", "creature")


def _moves(arena: Arena, movers: list[tuple[Creature, str | None]]) -> Iterator[Offer]:
    if not movers:
        return
    first = movers[0][0]
    foes = sorted(arena.foes(first.seat), key=first.gap_to)
    food = sorted(filter(abilities.is_food, arena.things.values()), key=first.gap_to)
    prizes: list[Piece] = [arena.piece(arena.holder or TROPHY)] if arena.trophy_in_play else []
    everything: list[Piece] = [*prizes, *foes[:2], *food[:1], *arena.living, *arena.things.values()]
    labels = unique(piece.id for piece in everything)
    toward: list[Command] = [MoveToward(Target(id), label) for id in labels for each, label in movers if id != each.id]
    yield _offer(MoveToward, toward, "target", "creature")
    flights: list[Command] = [MoveAway(Target(foe.id), label) for foe in foes[:2] for _, label in movers]
    yield _offer(
        MoveAway, flights, "creature", target=[Target(id) for id in labels if len(movers) > 1 or id != first.id]
    )
    yield _offer(Move, [Move(point_of(_step(arena, each)), (), label) for each, label in movers], "creature")


def _step(arena: Arena, creature: Creature) -> tuple[int, int]:
    """A round-numbered spot close by with nothing in between, or else where it stands."""
    x, y = (round(part / 50) * 50 for part in creature.at)
    across, up = (UNIT if x < WIDTH / 2 else -UNIT), (UNIT if y < HEIGHT / 2 else -UNIT)
    spots = (x + across, y + up), (x + across, y), (x, y + up)
    return next((spot for spot in spots if in_plain_sight(arena, creature, spot)), creature.at)


def _uses(state: State, seat: Seat, army: list[tuple[Creature, str | None]]) -> list[Command]:
    """One use of each card comes first, so that the examples show them all."""
    arena = state.arena
    firsts: list[Command] = []
    others: list[Command] = []
    for creature, label in army:
        for name, in_range in abilities.usable(arena, creature, state.powers.get(creature.id, ())).items():
            effect = arena.pack.cards[name].effect
            assert effect
            uses = [
                Use(name, Target(target.id), limb, None, label)
                for target in (in_range if effect.aimed else [])
                for limb in _limbs(target, effect)
            ] or [Use(name, creature=label)]
            firsts.append(uses[0])
            others += uses[1:]
    if seat in arena.blooms and abilities.regrowth(arena):
        firsts.append(Use(arena.pack.bloom))
    return firsts + others


def _limbs(target: Creature | Thing, effect: Effect) -> list[str | None]:
    if isinstance(target, Creature) and effect.slices == "part" and target.limbs:
        return [*unique(target.limbs)]
    return [None]
