"""What many windows cost while they are open, and how fast they close when all fall due at once."""

from datetime import UTC, datetime, timedelta
from statistics import median, quantiles
from threading import Event, Thread
from time import monotonic, perf_counter, sleep

from sqlalchemy import func, select, text

from app.services.sweep import sweep
from app.store import marks
from app.store.schema import deadlines, events
from benchmarks.speed import scripts
from benchmarks.speed.load import drive
from benchmarks.speed.stage import Deployment, Figures, Stage
from domain.table.events import TimeRanOut

FEW, MANY, DUE, ROUNDS = 1000, 1_000_000, 10_000, 40
MINE, DUE_EACH_SWEEP, LIVE_A_SECOND = 10, 5, 10
OVERDUE = timedelta(days=2, hours=1)
# One window for each game, ten for each player, due over a week. They are never loaded, so they need no log.
FILLERS = (
    "INSERT INTO games (id, ruleset, options, name, private, created_at, status, version)"
    " SELECT md5(n::text), 'fantastate', '{}', 'Friday', true, now(), 'playing', 40 FROM generate_series(1, :count) n",
    "INSERT INTO deadlines SELECT md5(n::text), 39, 1, md5((n / 10)::text), 'turn', due, due"
    " FROM generate_series(1, :count) n, LATERAL (SELECT now() + (86400 + n % 604800) * interval '1 s') at (due)",
)


def _overdue(ours: Deployment, count: int) -> list[str]:
    """Games whose one awaited turn ran out an hour ago, in a service that has been up all along."""
    script, now = ours.stage.scripts[0], ours.club.now
    players = [ours.club.member(f"Late{seat}", mail=False) for seat in range(scripts.PLAYERS)]
    ours.club.now -= OVERDUE
    id = scripts.begin(ours.club, players, script, steps=4)
    ours.club.now = now
    return [id, *scripts.clones(ours.club, id, count - 1)]


def open_cost(stage: Stage) -> Figures:
    rounds = stage.scaled(ROUNDS)
    with stage.deployment() as few, stage.deployment() as many:
        waiting = {"few": _filled(few, FEW, rounds), "many": _filled(many, stage.scaled(MANY), rounds)}
        times: dict[str, list[float]] = {f"{what}_{size}": [] for what in ("sweep", "my_windows") for size in waiting}
        for _ in range(rounds):
            for size, ours in (("few", few), ("many", many)):
                times[f"sweep_{size}"].append(_sweep(ours, [waiting[size].pop() for _ in range(DUE_EACH_SWEEP)]))
                asking = scripts.request("GET", "/api/v1/me/windows", ours.members[0].headers)
                times[f"my_windows_{size}"] += drive(ours.port, [iter([asking] * 10)]).waits
    ms = {name: 1000 * median(each) for name, each in times.items()}
    worst = max(ms[f"{what}_many"] / ms[f"{what}_few"] for what in ("sweep", "my_windows"))
    return {"many_windows_cost": worst, **{f"{name}_ms": each for name, each in ms.items()}}


def _filled(ours: Deployment, windows: int, rounds: int) -> list[str]:
    """Gives games that are overdue, yet hidden from the sweep."""
    ids = _overdue(ours, rounds * DUE_EACH_SWEEP)
    with ours.club.service.writing() as work:
        work.db.execute(deadlines.update().values(look_at=None))
        for filler in FILLERS:
            work.db.execute(text(filler), {"count": windows})
        some = select(deadlines.c.game_id).where(deadlines.c.look_at.is_not(None)).order_by(func.random()).limit(MINE)
        work.db.execute(deadlines.update().where(deadlines.c.game_id.in_(some)).values(player_id=ours.members[0].id))
    ours.analyse()
    ours.start("web")
    return ids


def _sweep(ours: Deployment, ids: list[str]) -> float:
    with ours.club.service.writing() as work:
        work.db.execute(deadlines.update().where(deadlines.c.game_id.in_(ids)).values(look_at=deadlines.c.deadline))
    began = perf_counter()
    assert sweep(ours.club.service) == len(ids)
    return perf_counter() - began


def closing(stage: Stage) -> Figures:
    """By two real workers, while one client plays."""
    due, done, waits = stage.scaled(DUE), Event(), list[float]()
    with stage.deployment() as ours:
        ids = _overdue(ours, due)
        playing = ours.queue(stage.scripts[0], games=50)
        ours.analyse()
        ours.start("web", "worker.1", "worker.2")
        sleep(5)

        def play() -> None:
            while not done.wait(1 / LIVE_A_SECOND):
                waits.extend(drive(ours.port, [playing], seconds=0).waits)

        ours.start("beat")
        with ours.club.service.reading() as work:
            began = marks.read(work.db, marks.HEARTBEAT)
        (player := Thread(target=play)).start()
        try:
            _wait_until_closed(ours)
        finally:
            done.set()
            player.join()
        with ours.club.service.reading() as work:
            silences = select(func.count(events.c.stream.distinct()), func.count(), func.max(events.c.at))
            games, closed, ended = work.db.execute(silences.filter_by(type=TimeRanOut.wire_name)).one()
    assert began and games == closed == len(ids), f"{closed} windows closed in {games} of {len(ids)} games"
    return {
        "windows_closed_per_second": due / (ended - began).total_seconds(),
        "live_commands_while_closing": len(waits),
        "live_p95_ms_while_closing": 1000 * quantiles(waits * 2, n=20)[-1],
    }


def _wait_until_closed(ours: Deployment) -> None:
    give_up, overdue = monotonic() + 900, select(deadlines).where(deadlines.c.look_at < datetime.now(UTC)).limit(1)
    while monotonic() < give_up:
        sleep(0.5)
        with ours.club.service.reading() as work:
            if work.db.execute(overdue).first() is None:
                return
    raise TimeoutError("windows are still open")
