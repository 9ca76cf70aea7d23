"""Fighting monsters and the guardians of treasures."""

from domain.games.fantastate.guards import hero_on_tile
from domain.games.fantastate.items import is_usable, usable_item, use
from domain.games.fantastate.making import begin_draft
from domain.games.fantastate.pending import Combat
from domain.games.fantastate.pieces import FIGHTERS, SPELLS, Arm, Hero, Item
from domain.games.fantastate.points import award_point
from domain.games.fantastate.state import State
from domain.kernel import Chance, Command, Events, Public, Refusal, Roll, Seat, rule

MOST_GRUDGE = 2


class Fight(
    Command,
    usage="fight [<arms>] | fight with [my] <arms> | fight [with] both | fight the monster",
    fr="combattre [<arms>] | combattre avec [mon] <arms> | combattre le monstre",
):
    """Fight the foe on your tile. With nothing named, your weapon and your companion both do."""

    arms: tuple[Arm, ...] = ()


class CombatDeclared(Public):
    seat: Seat
    place: str
    foe: str
    arms: tuple[Arm, ...]
    reactors: tuple[Seat, ...]

    def apply(self, state: State) -> None:
        state.now.combat, state.now.used = Combat(self.place, self.arms, list(self.reactors)), True


class ReactionPassed(Public):
    seat: Seat

    def apply(self, state: State) -> None:
        stop_waiting(state, self.seat)


class CombatFought(Public):
    seat: Seat
    place: str
    arms: tuple[Arm, ...]
    die: Roll
    total: int
    against: int
    won: bool

    def apply(self, state: State) -> None:
        state.now.combat, state.board[self.place].spell = None, 0
        if self.won and state.mode.secret_words:
            for kind, item in state.hero(self.seat).items.items():
                if kind in self.arms:
                    item.spoils.append(self.place)


class MonsterAngered(Public):
    place: str
    strength: int

    def apply(self, state: State) -> None:
        state.board[self.place].grudge += 1


class CaptiveReleased(Public):
    seat: Seat
    place: str

    def apply(self, state: State) -> None:
        state.hero(self.seat).captive, state.board[self.place].captured = None, False


class SheepCured(Public):
    seat: Seat

    def apply(self, state: State) -> None:
        state.hero(self.seat).sheep = False


def stop_waiting(state: State, seat: Seat) -> None:
    if state.turn and (combat := state.turn.combat):
        combat.waiting = [other for other in combat.waiting if other not in state.hero(seat).seats]


def ready_spells(hero: Hero) -> list[Item]:
    if hero.sheep or ("spell" not in hero.items and "charm" not in hero.items):
        return []
    return [
        item for item in hero.items.values() if item.kind in SPELLS and not item.rest and item.recalled is not False
    ]


def reactors(state: State) -> tuple[Seat, ...]:
    """Whom the declared combat still waits for."""
    combat = state.turn.combat if state.turn else None
    return tuple(state.leader(hero) for hero in map(state.hero, combat.waiting if combat else []) if ready_spells(hero))


def check_foe(state: State, seat: Seat) -> None:
    hero, square = state.hero(seat), state.square_under(seat)
    if square.kind not in ("monster", "treasure"):
        raise Refusal("no_foe_here", place=hero.place)
    if hero.place in state.held():
        raise Refusal("treasure_held", place=hero.place)
    if not hero.captive and not any(kind in hero.items for kind in FIGHTERS):
        raise Refusal("unarmed")
    if state.mode.lively and len(hero.hand) < square.tile.ruse:
        raise Refusal("too_few_letters", needs=square.tile.ruse, has=len(hero.hand))


@rule("turn")
def fight(state: State, seat: Seat, command: Fight, chance: Chance) -> Events:
    hero = hero_on_tile(state, seat)
    check_foe(state, seat)
    held: list[Arm] = [kind for kind in FIGHTERS if kind in hero.items]
    usable: list[Arm] = [kind for kind in FIGHTERS if kind in held and is_usable(state, hero.items[kind])]
    # From a hero who has captured none, "fight monster" names the foe.
    named = () if command.arms == ("monster",) and not hero.captive else command.arms
    arms: tuple[Arm, ...] = tuple(dict.fromkeys(named or usable or held or ("monster",)))
    for arm in arms:
        if arm != "monster":
            usable_item(state, hero, arm)
        elif not hero.captive:
            raise Refusal("no_captive")
    rivals = [] if state.mode.together else [other for other in state.standing if other is not hero]
    able = tuple(state.leader(other) for other in rivals if ready_spells(other))
    yield CombatDeclared(seat, hero.place or "", state.square_under(seat).tile.label, arms, able)


def roll_combat(state: State, combat: Combat, chance: Chance) -> Events:
    seat, square = state.now.seat, state.board[combat.place]
    hero, die = state.hero(seat), chance.roll()
    items = [hero.items[arm] for arm in combat.arms if arm != "monster" and arm in hero.items]
    captive = hero.captive if "monster" in combat.arms else None
    total = die.value + state.trait(hero, "strength") + sum(item.value for item in items)
    total += state.board[captive].tile.strength if captive else 0
    won = total >= square.strength + state.options.strict_combat
    yield CombatFought(seat, combat.place, combat.arms, die, total, square.strength, won)
    for item in items:
        yield from use(state, seat, item.kind, 1 if won else 2)
    if captive:
        yield CaptiveReleased(seat, captive)
    if not won:
        if state.mode.together and square.kind == "monster" and square.grudge < MOST_GRUDGE:
            yield MonsterAngered(combat.place, square.strength + 1)
        return
    if hero.sheep:
        yield SheepCured(seat)
    if square.kind == "treasure" and state.mode.lively:
        yield from begin_draft(state, seat, "ruse", square.tile.ruse, chance, combat.place)
    else:
        yield from award_point(state, seat, combat.place)
