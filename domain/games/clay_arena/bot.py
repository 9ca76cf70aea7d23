"""A bot's set-up: it keeps a mixed hand, trades when asked, and sculpts something of its own."""

from random import Random

from msgspec.structs import replace

from domain.games.clay_arena.cards import Accept, OfferCard, Swap
from domain.games.clay_arena.designs import SHAPES, construction, plain
from domain.games.clay_arena.offers import sculpt_line
from domain.games.clay_arena.sculpting import Name
from domain.games.clay_arena.tactics import next_order
from domain.games.clay_arena.turns import Done
from domain.games.clay_arena.view import View
from domain.kernel import Command, Note, Offer, Seat

HEADS = ("Gro", "Blu", "Squi", "Mo", "Pu", "Zo", "Wo", "Klo", "Ni", "Flu", "Tro", "Gna")
TAILS = ("mbo", "bble", "nkle", "ggle", "zz", "mph", "rkle", "lop", "bbin", "dge")


def next_command(view: View, seat: Seat, offers: list[Offer], rng: Random) -> Command:
    if view.phase == "turn":
        return next_order(view, seat, rng) or Done()
    if view.phase == "sculpt":
        return _sculpt(view, rng) or Done()
    return _mend_hand(view, seat, offers) or Done()


def _mend_hand(view: View, seat: Seat, offers: list[Offer]) -> Command | None:
    """It never shows a card, which would cost the people at the table two more rounds of mail."""
    cards, built = view.arena.pack.cards, len(construction(view.arena.pack, view.hand))
    wanted = "construction" if 2 * built < len(view.hand) else "power" if built == len(view.hand) else None
    for offer in offers:
        if offer.command is Swap and wanted:
            spare = [str(card) for card in offer.choices["cards"] if cards[str(card)].kind != wanted]
            return Swap((spare[0],)) if spare else None
        for example in offer.examples:
            if isinstance(example, Accept) and wanted in (None, cards[example.card].kind):
                return example
            if isinstance(example, OfferCard) and not any(bid.seat == seat for bid in view.bids):
                gains, gives = cards[example.wanted].kind, cards[example.card].kind
                if gains == (wanted or "construction") != gives:
                    return example
    return None


def _sculpt(view: View, rng: Random) -> Command | None:
    """A name marks a creature as finished. Until then, a toss of a coin says whether to sculpt it anew."""
    for design in view.designs:
        if design.name is None:
            label = design.id if len(view.designs) > 1 else None
            if design == plain(view.arena.pack, design) and rng.random() < 0.6:
                shaped = replace(design, shape=rng.choice(SHAPES))
                return sculpt_line(plain(view.arena.pack, shaped, rng.choice((3, 4, 4, 5, 6))), label)
            return Name(Note(rng.choice(HEADS) + rng.choice(TAILS)), label)
    return None
