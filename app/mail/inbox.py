"""The one inbox behind every way in. A reply is stored here before it is acknowledged."""

import hashlib
import re
from collections.abc import Sequence
from datetime import UTC, datetime
from email.message import Message
from typing import Any, Literal

from sqlalchemy import Row, bindparam, func, or_, select, text

from app.mail import addresses, robots
from app.mail.mime import LARGEST_MESSAGE, LONGEST_HEAD, header, read_head, sender_of, subject_of
from app.mail.tokens import tokens_in
from app.services.outbox import enqueue
from app.services.service import Service, Work
from app.store import marks
from app.store.database import upsert
from app.store.direct import Direct
from app.store.mail_tables import inbox, mails

PLAY = "mail.reply"
POLLED = "imap_polled"
"""The mark that holds the start of the last complete IMAP poll."""
ADDRESSED = ("To", "Cc", "Delivered-To", "X-Original-To", "Envelope-To", "X-Envelope-To", "X-Forwarded-To", "Received")
# Spelt out, since a partial index is only used for a condition that is written just as its own is.
UNPLAYED = text("state IN ('waiting', 'held')")
OLDEST_UNPLAYED = Direct(
    select(func.min(inbox.c.received_at))
    .where(inbox.c.game_id == bindparam("game_id"), UNPLAYED)
    .where(or_(inbox.c.state == "waiting", inbox.c.holds_until > bindparam("now")))
)
LONGEST_REPORT = 512 * 1024

Outcome = Literal["stored", "duplicate", "bounce", "ignored"]


def receive(
    service: Service,
    raw: bytes,
    recipients: Sequence[str] = (),
    envelope_sender: str | None = None,
    received_at: datetime | None = None,
    size: int | None = None,
) -> Outcome:
    """Take in one raw message. `size` is its whole length, if it was too large to be fetched whole."""
    received_at, size, head = received_at or service.now(), size or len(raw), read_head(raw)
    if robots.is_report(head, envelope_sender):
        return _take_report(service, raw)
    if robots.is_automatic(head, envelope_sender) or not (tokens := _tokens(head, recipients)):
        return "ignored"
    with service.writing() as work:
        if (mail := _mail(work, tokens)) is None or mail.purpose == "notice":
            return "ignored"
        row = {"token": mail.token, "game_id": mail.game_id, "player_id": mail.player_id, "sender": sender_of(head)}
        stored = upsert(work.db, inbox).values(
            **row,
            digest=_digest(mail.token, head, raw),
            received_at=received_at,
            state="waiting",
            size=size,
            raw=raw if size <= LARGEST_MESSAGE else raw[:LONGEST_HEAD],
        )
        if (id := work.db.scalar(stored.on_conflict_do_nothing().returning(inbox.c.id))) is None:
            return "duplicate"
        enqueue(work, PLAY, id, mail.game_id, mail.player_id)
    return "stored"


def concerns_us(raw_head: bytes) -> bool:
    """Whether a message is worth fetching, by its headers."""
    head = read_head(raw_head)
    return robots.is_report(head, None) or bool(_tokens(head, ()))


def hold(work: Work, game_id: str) -> datetime | None:
    """The earliest time at which a reply to this game may have arrived and not been played."""
    since: datetime | None = OLDEST_UNPLAYED.rows(work.db, game_id=game_id, now=work.now)[0][0]
    if not work.service.settings.imap_url:
        return since
    polled = marks.read(work.db, POLLED) or datetime(2000, 1, 1, tzinfo=UTC)
    return min(since or polled, polled)


def _tokens(head: Message, recipients: Sequence[str]) -> list[str]:
    """The likeliest first: where it was sent, then what it answers."""
    named = [header(head, name) for name in (*ADDRESSED, "In-Reply-To")]
    found = tokens_in(" ".join([*recipients, *named, subject_of(head)]))
    return list(dict.fromkeys([*found, *reversed(tokens_in(header(head, "References")))]))[:20]


def _mail(work: Work, tokens: list[str]) -> Row[Any] | None:
    known = {row.token: row for row in work.db.execute(select(mails).where(mails.c.token.in_(tokens)))}
    return next((known[token] for token in tokens if token in known and known[token].player_id), None)


def _digest(token: str, head: Message, raw: bytes) -> str:
    """The same for a copy that came another way, and so has other trace headers."""
    identity = header(head, "Message-ID").encode(errors="replace")
    if not identity:
        body = re.split(rb"\r?\n\r?\n", raw, maxsplit=1)[-1]
        identity = f"{header(head, 'From')} {header(head, 'Date')}".encode(errors="replace") + b"".join(body.split())
    return hashlib.sha256(token.encode() + identity).hexdigest()


def _take_report(service: Service, raw: bytes) -> Outcome:
    """A bounce counts only if it quotes a mail of ours, so a stranger cannot stop anyone's mail."""
    whole = raw[:LONGEST_REPORT].decode("latin-1").replace("\r\n", "\n")
    # The reason stands after the report's own headers, and before the copy of our mail with its players' text.
    report = re.split(r"(?im)^(?:message-id|reply-to):.*r8[a-z2-7]{24}", whole.partition("\n\n")[2])[0]
    reason = robots.hard_bounce(report)
    if reason is None or not (tokens := tokens_in(whole)[:20]):
        return "ignored"
    with service.writing() as work:
        if (mail := _mail(work, tokens)) is None:
            return "ignored"
        addresses.pause(work, mail.address, reason, unless_heard_since=mail.created_at)
    return "bounce"
