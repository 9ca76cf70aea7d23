from pathlib import Path

from msgspec import Struct

from domain.kernel import Note, Offer, Ruleset, Window, ranked
from tests.kit.tiny import rules
from tests.kit.tiny.rules import Guess, Guessed, Hide, State, View


class Options(Struct):
    rounds: int | None = None


class Pack(Struct, forbid_unknown_fields=True):
    rounds: int


class HiddenNumber(Ruleset):
    id, title = "hidden-number", "Hidden Number"
    state_type, options_type, pack_type, view_type = State, Options, Pack, View
    pack_file = Path(__file__).with_name("pack.toml")
    chapters = (rules,)

    def player_counts(self, options):
        return range(2, 7)

    def blank(self, setup):
        rounds = setup.options.rounds or setup.pack.rounds
        return State(setup.players, rounds * setup.players, dict.fromkeys(setup.seats, 0))

    def start(self, state, chance):
        yield from ()

    def windows(self, state):
        if state.number is None:
            return [Window(f"turn {state.turn}", "turn", (state.hider,), (state.hider,), about=state.hider)]
        awaiting = tuple(seat for seat in state.guessers if seat not in state.guesses)
        return [Window(f"guess {state.turn}", "guess", state.guessers, awaiting, tuple(state.guesses), state.hider)]

    def offers(self, state, window, seat):
        if window.kind == "turn":
            return [Offer.of(Hide(2, Note("even")), Hide(3, Note("a crowd")), number=range(1, 4))]
        return [Offer.of(Guess(1), Guess(2), Guess(3), number=range(1, 4))]

    def silence(self, state, window, seat, chance):
        if window.kind == "turn":
            yield from rules.end_turn(state)
        else:
            yield Guessed(seat, 0)
            yield from rules.reveal_if_all_answered(state, chance)

    def resign(self, state, seat, chance):
        yield from (rules.end_turn(state) if seat == state.hider else rules.reveal_if_all_answered(state, chance))

    def is_over(self, state):
        return state.turn >= state.turns or len(state.playing) < 2

    def standing(self, state):
        best = max(state.scores[seat] for seat in state.playing)
        winners = [seat for seat in state.playing if state.scores[seat] == best]
        return ranked({seat: (score,) for seat, score in state.scores.items()}, winners, state.resigned)

    def view(self, state, viewer):
        return View(dict(state.scores), state.clue, state.number if viewer == state.hider else None)

    def answer(self, state, window, seat):
        return Guess(state.guesses[seat]) if seat in state.guesses else None

    def bot(self, view, seat, window, offers, rng):
        return Guess(2) if view.clue and view.clue.text == "even" else rng.choice(offers[0].examples)


RULESET = HiddenNumber()
