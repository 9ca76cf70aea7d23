"""Combat spells, which Merciless calls sabotage. They can be cast out of turn."""

from domain.games.fantastate import effects
from domain.games.fantastate.pending import Effect, Hex
from domain.games.fantastate.pieces import Gear, Place
from domain.games.fantastate.spells import spell_for, spend_spell
from domain.games.fantastate.state import State
from domain.kernel import Chance, Command, Events, Player, Public, Refusal, Seat, rule


class CastPush(
    Command,
    usage="cast push <player> <tile> | cast push <player> to <tile>",
    fr="lancer pousser <player> <tile> | lancer pousser <player> en <tile>",
):
    """Move an opposing pawn."""

    player: Player
    tile: Place


class CastBoost(
    Command,
    usage="cast boost [<tile>] | cast boost on <tile>",
    fr="lancer renforcer [<tile>] | lancer renforcer en <tile>",
):
    """Add 1 to a foe: by default the one being fought, or else the one on your tile."""

    tile: Place | None = None


class CastWeaken(
    Command,
    usage="cast weaken [<tile>] | cast weaken on <tile>",
    fr="lancer affaiblir [<tile>] | lancer affaiblir en <tile>",
):
    """Take 1 from a foe: by default the one being fought, or else the one on your tile."""

    tile: Place | None = None


class CastSheep(
    Command,
    usage="cast sheep <player> | cast sheep on <player>",
    fr="lancer mouton <player> | lancer mouton sur <player>",
):
    """Turn a hero into a sheep."""

    player: Player


class CastWear(Command, usage="cast wear <player> <item>", fr="lancer user <player> <item>"):
    """Wear an opponent's item once."""

    player: Player
    item: Gear


class CastCapture(Command, usage="cast capture [<player> <item>]", fr="lancer capturer [<player> <item>]"):
    """Take the monster on your tile, and wear an opponent's weapon or companion three times."""

    player: Player | None = None
    item: Gear | None = None


class HexLaid(Public):
    id: int
    seat: Seat
    victim: Seat
    effect: Effect

    def apply(self, state: State) -> None:
        state.hexes.append(Hex(self.id, self.seat, self.victim, self.effect))
        state.next_id = self.id + 1


class HexLifted(Public):
    id: int
    seat: Seat
    parried: bool

    def apply(self, state: State) -> None:
        state.hexes = [hex for hex in state.hexes if hex.id != self.id]


def _cast(state: State, seat: Seat, effect: Effect) -> Events:
    level = effects.level_of(state, effect.kind)
    spell = spell_for(state, seat, effect.kind, level)
    combat = state.turn.combat if state.turn else None
    if combat and (effect.kind not in ("boost", "weaken") or effect.place != combat.place):
        raise Refusal("combat_under_way", place=combat.place)
    effects.check(state, seat, effect)
    yield from spend_spell(state, seat, spell, effect.kind, level)
    victim = state.now.seat if combat and effect.kind == "boost" else effect.victim
    if spell.secret and victim not in (None, seat):
        yield HexLaid(state.next_id, seat, victim or seat, effect)
    else:
        yield from effects.work(state, seat, effect)


def lift(state: State, hex: Hex, parried: bool) -> Events:
    """Let a spell that has waited for its victim take effect, unless it was parried or has lost its object."""
    yield HexLifted(hex.id, hex.caster, parried)
    if not parried and effects.still_possible(state, hex.caster, hex.effect):
        yield from effects.work(state, hex.caster, hex.effect)


def _foe(state: State, seat: Seat, tile: str | None) -> str | None:
    return tile or (state.turn.combat.place if state.turn and state.turn.combat else state.hero(seat).place)


@rule("turn", "spell", "reaction")
def cast_push(state: State, seat: Seat, command: CastPush, chance: Chance) -> Events:
    yield from _cast(state, seat, Effect("push", command.player, command.tile))


@rule("turn", "spell", "reaction")
def cast_boost(state: State, seat: Seat, command: CastBoost, chance: Chance) -> Events:
    yield from _cast(state, seat, Effect("boost", place=_foe(state, seat, command.tile)))


@rule("turn", "spell", "reaction")
def cast_weaken(state: State, seat: Seat, command: CastWeaken, chance: Chance) -> Events:
    yield from _cast(state, seat, Effect("weaken", place=_foe(state, seat, command.tile)))


@rule("turn", "spell", "reaction")
def cast_sheep(state: State, seat: Seat, command: CastSheep, chance: Chance) -> Events:
    yield from _cast(state, seat, Effect("sheep", command.player))


@rule("turn", "spell", "reaction")
def cast_wear(state: State, seat: Seat, command: CastWear, chance: Chance) -> Events:
    yield from _cast(state, seat, Effect("wear", command.player, item=command.item))


@rule("turn", "spell", "reaction")
def cast_capture(state: State, seat: Seat, command: CastCapture, chance: Chance) -> Events:
    yield from _cast(state, seat, Effect("capture", command.player, state.hero(seat).place, command.item))
