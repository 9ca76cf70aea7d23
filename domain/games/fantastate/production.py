"""Spells that are cast on a name in the making."""

from domain.games.fantastate import races
from domain.games.fantastate.making import own_draft
from domain.games.fantastate.pieces import Slot
from domain.games.fantastate.riddles import open_blank
from domain.games.fantastate.spells import power, spell_for, spend_spell
from domain.games.fantastate.state import State
from domain.kernel import Chance, Command, Events, Player, Public, Refusal, Seat, rule


class CastProduce(Command, usage="cast produce [<level>]", fr="lancer production [<level>]"):
    """Promise a boon to whoever finds your name, and threaten a toll."""

    level: int | None = None


class CastShorten(Command, usage="cast shorten [<level>]", fr="lancer abréger [<level>]"):
    """Lower the total that the die must reach for your word."""

    level: int | None = None


class CastLengthen(Command, usage="cast lengthen [<level>]", fr="lancer prolonger [<level>]"):
    """Raise the total that the die must reach for an opponent's word."""

    level: int | None = None


class CastHelp(Command, usage="cast help <player> <item> <position>", fr="lancer aide <player> <item> <position>"):
    """Give a player free guesses at one of your words."""

    player: Player
    item: Slot
    position: int


class DraftEnchanted(Public):
    level: int

    def apply(self, state: State) -> None:
        state.draft.production = self.level


class GuessesGranted(Public):
    id: int
    seat: Seat
    maker: Seat
    kind: Slot
    position: int
    guesses: int

    def apply(self, state: State) -> None:
        free = state.riddle(self.id).blanks[self.position - 1].free
        free[self.seat] = free.get(self.seat, 0) + self.guesses


def _on_own_draft(state: State, seat: Seat, effect: str, level: int | None) -> Events:
    spell = spell_for(state, seat, effect, level)
    own_draft(state, seat)
    level = level or power(state, state.hero(seat), spell)
    yield from spend_spell(state, seat, spell, effect, level)
    yield DraftEnchanted(level)


@rule("turn")
def cast_produce(state: State, seat: Seat, command: CastProduce, chance: Chance) -> Events:
    yield from _on_own_draft(state, seat, "produce", command.level)


@rule("turn")
def cast_shorten(state: State, seat: Seat, command: CastShorten, chance: Chance) -> Events:
    yield from _on_own_draft(state, seat, "shorten", command.level)


@rule("guess")
def cast_lengthen(state: State, seat: Seat, command: CastLengthen, chance: Chance) -> Events:
    spell = spell_for(state, seat, "lengthen", command.level)
    level = command.level or power(state, state.hero(seat), spell)
    yield from spend_spell(state, seat, spell, "lengthen", level)
    yield from races.roll_on(state, races.running(state).goal + state.house.race_shifts[level - 1], chance)


@rule("turn", "spell")
def cast_help(state: State, seat: Seat, command: CastHelp, chance: Chance) -> Events:
    spell = spell_for(state, seat, "help", None)
    riddle, level = open_blank(state, seat, command.item, command.position), power(state, state.hero(seat), spell)
    if command.player not in state.others(seat):
        raise Refusal("not_an_opponent", opponents=state.others(seat))
    yield from spend_spell(state, seat, spell, "help", level)
    yield GuessesGranted(riddle.id, command.player, seat, riddle.kind, command.position, level)
