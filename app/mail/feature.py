"""Mail as a feature of the service, less its sockets."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import TYPE_CHECKING, Literal

from sqlalchemy import or_, select

from app.mail import addresses, confirming, inbox, letters, owed, replies, threads, tokens
from app.mail.dispatch import Courier, end_idle_trouble
from app.mail.mime import read_body
from app.mail.quotes import own_lines
from app.services import players
from app.services.changes import Change
from app.services.feature import Chore, Delivery, Feature, Job
from app.services.games import Game
from app.services.letters import LETTER, NUDGE
from app.services.service import Service, Work
from app.store import mail_tables as tables
from app.store.schema import games
from domain.kernel import Command, Refusal, Seat

if TYPE_CHECKING:
    from flask import Flask

KEEP_RAW = timedelta(days=7)
KEEP_TOKENS = timedelta(days=30)
"""For a game's mail, this long at least, and until the game ends."""


class SetMail(Command, usage="set mail <state>", fr="régler courrier <state>"):
    """Stop or resume the mail that you have not asked for."""

    state: Literal["on", "off", "oui", "non"]


def _set_mail(work: Work, game: Game, seat: Seat, command: SetMail) -> str:
    who = players.update(work, game.people[seat], mail=command.state in ("on", "oui"))
    game.forget_people()
    voice = game.voice(seat)
    return (
        voice("mail.page.on.title") if who.mail else f"{voice('mail.page.off.title')} {voice('mail.page.games_go_on')}"
    )


class Mail(Feature):
    side_commands = {SetMail: _set_mail}

    def __init__(self, courier: Courier) -> None:
        self.jobs = {
            # On the game queue, so that a hanging SMTP server delays no move.
            inbox.PLAY: Delivery("game", replies.take, timedelta(seconds=20)),
            NUDGE: Job("mail", owed.take_nudge),
            owed.WRITE: Delivery("mail", partial(threads.write, courier), threads.LEASE),
            LETTER: Delivery("mail", partial(letters.write, courier)),
            confirming.ASK: Delivery("mail", partial(confirming.ask_about_reply, courier)),
            addresses.ASK: Delivery("mail", partial(confirming.ask_about_address, courier)),
        }

    def chores(self, service: Service) -> Sequence[Chore]:
        return [Chore("mail trouble", "game", 60, end_idle_trouble)]

    def mount(self, site: "Flask", service: Service) -> None:
        from app.mail.pages import PAGES

        site.register_blueprint(PAGES)

    def check_command(self, work: Work, game: Game, seat: Seat, command: Command) -> None:
        tokens.check_no_secret(command)

    def game_changed(self, work: Work, game: Game, change: Change) -> None:
        owed.follow(work, game, change)

    def hold(self, work: Work, game_id: str) -> datetime | None:
        return inbox.hold(work, game_id)

    def player_changed(self, work: Work, person: players.Person) -> None:
        if person.mail:
            owed.catch_up(work, person.id)

    def personal_data(self, work: Work, player_id: str) -> Mapping[str, object]:
        sent = select(tables.mails).filter_by(player_id=player_id).where(tables.mails.c.sent_at.is_not(None))
        received = select(tables.inbox).filter_by(player_id=player_id).order_by(tables.inbox.c.id)
        return {
            "mail_sent": [
                {"to": row.address, "game": row.game_id, "at": row.sent_at.isoformat()}
                for row in work.db.execute(sent.order_by(tables.mails.c.sent_at))
            ],
            "mail_received": [
                {
                    "from": row.sender,
                    "game": row.game_id,
                    "at": row.received_at.isoformat(),
                    # The download may be shared, and a reply holds the address that plays the seat.
                    "message": row.raw and tokens.SECRET.sub("…", _text(row.raw)),
                }
                for row in work.db.execute(received)
            ],
        }

    def erase(self, work: Work, player_id: str) -> None:
        for table in (tables.mails, tables.mail_owed, tables.mail_threads, tables.inbox):
            work.db.execute(table.delete().filter_by(player_id=player_id))

    def prune(self, work: Work) -> None:
        mails, received, long_ago = tables.mails, tables.inbox, work.now - KEEP_TOKENS
        old = received.update().where(received.c.raw.is_not(None), received.c.received_at < work.now - KEEP_RAW)
        work.db.execute(old.where(received.c.state == "held").values(raw=None, state="dropped"))
        work.db.execute(old.where(received.c.state.not_in(replies.OPEN)).values(raw=None))
        live = select(games.c.id).where(games.c.id == mails.c.game_id, games.c.status.not_in(("finished", "abandoned")))
        spent = (mails.c.created_at < long_ago, or_(mails.c.purpose != "game", ~live.exists()))
        work.db.execute(received.delete().where(received.c.token.in_(select(mails.c.token).where(*spent))))
        work.db.execute(mails.delete().where(*spent))
        threads = tables.mail_threads
        ended = select(games.c.id).where(games.c.id == threads.c.game_id, games.c.status.in_(("finished", "abandoned")))
        work.db.execute(threads.delete().where(threads.c.writing_until < long_ago, ended.exists()))


def _text(raw: bytes) -> str:
    try:
        return "\n".join(line.text for line in own_lines(read_body(raw).text)).encode(errors="replace").decode()
    except Refusal:
        return ""
