"""How a bot guesses. It passes on a clue that it cannot read, such as a picture."""

from itertools import islice

from domain.games.fantastate.answers import Guess, Pass, Sabotage
from domain.games.fantastate.bot.mind import Mind
from domain.games.fantastate.examples import lexicon_kind
from domain.games.fantastate.pieces import Named
from domain.games.fantastate.view import CallView, RiddleView
from domain.kernel import Command
from domain.words.lexicon import things_starting

BRIBE = 3
"""The reward for which a bot helps even a ruse that wins the game."""
GUESSES_A_CLUE = 1
RECALL = 3
"""Of the commonest words that fit, a bot thinks of one in so many."""
COMES_TO_MIND = 0.1
"""The chance that it thinks of a thing that fits. At 1, bots would find all of each other's words."""


def answer_call(mind: Mind, call: CallView) -> Command:
    draft, maker = call.draft, mind.view.hero(call.seat)
    winning = draft.kind == "ruse" and maker.points + 1 >= mind.view.target
    if winning and draft.reward < BRIBE and Sabotage in mind.offers:
        return Sabotage()
    clues = [clue.text.text for clue in call.clues if clue.text]
    names = mind.known.guesses(lexicon_kind(draft.kind), draft.initials, clues, call.names_allowed, call.tried)
    return Guess(names) if names else Pass()


def answer_riddle(mind: Mind, riddle: RiddleView) -> Command | None:
    initials, tongue = [blank.initial for blank in riddle.blanks], mind.tongue
    for at, blank in enumerate(riddle.blanks):
        free = blank.free.get(mind.seat, 0)
        if blank.found or Guess not in mind.offers or (mind.me.gold < mind.view.guess_price and not free):
            continue
        alike = [other for other in riddle.blanks if other.initial == blank.initial]
        misses = sum(tongue.initials(wrong)[0] == blank.initial for wrong in riddle.wrong)
        if free or misses < GUESSES_A_CLUE * sum(len(other.clues) for other in alike):
            known = [*riddle.wrong, *(other.found for other in alike if other.found), *mind.view.used_words]
            clues = [clue.text for clue in blank.clues]
            if words := mind.known.word_guesses(lexicon_kind(riddle.kind), initials, at, clues, 1, known):
                return Guess(words)
    return None


def words_beginning(mind: Mind, kind: Named, start: str, count: int, wrong: list[str]) -> Command | None:
    """Guesses at a secret word: the things of its kind that come to mind, and then common words that begin so."""
    tongue, rng = mind.tongue, mind.rng
    tried = tongue.all_bases(wrong) | tongue.all_bases(mind.view.used_words)
    things = things_starting(tongue.code, lexicon_kind(kind), start)
    apt = [word for word in things if rng.random() < COMES_TO_MIND and tried.isdisjoint(tongue.bases(word))]
    untried = (word for word in tongue.common_words(start, mind.view.alphabet) if tried.isdisjoint(tongue.bases(word)))
    common = list(islice(untried, count * RECALL))
    words = tuple(dict.fromkeys([*rng.sample(apt, len(apt)), *rng.sample(common, len(common))]))[:count]
    return Guess(words) if words else None
