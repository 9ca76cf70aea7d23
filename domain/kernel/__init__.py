"""What every ruleset is made of."""

from domain.kernel.chance import Chance, Roll, Shuffle
from domain.kernel.commands import Command, Phrase
from domain.kernel.events import Event, Events, Public, Seat, Viewer
from domain.kernel.fields import FreeText, Picture, Player, Point, Text, Token, is_animated
from domain.kernel.notes import Note
from domain.kernel.refusal import Invalid, Refusal, RuleBug
from domain.kernel.results import Rank, Result, ranked
from domain.kernel.ruleset import GameState, Ruleset, Setup, rule
from domain.kernel.windows import Offer, Window

__all__ = [
    "Chance", "Command", "Event", "Events", "FreeText", "GameState", "Invalid", "Note", "Offer", "Phrase",
    "Picture", "Player", "Point", "Public", "Rank", "Refusal", "Result", "Roll", "RuleBug", "Ruleset", "Seat",
    "Setup", "Shuffle", "Text", "Token", "Viewer", "Window", "is_animated", "ranked", "rule",
]  # fmt: skip
