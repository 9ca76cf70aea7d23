"""Asking for mail to be sent. The mail feature runs these outbox rows."""

from datetime import datetime

from msgspec import Struct

from app.services.outbox import enqueue
from app.services.service import Work

LETTER = "mail.letter"
NUDGE = "mail.nudge"


class Letter(Struct, kw_only=True):
    """Mail that is no game's prompt, already in its reader's language."""

    subject: str
    paragraphs: list[str]
    table: str = ""
    """Text for a fixed-width font, such as standings."""
    button: tuple[str, str] | None = None
    """A label and its URL."""
    asked_for: bool = False
    """True for a sign-in link, say: it goes at once, even in quiet hours or with mail switched off."""
    to: str | None = None
    """An address other than the player's main one."""
    language: str = "en"
    expires: datetime | None = None
    """It is dropped if it could not be sent by then."""


class Nudge(Struct, kw_only=True):
    """A seat's usual prompt, which can be replied to, sent again under a few opening words."""

    seat: int
    preface: str
    window: int | None = None
    """If given, it is sent only while this window still awaits the seat."""


def post_letter(work: Work, player_id: str | None, letter: Letter, due: datetime | None = None) -> None:
    enqueue(work, LETTER, letter, player_id=player_id, due=due)


def post_nudge(work: Work, game_id: str, player_id: str, nudge: Nudge, due: datetime | None = None) -> None:
    enqueue(work, NUDGE, nudge, game_id, player_id, due)
