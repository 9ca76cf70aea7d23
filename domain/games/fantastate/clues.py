"""Giving the clue that opens a wave of guesses."""

from domain.games.fantastate import riddles
from domain.games.fantastate.letters import spend
from domain.games.fantastate.making import called_draft
from domain.games.fantastate.names import check_clue
from domain.games.fantastate.outcomes import fail
from domain.games.fantastate.pack import Manner
from domain.games.fantastate.pending import Call, Draft, Hint, Way
from domain.games.fantastate.pieces import Named
from domain.games.fantastate.state import State
from domain.games.fantastate.topics import topic
from domain.kernel import Chance, Command, Events, Note, Picture, Public, Refusal, Seat, Window, is_animated, rule


class Clue(Command, usage="clue <text>", fr="indice <text>"):
    """Give your clue in words or emoji."""

    text: Note


class PictureClue(Command, usage="clue <picture> | picture <picture>", fr="indice <picture> | image <picture>"):
    """Give your clue as a drawing, or mime it in an animated picture."""

    picture: Picture


class GiveUp(Command, usage="give up", fr="renoncer"):
    """Stop trying to have your name guessed."""


class CallOpened(Public):
    id: int
    seat: Seat
    kind: Named
    initials: tuple[str, ...]
    reward: int
    way: Way
    manner: Manner | None
    clue: Hint

    def apply(self, state: State) -> None:
        hero, draft = state.hero(self.seat), state.draft
        spend(hero, self.initials)
        hero.gold -= self.reward
        draft.reward, draft.way, state.now.draft = self.reward, self.way, None
        state.calls.append(Call(self.seat, draft, [self.clue]))


class ClueAdded(Public):
    id: int
    seat: Seat
    clue: Hint

    def apply(self, state: State) -> None:
        call = state.call(self.id)
        call.clues.append(self.clue)
        call.wave, call.needs_clue = call.wave + 1, False


def _named_draft(state: State, seat: Seat, window: Window) -> Draft:
    draft = state.call(topic(window)).draft if window.kind == "clue" else called_draft(state, seat)
    if not draft.name:
        raise Refusal("name_first")
    return draft


def _give(state: State, seat: Seat, draft: Draft, clue: Hint, window: Window) -> Events:
    if window.kind == "clue":
        yield ClueAdded(draft.id, seat, clue)
    else:
        # Gold and guessers can both have gone since the reward and the way were chosen.
        reward = min(draft.reward, state.hero(seat).gold)
        way = draft.way if len(state.others(seat)) > 1 else "open"
        yield CallOpened(draft.id, seat, draft.kind, draft.initials, reward, way, draft.manner, clue)


@rule("turn", "clue")
def clue(state: State, seat: Seat, command: Clue, chance: Chance, window: Window) -> Events:
    if state.mode.together:
        yield from riddles.hint_at_last_word(state, seat, command.text, chance)
        return
    draft = _named_draft(state, seat, window)
    check_clue(state, draft.manner, command.text.text, draft.name)
    yield from _give(state, seat, draft, Hint(text=command.text), window)


@rule("turn", "clue")
def picture_clue(state: State, seat: Seat, command: PictureClue, chance: Chance, window: Window) -> Events:
    draft = _named_draft(state, seat, window)
    if draft.manner == "speak":
        raise Refusal("clue_must_be_words")
    if draft.manner == "mime" and not is_animated(command.picture):
        raise Refusal("picture_must_move")
    yield from _give(state, seat, draft, Hint(picture=command.picture), window)


@rule("clue")
def give_up(state: State, seat: Seat, _: GiveUp, chance: Chance, window: Window) -> Events:
    yield from fail(state, state.call(topic(window)), "given_up")
