"""The part of a game's mail that says what has happened."""

from itertools import groupby

from sqlalchemy import func, select

from app.mail.sheet import Sheet
from app.render.story import narrate
from app.render.voice import Voice
from app.services.games import Game
from app.store.schema import commands
from domain.kernel import Seat
from domain.table.commands import Say
from domain.table.events import BOOK_KEEPING, Said

MOST_EVENTS, MOST_SENTENCES = 800, 150


def last_acted(game: Game, seat: Seat) -> int:
    """The version just before the player's last move, so that the story starts with it."""
    own = (commands.c.stream == game.id, commands.c.seat == seat, commands.c.type != Say.wire_name)
    last = select(func.max(commands.c.seq)).where(*own, commands.c.door.not_in(("bot", "order")))
    return max(0, (game.work.db.scalar(last) or 0) - 1)


def add_story(sheet: Sheet, game: Game, seat: Seat, after: int, voice: Voice) -> None:
    """A paragraph for what follows from one player's moves, and one for each line of chat."""
    start = max(after, game.table.state.version - MOST_EVENTS)
    records = [record for record in game.story(seat, start) if not isinstance(record.event, BOOK_KEEPING)]
    told = [(record, line) for record in records if (line := narrate(record.event, game.presenter, voice))]
    if told:
        sheet.add(voice("mail.heading.story"), "heading")
    if start > after or len(told) > MOST_SENTENCES:
        sheet.add(voice("mail.story_cut"), "small")
    runs = groupby(told[-MOST_SENTENCES:], lambda each: (each[0].seat, isinstance(each[0].event, Said) and each[0].seq))
    for (_, chat), run in runs:
        sheet.add(" ".join(line for _, line in run), "chat" if chat else "item")
