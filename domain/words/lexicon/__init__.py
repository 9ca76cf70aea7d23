"""What bots know about words: names to make, clues to give and guesses to offer."""

from domain.words.lexicon.entries import Entry, Kind, Role
from domain.words.lexicon.lexicons import Lexicon, lexicon
from domain.words.lexicon.things import things_from, things_starting

__all__ = ["Entry", "Kind", "Lexicon", "Role", "lexicon", "things_from", "things_starting"]
