"""The transactional outbox: what must follow is written with its cause, and run by a worker."""

import logging
import time
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar

import msgspec
from sqlalchemy import select

from app.services.feature import Job, Queue
from app.services.ids import new_id
from app.services.service import Service, Work
from app.store.database import Unavailable
from app.store.schema import outbox

T = TypeVar("T")
log = logging.getLogger(__name__)
ENQUEUE = outbox.insert().inline()


@dataclass(frozen=True)
class Task:
    id: int
    uid: str
    """The same on every attempt, and unique in the world: for a Message-ID or a webhook-id."""
    kind: str
    game_id: str | None
    player_id: str | None
    payload: bytes
    created_at: datetime
    attempts: int
    """Counting this one."""

    def read(self, kind: type[T]) -> T:
        return msgspec.json.decode(self.payload, type=kind)


class Later(Exception):
    """Raised by a job to be run again. A wait that is no `failure` does not count as an attempt."""

    def __init__(self, at: datetime, reason: str, failure: bool = True) -> None:
        super().__init__(reason)
        self.at, self.reason, self.failure = at, reason, failure


def enqueue(
    work: Work,
    kind: str,
    payload: object = None,
    game_id: str | None = None,
    player_id: str | None = None,
    due: datetime | None = None,
) -> None:
    """Name the player whenever the payload is about one, so that erasing them removes the row."""
    work.db.execute(ENQUEUE, outbox_row(work, kind, payload, game_id, player_id, due))


def outbox_row(
    work: Work,
    kind: str,
    payload: object = None,
    game_id: str | None = None,
    player_id: str | None = None,
    due: datetime | None = None,
) -> dict[str, object]:
    """A row that its caller will insert. Its queue is woken once the transaction commits."""
    queue = work.service.jobs[kind].queue
    if due is None or due <= work.now:
        work.woken.add(queue)
    row = {"uid": new_id(24), "queue": queue, "kind": kind, "game_id": game_id, "player_id": player_id, "attempts": 0}
    return {**row, "created_at": work.now, "due_at": due or work.now, "payload": msgspec.json.encode(payload)}


def drain(service: Service, queue: Queue, seconds: float = 2.0) -> int:
    """Run due rows for a while, and give how many. It then makes way, so that the sweep is never starved."""
    stop, count = time.monotonic() + seconds, 0
    while task := _lease(service, queue):
        _run(service, task)
        count += 1
        if time.monotonic() > stop:
            service.wake(queue)
            break
    return count


def _lease(service: Service, queue: Queue) -> Task | None:
    kinds = [kind for kind, job in service.jobs.items() if job.queue == queue]
    with service.writing() as work:
        # A kind that this code lacks is left for the later version that wrote it.
        due = select(outbox).where(outbox.c.queue == queue, outbox.c.due_at <= work.now, outbox.c.kind.in_(kinds))
        due = due.order_by(outbox.c.due_at, outbox.c.id).limit(1).with_for_update(skip_locked=True)
        if (row := work.db.execute(due).first()) is None:
            return None
        job, attempts = service.jobs[row.kind], row.attempts + 1
        lease = outbox.update().where(outbox.c.id == row.id).values(due_at=work.now + job.lease, attempts=attempts)
        work.db.execute(lease)
        if not isinstance(job, Job):
            # This one may hang, so another thread should look at the rest.
            work.woken.add(queue)
    return Task(row.id, row.uid, row.kind, row.game_id, row.player_id, row.payload, row.created_at, attempts)


def _run(service: Service, task: Task) -> None:
    job = service.jobs[task.kind]
    try:
        if isinstance(job, Job):
            with service.writing() as work:
                if _mark(work, task, due_at=None, done_at=work.now, error=None):
                    job.run(work, task)
        else:
            job.run(service, task)
            with service.writing() as work:
                _mark(work, task, due_at=None, done_at=work.now, error=None)
    except Later as later:
        with service.writing() as work:
            attempts = task.attempts - (not later.failure)
            _mark(work, task, due_at=later.at, attempts=attempts, error=later.reason if later.failure else None)
    except Unavailable:
        raise
    except Exception as fault:
        log.exception("set aside outbox row %s (%s)", task.id, task.kind, extra={"game": task.game_id})
        with service.writing() as work:
            _mark(work, task, due_at=None, error=describe(fault))


def _mark(work: Work, task: Task, **values: object) -> bool:
    unfinished = outbox.update().where(outbox.c.id == task.id, outbox.c.done_at.is_(None))
    return work.db.execute(unfinished.values(values)).rowcount == 1


def describe(fault: Exception) -> str:
    """A fault in a form that any database can store."""
    return f"{type(fault).__name__}: {ascii(str(fault))[1:-1]}"[:500]
