"""Word play in English, French, German and Czech: names, guesses, clues and word lists."""

from domain.words.folding import fold
from domain.words.languages import LANGUAGES, Language, UnknownLanguage, language

__all__ = ["LANGUAGES", "Language", "UnknownLanguage", "fold", "language"]
