from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import func, select
from sqlalchemy.exc import OperationalError

from app.services.feature import Delivery, Job
from app.services.outbox import Later, drain, enqueue
from app.store import marks
from app.store.schema import outbox


def queue(club, job, *payloads):
    club.service.jobs["test"] = job
    with club.service.writing() as work:
        for payload in payloads:
            enqueue(work, "test", payload)


def failing_once(fault, tasks):
    def run(_, task):
        tasks.append(task)
        if len(tasks) == 1:
            raise fault

    return run


def test_workers_that_race_run_each_row_once(either_club):
    ran = []
    queue(either_club, Job("game", lambda _, task: ran.append(task.read(int))), *range(60))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: drain(either_club.service, "game", 60), range(4)))
    assert sorted(ran) == list(range(60))


def test_a_job_that_raises_writes_nothing_and_blocks_no_other(either_club):
    def run(work, task):
        marks.write(work.db, f"ran {task.read(int)}", work.now)
        assert 1 / task.read(int)

    queue(either_club, Job("game", run), 0, 1)
    either_club.settle(allow_aside=True)

    assert [item.reason for item in either_club.set_aside()] == ["ZeroDivisionError: division by zero"]
    with either_club.service.reading() as work:
        assert [bool(marks.read(work.db, f"ran {n}")) for n in (0, 1)] == [False, True]


@pytest.mark.parametrize("kind", [Job, Delivery])
def test_a_database_error_is_retried_under_the_same_id_and_never_set_aside(club, kind):
    tasks = []
    job = kind("game", failing_once(OperationalError("", None, Exception()), tasks))
    queue(club, job, None)
    with pytest.raises(OperationalError):
        club.settle()

    club.advance(seconds=job.lease.total_seconds())
    club.settle()

    assert [task.uid for task in tasks] == [tasks[0].uid] * 2


@pytest.mark.parametrize(("failure", "attempts"), [(True, [1, 2]), (False, [1, 1])])
def test_a_row_that_asks_for_later_runs_then_and_not_before(club, failure, attempts):
    tasks = []
    queue(club, Delivery("mail", failing_once(Later(club.now + timedelta(days=2), "busy", failure), tasks)), None)
    for hours, runs in [(0, 1), (47, 1), (1, 2)]:
        club.advance(hours=hours)
        club.settle()
        assert len(tasks) == runs
    assert [task.attempts for task in tasks] == attempts


def test_delivered_rows_are_pruned_after_a_week_and_others_never(club):
    queue(club, Job("game", lambda _, task: 1 / task.read(int)), 0, 1)
    club.settle(allow_aside=True)
    for days, left in [(7, 2), (1, 1), (1000, 1)]:
        club.advance(days=days)
        club.chore("prune")
        with club.service.reading() as work:
            assert work.db.scalar(select(func.count()).select_from(outbox)) == left
