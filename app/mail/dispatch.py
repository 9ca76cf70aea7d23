"""Hands a mail to the server, within the daily cap, and decides what a failure means."""

import logging
from collections.abc import Callable
from contextlib import AbstractContextManager
from datetime import datetime, timedelta

from sqlalchemy import func, select

from app.clocks.outages import trouble_ended
from app.mail import addresses
from app.mail.envelope import Outgoing, build
from app.mail.robots import Verdict
from app.services.outbox import Later, Task
from app.services.service import Service, Work
from app.store import marks
from app.store.database import upsert
from app.store.mail_tables import mails
from app.store.schema import outbox

log = logging.getLogger(__name__)
SENDING = "sending"
"""The name of our trouble, and the start of the error on each outbox row that waits for its end."""
DAY = timedelta(days=1)
PATIENCE = timedelta(days=5)
LONGEST_WAIT: dict[Verdict, timedelta] = {
    "server": timedelta(minutes=5),
    "quota": timedelta(minutes=30),
    "recipient": timedelta(hours=2),
}

Courier = Callable[[Service], AbstractContextManager[Callable[[str, bytes], None]]]
"""Connects, and gives a function that sends one message to one address. Both raise `Undelivered`."""


class Undelivered(Exception):
    def __init__(self, verdict: Verdict, reason: str) -> None:
        super().__init__(reason)
        self.verdict, self.reason = verdict, ascii(" ".join(reason.split()))[1:-1][:300]


def send(service: Service, courier: Courier, task: Task, mail: Outgoing) -> bool:
    """Whether it went. False means that it never will; `Later` is raised if it still may."""
    with service.writing() as work:
        if not (wait := _over_the_cap(work, mail)):
            _record(work, mail)
    if wait:
        raise wait
    try:
        with courier(service) as post:
            post(mail.address, build(service, mail))
    except Undelivered as failure:
        log.warning("a mail could not be sent (%s)", failure.verdict, extra={"game": mail.game_id})
        with service.writing() as work:
            work.db.execute(mails.update().filter_by(token=mail.token).values(sent_at=None))
            wait = _after_failure(work, task, mail, failure)
        if wait:
            raise wait from None
        return False
    with service.reading() as work:
        troubled = SENDING in marks.troubles(work.db)
    if troubled:
        with service.writing() as work:
            trouble_ended(work, SENDING)
    return True


def end_idle_trouble(service: Service) -> None:
    """If every mail that failed has ceased to matter, no success will come to start the clocks again."""
    with service.reading() as work:
        failing = select(outbox.c.id).where(outbox.c.queue == "mail", outbox.c.due_at.is_not(None))
        failing = failing.where(outbox.c.error.startswith(f"{SENDING}:")).limit(1)
        over = SENDING in marks.troubles(work.db) and work.db.scalar(failing) is None
    if over:
        with service.writing() as work:
            trouble_ended(work, SENDING)


def _record(work: Work, mail: Outgoing) -> None:
    """Before it is sent: its token must work from that moment, and it takes its place under the cap."""
    row = {column.name: getattr(mail, column.name) for column in mails.c if not column.name.endswith("_at")}
    if mail.player_id is None:
        # No reply or bounce of it counts, and no account's erasure would find the address here.
        row["address"] = ""
    insert = upsert(work.db, mails).values(**row, created_at=work.now, sent_at=work.now)
    work.db.execute(insert.on_conflict_do_update(index_elements=["token"], set_={"sent_at": work.now}))


def _over_the_cap(work: Work, mail: Outgoing) -> Later | None:
    if (cap := work.service.settings.mail_per_day) is None:
        return None
    # This row's lock makes senders count one after another.
    marks.write(work.db, "mail_counted", work.now)
    allowed = cap if mail.urgent else cap - (cap + 3) // 5
    recent = select(mails.c.sent_at).where(mails.c.sent_at > work.now - DAY, mails.c.token != mail.token)
    last: datetime | None = work.db.scalar(recent.order_by(mails.c.sent_at.desc()).offset(allowed - 1).limit(1))
    if last is None:
        return None
    if not mail.urgent:
        return Later(last + DAY + timedelta(minutes=1), "the rest of the daily cap is for turn mail", failure=False)
    # Sooner than needed, in case the host raises the cap.
    return _trouble(
        work, min(last + DAY, work.now + LONGEST_WAIT["quota"]), f"TURNPOST_MAIL_PER_DAY ({cap}) is used up"
    )


def _after_failure(work: Work, task: Task, mail: Outgoing, failure: Undelivered) -> Later | None:
    age = work.now - task.created_at
    if failure.verdict == "bounce" or (failure.verdict == "recipient" and age > PATIENCE):
        addresses.pause(work, mail.address, failure.reason)
        return None
    # The wait grows with the failure, so mail is never late by more than a tenth of it.
    soonest = timedelta(seconds=2 if failure.verdict == "server" else 60)
    again = work.now + min(max(age / 10, soonest), LONGEST_WAIT[failure.verdict])
    if failure.verdict == "recipient" and not _nothing_gets_through(work, task):
        return Later(again, failure.reason)
    return _trouble(work, again, failure.reason)


def _nothing_gets_through(work: Work, task: Task) -> bool:
    """Refusals of several addresses, with no mail taken meanwhile, are about us and not about them."""
    if work.db.scalar(select(mails.c.token).where(mails.c.sent_at >= task.created_at).limit(1)):
        return False
    refused = select(func.count(mails.c.address.distinct())).where(mails.c.sent_at.is_(None))
    return (work.db.scalar(refused.where(mails.c.created_at > work.now - PATIENCE)) or 0) > 1


def _trouble(work: Work, again: datetime, reason: str) -> Later:
    marks.report_trouble(work.db, SENDING, work.now, reason)
    return Later(again, f"{SENDING}: {reason}")
