"""The third action: forge artifacts."""

from collections.abc import Sequence
from typing import Literal

from domain.games.rune_stones import claims, turns
from domain.games.rune_stones.artifacts import Smithy, most_artifacts
from domain.games.rune_stones.decks import take_top_creature
from domain.games.rune_stones.forest import advance
from domain.games.rune_stones.gains import follow_up
from domain.games.rune_stones.pack import Artifact, Gain, Good
from domain.games.rune_stones.paying import Payment, in_order, pays, without
from domain.games.rune_stones.state import State
from domain.games.rune_stones.summoning import require_distinct
from domain.kernel import Chance, Command, Events, Public, Refusal, Seat, rule

Tender = Literal[Good, "gems"]


class Forge(
    Command,
    usage="forge <forges> [with <payment>] [row <row>]"
    " | forge [at] <forges> [with [my] <payment>] [[in] row <row>]"
    " | forge [at] <forges> [in] row <row> with [my] <payment>",
    fr="forger <forges> [avec <payment>] [rangée <row>]"
    " | forger [à] [en] <forges> [avec [des] [du] [mes] [mon] <payment>] [[dans] [la] rangée <row>]"
    " | forger [à] [en] <forges> [dans] [la] rangée <row> avec [des] [du] [mes] [mon] <payment>",
):
    """Forge at one or two forges. Where there are several ways to pay, name `gems`, `ore` or each gem."""

    forges: tuple[int, ...]
    payment: tuple[Tender, ...] = ()
    row: int | None = None


class ForgingPaid(Public):
    seat: Seat
    paid: tuple[Good, ...]

    def apply(self, state: State) -> None:
        state.druids[self.seat].debit(self.paid)
        state.turn.action = "forge"


class ArtifactForged(Public):
    seat: Seat
    forge: int
    artifact: Artifact
    row: int
    gain: Gain

    def apply(self, state: State) -> None:
        druid = state.druids[self.seat]
        druid.rows[self.row - 1].append(self.artifact)
        druid.credit(self.gain)
        state.forges[self.forge - 1] = None
        state.turn.forged.append(self.forge)


@rule("turn", undoable=True)
def forge(state: State, seat: Seat, command: Forge, chance: Chance) -> Events:
    going_on = state.turn.action == "forge" and not state.turn.exchanging
    if not going_on:
        turns.require_no_action_yet(state, seat)
    artifacts = _artifacts_at(state, seat, command.forges)
    if command.row not in (None, 1, 2):
        raise Refusal("no_such_row")
    smithy = turns.smithy(state, seat)
    rows = smithy.places(command.forges, command.row)
    if rows is None:
        raise Refusal("no_place", artifacts=artifacts)
    paid = _payment(smithy, command.forges, command.payment)
    if not going_on:
        yield from claims.settle_all(state, seat, chance)
    yield ForgingPaid(seat, paid)
    for number, artifact, row in zip(command.forges, artifacts, rows, strict=True):
        bonus = state.board.forges[number - 1].bonus
        yield ArtifactForged(seat, number, artifact, row, bonus)
        if bonus:
            yield from follow_up(state, seat, bonus, chance)
            if "summoning" in state.runes_of(seat):
                yield from take_top_creature(state, seat, chance)
            yield from claims.react_to_bonus(state, seat)
        if state.forest and number == state.forest.forge:
            yield from advance(state, seat, chance)
    yield from claims.react_to_payment(state, seat, [good for good in paid if not smithy.means.is_wild(good)])
    yield from turns.carry_on(state, seat, chance)


def _artifacts_at(state: State, seat: Seat, forges: Sequence[int]) -> list[Artifact]:
    require_distinct(forges)
    if len(forges) > turns.forges_left(state):
        raise Refusal("too_many_artifacts", limit=most_artifacts(state.runes_of(seat)))
    stocked = {number: artifact for number, artifact in enumerate(state.forges, 1) if artifact}
    if empty := [number for number in forges if number not in stocked]:
        raise Refusal("no_artifact_there", forge=empty[0])
    return [stocked[number] for number in forges]


def _payment(smithy: Smithy, forges: Sequence[int], tendered: Sequence[Tender]) -> Payment:
    """The payment named in full, or else the one sensible way that fits what was named."""
    named = in_order(good for good in tendered if good != "gems")
    if any(pays(smithy.means, price, named) for price in smithy.prices(forges)):
        return named
    ways = smithy.ways(forges)
    if not ways:
        raise Refusal("cannot_pay_forge", forges=forges, ore=smithy.board.ore_price)
    fitting = [way for way in ways if not without(named, way)]
    if "gems" in tendered:
        fitting = [way for way in fitting if set(way) != {"ore"} and ("ore" in way) == ("ore" in named)]
    if not fitting:
        raise Refusal("payment_does_not_fit", one=ways[0])
    fitting = [way for way in fitting if set(way) == set(named)] or fitting
    if len(fitting) > 1:
        raise Refusal("which_payment", one=fitting[0], other=fitting[-1])
    return fitting[0]
