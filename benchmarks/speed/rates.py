"""Commands a second over HTTP on PostgreSQL, beside boardgame.io and a bare route."""

import shutil
import subprocess
import sys
from collections.abc import Callable
from itertools import repeat
from pathlib import Path
from statistics import median, quantiles
from time import perf_counter

from sqlalchemy import create_engine

from benchmarks.speed import bare_route, scripts
from benchmarks.speed.load import drive
from benchmarks.speed.stage import CLIENTS, Deployment, Figures, Stage
from tests.kit.servers import free_port, listening, program, wait_for

ROUNDS, SECONDS, MOST_A_SECOND = 5, 6, 3000
Side = Callable[[float], float]


def measure(stage: Stage) -> Figures:
    rounds, waits = stage.scaled(ROUNDS), []
    with stage.deployment() as ours:
        queues = ours.queues((rounds + 1) * SECONDS * MOST_A_SECOND)
        ours.analyse()
        ours.start("web")

        def turnpost(seconds: float) -> float:
            load = drive(ours.port, queues, seconds)
            waits[:] = load.waits
            return load.rate

        sides = {"turnpost": turnpost, "bare": _bare(stage, ours), "boardgame_io": _boardgame_io(stage, ours)}
        # The first round only warms them up.
        _, *rates = [{name: side(SECONDS) for name, side in sides.items()} for _ in range(rounds + 1)]
    return {
        "vs_boardgame_io": median(each["turnpost"] / each["boardgame_io"] for each in rates),
        "vs_bare_route": median(each["turnpost"] / each["bare"] for each in rates),
        **{f"{name}_per_second": median(each[name] for each in rates) for name in sides},
        "command_p95_ms": 1000 * quantiles(waits, n=20)[-1],
    }


def sustained(stage: Stage) -> Figures:
    """With a worker that follows every command too, until it has caught up. Nobody gets mail or webhooks."""
    with stage.deployment() as ours:
        queues = ours.queues(ROUNDS * SECONDS * MOST_A_SECOND)
        ours.analyse()
        ours.start("web", "worker", "beat")
        began, size = perf_counter(), ours.stored_bytes()
        commands = len(drive(ours.port, queues, stage.scaled(ROUNDS) * SECONDS).waits)
        ours.catch_up()
        seconds, grown = perf_counter() - began, ours.stored_bytes() - size
    return {"sustained_per_second": commands / seconds, "stored_bytes_per_command": grown / commands}


def _bare(stage: Stage, beside: Deployment) -> Side:
    """Under the same server as `turnpost web`, with a snapshot from the middle of a real game."""
    script, port = stage.scripts[0], free_port()
    snapshot = beside.club.table(scripts.begin(beside.club, beside.members, script, len(script.steps) // 2)).snapshot()
    url = stage.postgres.new_database().replace("postgresql:", "postgresql+psycopg:")
    engine = create_engine(url)
    with engine.begin() as db:
        bare_route.metadata.create_all(db)
        db.execute(bare_route.games.insert(), [{"id": id, "version": 0, "snapshot": snapshot} for id in range(CLIENTS)])
    engine.dispose()
    server = (sys.executable, "-m", "gunicorn", f"{bare_route.__name__}:site()", "--no-control-socket")
    beside.processes.start("bare", *server, f"-b127.0.0.1:{port}", "-w2", "--threads=4", BARE_DATABASE=url)
    wait_for(lambda: listening(port), 120, "the bare route")
    queues = [repeat(scripts.request("POST", f"/games/{id}", {}, {"line": "move C4"})) for id in range(CLIENTS)]
    return lambda seconds: drive(port, queues, seconds).rate


def _boardgame_io(stage: Stage, beside: Deployment) -> Side:
    """Its matches are as long as ours, since it rewrites a match's whole log on each move."""
    folder, port, node = stage.new_folder(), free_port(), program("node", "nodejs")
    shutil.copytree(Path(__file__).with_name("boardgame_io"), folder)
    subprocess.run([program("npm", "npm"), "install", "--silent", "--no-audit", "--no-fund"], cwd=folder, check=True)
    server = (node, folder / "server.js", stage.postgres.new_database(), str(port))
    beside.processes.start("boardgame_io", *server, NODE_ENV="production")
    wait_for(lambda: listening(port), 120, "boardgame.io")
    moves = round(median(len(script.steps) for script in stage.scripts))

    def rate(seconds: float) -> float:
        clients = [node, folder / "clients.js", *map(str, (port, CLIENTS, seconds, moves))]
        return float(subprocess.check_output(clients, timeout=seconds + 120))

    return rate
