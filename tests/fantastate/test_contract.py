"""Every mode keeps the ruleset contract, at its smallest and its largest table."""

from collections import Counter
from random import Random

import pytest
from msgspec.structs import replace

from domain.games.fantastate import items, outcomes, races, riddles, spells, waves
from domain.games.fantastate.answers import Guess, Pass, Sabotage
from domain.games.fantastate.making import Name
from domain.games.fantastate.pending import Answer
from domain.games.fantastate.pieces import Trophy
from domain.games.fantastate.ruleset import RULESET
from tests.kit.contract import Run, Secrets, check_contract
from tests.kit.games import Game

REVEALING = (
    outcomes.CallClosed, waves.WaveMissed, riddles.WordTried, races.RaceWon, races.RaceLost, races.ItemGuessed,
    items.WordExposed, items.WordRevealed, items.NameRecalled,
)  # fmt: skip


def garbled(state, name, keep=()):
    """Another name with the same initials."""
    words = state.tongue.words(name)
    return " ".join(word if at in keep else f"{word[0]}uzzer" for at, word in enumerate(words))


class FantastateSecrets(Secrets):
    def scramble(self, state, viewer, rng):
        if state.turn and state.turn.draft and state.turn.seat != viewer:
            state.turn.draft.name = garbled(state, state.turn.draft.name)
        for call in state.calls:
            if call.seat != viewer:
                call.draft.name = garbled(state, call.draft.name)
        for riddle in state.riddles:
            if riddle.seat != viewer:
                riddle.name = garbled(state, riddle.name, [at for at, b in enumerate(riddle.blanks) if b.found])
        for sealed in filter(None, [*state.calls, state.race]):
            others = [Answer(), Answer(("Quagga",)), Answer(sabotage=sealed is not state.race)]
            sealed.answers = {s: a if s == viewer else rng.choice(others) for s, a in sealed.answers.items()}
        if state.race and state.race.seat != viewer:
            state.race.word = state.race.start + "uzzer"
        for hero in state.heroes:
            for item in hero.items.values():
                if item.secret and viewer not in hero.seats:
                    item.name = item.start + "uzzer"

    def twin(self, state, seat, command, rng):
        if isinstance(command, Name):
            name = command.name + "s" if state.mode.secret_words else garbled(state, command.name)
            return replace(command, name=name)
        sealing = (
            state.calls and not any(claim.open_to for claim in state.claims) and not (state.turn and state.turn.combat)
        )
        if isinstance(command, Guess | Sabotage) or (sealing and isinstance(command, Pass)):
            return Guess(("Quagga",))
        return None

    def reveals(self, event):
        return isinstance(event, REVEALING)

    def invariants(self, state):
        letters = [*state.bag, *(state.race.letters if state.race else ())]
        letters += [letter for call in state.calls for letter in call.draft.initials]
        letters += [blank.initial for riddle in state.riddles for blank in riddle.blanks]
        for hero in state.heroes:
            letters += [*hero.hand, *(letter for item in hero.items.values() for letter in item.letters)]
            assert hero.gold >= 0
        assert Counter(letters) == RULESET.house_pack.bags[state.options.word_language]
        won = sorted(trophy.place for hero in state.heroes for trophy in hero.trophies)
        assert won == sorted(place for place, square in state.board.items() if square.cleared)


TABLES = [
    (3, {"mode": "action"}),
    (6, {"mode": "action", "word_language": "fr", "overlap": False, "upstart": True, "tiles": "random"}),
    (2, {"mode": "cooperative", "recall_names": True}),
    (6, {"mode": "cooperative", "word_language": "fr"}),
    (2, {"mode": "merciless"}),
    (6, {"mode": "merciless", "words": "free", "word_language": "cs"}),
    (6, {"mode": "team", "group_move": True}),
    (12, {"mode": "team"}),
]


@pytest.mark.parametrize(("players", "options"), TABLES, ids=[f"{each['mode']}-{players}" for players, each in TABLES])
def test_each_mode_keeps_the_contract(players, options):
    game = check_contract(RULESET, FantastateSecrets(), players, options, seed=players, steps=200, probe_every=20)
    assert game.state.turns > 5


@pytest.mark.parametrize(("mode", "players"), [("action", 3), ("cooperative", 2), ("merciless", 3), ("team", 6)])
def test_the_contract_holds_among_heroes_who_all_have_magic(mode, players):
    """Random play from the start seldom gets as far as a spell."""
    game = Game(RULESET, players, {"mode": mode, "target": 20}, "magic")
    places = [place for place, square in game.state.board.items() if square.tile.kind not in ("factory", "tavern")]
    for hero, points in zip(game.state.heroes, (6, 3, 3), strict=False):
        for place in (places.pop() for _ in range(points)):
            game.state.board[place].cleared = True
            hero.trophies.append(Trophy(place, "magic"))
    run = Run(game.arranged(), FantastateSecrets(), Random(1))
    for step in range(300):
        if not game.table.state.ended:
            run.step(probe=step % 30 == 29)
    assert any(isinstance(record.event, spells.SpellCast) for record in game.table.fresh)
