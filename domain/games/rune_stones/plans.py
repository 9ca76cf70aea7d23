"""Reads how a player wants cards used, and works out what that would cost, without changing anything.

An order is a card's number and letters: none to use it, `a` or `b` for one side of an either/or, a letter for
each use under Plus or Doubled ability, and `x` to give the ability up.
"""

from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple

from domain.games.rune_stones.pack import GOODS, Card, Gain, Price, Side
from domain.games.rune_stones.paying import Means, Payment, in_order, ways_to_pay, without
from domain.kernel import Refusal, Token

Written = Annotated[str, Token(r"[0-9]{1,3}(?:[ab]{1,4}|x)?")]
SURE = frozenset((*GOODS, "points", "card", "top"))
"""The effects after which a player's goods are known beforehand."""


class Order(NamedTuple):
    card: int
    letters: str = ""
    spare: int | None = None
    """The card that goes unused so that this one is used twice."""

    @classmethod
    def read(cls, written: str) -> "Order":
        number = written.rstrip("abx")
        return cls(int(number), written[len(number) :])

    def uses(self, means: Means) -> int:
        if "plus" in means.runes:
            return max(self.letters.count("a"), self.letters.count("b"), 1)
        return max(len(self.letters), 1)


class Step(NamedTuple):
    side: Side
    paid: Payment


class Plan(NamedTuple):
    steps: list[Step]
    means: Means
    """Afterwards, as far as is sure."""
    named: Payment
    """What is left of the goods that the player named."""


def ways_to_use(means: Means, side: Side) -> list[Payment]:
    gems = [charge for charge in side.pay if charge != "ore"]
    if not gems or "reduced-cost" not in means.runes:
        return ways_to_pay(means, side.pay) if side.pay else [()]
    prices: list[Price] = [{**side.pay, waived: side.pay[waived] - 1} for waived in gems]
    ways = list(dict.fromkeys(way for price in prices for way in ways_to_pay(means, price)))
    return [way for way in ways if way.count("wild") == min(other.count("wild") for other in ways)]


def plan(means: Means, card: Card, letters: str, named: Payment = (), first_way: bool = False) -> Plan:
    """The sides that these letters ask for, each with its payment."""
    if "b" in letters and len(card.ability) == 1:
        raise Refusal("no_second_side", card=card.number)
    sides = [card.ability["ab".index(letter)] for letter in letters] or list(card.ability)
    if not letters and len(sides) > 1 and "plus" not in means.runes:
        sides = [side for side in sides if ways_to_use(means, side)]
        if len(sides) > 1:
            raise Refusal("which_side", card=card.number)
    steps = []
    for side in sides:
        ways = (ways_to_use(means.only(named), side)[:1] if named else []) or ways_to_use(means, side)
        if len(ways) > 1 and not first_way:
            raise Refusal("which_payment", one=ways[0], other=ways[1])
        if ways:
            steps.append(Step(side, ways[0]))
            means, named = means.after(ways[0], side.get), without(named, ways[0])
    if not steps or len(steps) < len(letters):
        raise Refusal("cannot_pay_ability", card=card.number)
    return Plan(steps, means, named)


def with_spare(orders: list[Order], waiting: Sequence[int], means: Means) -> list[Order]:
    """Checks a doubled order, and folds into it the card that goes unused."""
    doubled = [order for order in orders if order.uses(means) > 1]
    if not doubled:
        return orders
    twice = doubled[0]
    if "doubled-ability" not in means.runes or len(doubled) > 1 or twice.uses(means) > 2:
        raise Refusal("too_many_uses", card=doubled[-1].card)
    letters = {order.card: order.letters for order in orders}
    others = [card for card in waiting if card != twice.card]
    spares = [card for card in others if letters.get(card) == "x"]
    if not spares and len(others) == 1 and not letters.get(others[0]):
        spares = others
    if not spares:
        raise Refusal("no_spare_card", card=twice.card)
    return [twice._replace(spare=spares[0]) if o is twice else o for o in orders if o.card != spares[0]]


def rehearse(
    means: Means, cards: Mapping[int, Card], orders: Sequence[Order], named: Payment, path: Sequence[Gain] = ()
) -> None:
    """Refuse orders that are sure to fail. One that hangs on a roll or a choice passes, and may have to wait.

    `path` is the forest's spaces that lie ahead of the familiar.
    """
    sure, spaces = True, iter(path)
    for order in orders:
        if order.letters == "x":
            bonus = next(spaces, {})
            means, sure = means.after((), bonus), sure and SURE.issuperset(bonus)
            continue
        card = cards[order.card]
        try:
            steps, means, named = plan(means, card, order.letters, named)
        except Refusal as refusal:
            if sure or refusal.code != "cannot_pay_ability":
                raise
            return
        sure = sure and all(SURE.issuperset(step.side.get) for step in steps)
    if named and sure:
        raise Refusal("wrong_payment", named=in_order(named))


def spellings(card: Card, means: Means, doubling: bool = True) -> list[str]:
    """The ways to write a use of this card, the plainest first."""
    either_or, plus = len(card.ability) > 1, "plus" in means.runes
    letters = ([""] if plus or not either_or else []) + (["a", "b"] if either_or else [])
    if doubling and "doubled-ability" in means.runes:
        letters += ["aa"] if not either_or else ["abab" if plus else "ab", "aa", "bb"]
    return [f"{card.number}{suffix}" for suffix in letters]


def worked_out(means: Means, card: Card, letters: str) -> Plan | None:
    """The plan that pays in the first way wherever there are several. None if it is too dear."""
    try:
        return plan(means, card, letters, first_way=True)
    except Refusal:
        return None


def must_name(means: Means, steps: Sequence[Step]) -> Payment:
    """The payment to write after `with`: all of it if any part could be paid otherwise, and else nothing."""
    for step in steps:
        if len(ways_to_use(means, step.side)) > 1:
            return tuple(good for each in steps for good in each.paid)
        means = means.after(step.paid, step.side.get)
    return ()
