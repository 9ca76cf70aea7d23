"""The contract passes a sound game, and catches each kind of unsound one."""

import pytest

from domain.kernel import Offer, RuleBug
from tests.kit.contract import Secrets, check_contract
from tests.kit.tiny import rules
from tests.kit.tiny.ruleset import RULESET, HiddenNumber


class TinySecrets(Secrets):
    def scramble(self, state, viewer, rng):
        if state.number and viewer != state.hider:
            state.number = state.number % 3 + 1
        state.guesses = {seat: n if seat == viewer else n % 3 + 1 for seat, n in state.guesses.items()}

    def twin(self, state, seat, command, rng):
        return rules.Guess(command.number % 3 + 1) if isinstance(command, rules.Guess) else None

    def reveals(self, event):
        return isinstance(event, rules.TurnEnded)


def check(ruleset=RULESET, players=4, seed=1):
    return check_contract(ruleset, TinySecrets(), players, {"rounds": 4}, seed, probe_every=1)


@pytest.mark.parametrize("players", [2, 6])
def test_a_sound_game_keeps_the_contract(players):
    assert check(players=players).result


def test_a_secret_in_a_view_is_caught(monkeypatch):
    monkeypatch.setattr(HiddenNumber, "view", lambda _, state, viewer: rules.View({}, None, state.number))
    with pytest.raises(AssertionError, match="secret reaches"):
        check()


def test_a_secret_in_an_event_is_caught(monkeypatch):
    monkeypatch.setattr(rules.Guessed, "seen_by", lambda self, viewer: self)
    with pytest.raises(AssertionError, match="leaks"):
        check()


def test_an_example_that_is_refused_is_caught(monkeypatch):
    monkeypatch.setattr(HiddenNumber, "offers", lambda *_: [Offer.of(rules.Guess(1))])
    with pytest.raises(AssertionError, match="is refused"):
        check()


def test_a_dead_end_is_caught(monkeypatch):
    monkeypatch.setattr(rules, "reveal_if_all_answered", lambda *_: iter(()))
    with pytest.raises(RuleBug, match="awaits nobody"):
        check()


def test_a_change_that_no_event_records_is_caught(monkeypatch):
    def end_turn(state, honest=rules.end_turn):
        state.scores[1] += 1
        yield from honest(state)

    monkeypatch.setattr(rules, "end_turn", end_turn)
    with pytest.raises(AssertionError, match="replay gives another state"):
        check()
