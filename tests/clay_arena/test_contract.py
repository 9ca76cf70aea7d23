"""The ruleset contract, with this game's secrets and the two laws of its table."""

from random import Random

import pytest
from msgspec.structs import replace

from domain.games.clay_arena import cards, laying, powers, sculpting
from domain.games.clay_arena.designs import SHAPES
from domain.games.clay_arena.ruleset import RULESET
from domain.games.clay_arena.words import without
from domain.kernel import Note, Point
from domain.table.bots import next_bot_move
from tests.clay_arena.positions import all_clay, check_laws
from tests.kit.contract import Secrets, check_contract
from tests.kit.games import Game


class ClaySecrets(Secrets):
    def __init__(self):
        self.clay = None

    def scramble(self, state, viewer, rng):
        kinds = {name: card.kind for name, card in state.arena.pack.cards.items()}
        any_power = [name for name, kind in kinds.items() if kind == "power"]
        any_card = [name for name, kind in kinds.items() if kind != "bloom"]
        rng.shuffle(state.deck)
        for id, hidden in state.powers.items():
            if state.arena.creatures[id].seat != viewer:
                hidden[:] = rng.choices(any_power, k=len(hidden))
        state.bids = [
            bid if viewer in (bid.seat, bid.to) else replace(bid, card=rng.choice(any_card)) for bid in state.bids
        ]
        for seat, hand in state.hands.items():
            if seat != viewer:
                known = [*state.shown.get(seat, ()), *(bid.card for bid in state.bids if bid.seat == seat)]
                pool = any_power if state.phase == "sculpt" else any_card
                hand[:] = known + rng.choices(pool, k=len(hand) - len(known))
        for id, design in state.designs.items():
            if design.seat != viewer:
                held = tuple(rng.choice(any_power) if kinds[card] == "power" else card for card in design.cards)
                place = rng.randrange(800), rng.randrange(500)
                state.designs[id] = replace(
                    design, cards=held, shape=rng.choice(SHAPES), place=place, name=Note("?", "0.0")
                )

    def twin(self, state, seat, command, rng):
        match command:
            case sculpting.Sculpt():
                return replace(command, shape=rng.choice(SHAPES))
            case sculpting.Name():
                return replace(command, name=Note("Another"))
            case sculpting.Place():
                return replace(command, point=Point(rng.randrange(8), 0))
            case cards.Swap() if len(command.cards) == 1:
                others = without(cards.spare_cards(state, seat), command.cards)
                return cards.Swap((others[0],)) if others else None
        return None

    def reveals(self, event):
        if isinstance(event, cards.CardsDrawn):
            return bool(event.returned)
        if isinstance(event, powers.CardUsed):
            return event.revealed
        return isinstance(event, sculpting.ConstructionShown | laying.CreatureBuilt)

    def invariants(self, state):
        self.clay = self.clay or all_clay(state)
        check_laws(state, self.clay)


EVERYTHING = {"scenery": 6, "mace_tree": True}
GAMES = [
    (3, {}),
    (6, {}),
    (3, {"scenery": 0, "herd": False, "stone_tree": False}),
    (6, EVERYTHING),
    (3, {"teams": 2, "mace_tree": True}),
    (6, {"teams": 3, "preset": "short"}),
    (3, {"creatures_each": 2}),
    (6, {"creatures_each": 3, "teams": 2, "rounds": 2, **EVERYTHING}),
]


@pytest.mark.parametrize(("players", "options"), GAMES, ids=str)
def test_the_game_keeps_the_contract(players, options):
    seed = GAMES.index((players, options))
    game = check_contract(RULESET, ClaySecrets(), players, options, seed, steps=1500, probe_every=29)
    assert game.result


@pytest.mark.parametrize(("players", "options"), GAMES, ids=str)
def test_bots_finish_with_clay_conserved_and_nothing_overlapping(players, options):
    for seed in range(3):
        game, secrets, rng = Game(RULESET, players, options, f"bots {seed}", range(1, 7)), ClaySecrets(), Random(seed)
        while move := next_bot_move(game.table, rng):
            game.table.play(move.seat, move.command, game.now)
            secrets.invariants(game.state)
        assert game.result
