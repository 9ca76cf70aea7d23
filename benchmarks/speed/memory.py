"""The memory of each process, with all four word languages in use and mail being sent. It reads Linux's /proc."""

from collections.abc import Iterator
from itertools import chain, count, islice
from pathlib import Path
from random import Random

from benchmarks.speed import scripts
from benchmarks.speed.load import drive
from benchmarks.speed.stage import CLIENTS, Deployment, Figures, Stage

LANGUAGES = ("en", "fr", "de", "cs")
MODES = ("action", "merciless")
COMMANDS, PROCFILE_COMMANDS, READINGS = 100_000, 10_000, 10
READERS = 50
"""One game in so many has players who get mail. Drawing a board for every turn would take hours."""


def _megabytes(pid: int) -> float:
    """Resident, in the process or the largest of its children."""
    status = dict(line.split(":", 1) for line in Path(f"/proc/{pid}/status").read_text().splitlines())
    children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    return max([int(status["VmRSS"].split()[0]) / 1024, *(_megabytes(int(child)) for child in children)])


def _requests(ours: Deployment) -> Iterator[Iterator[bytes]]:
    """Those of one game after another."""
    every = [{"word_language": language, "mode": mode} for mode in MODES for language in LANGUAGES]
    played = [scripts.script(f"memory {n}", every[n % len(every)]) for n in range(ours.stage.scaled(4) * len(every))]
    readers = [ours.club.member(f"Reader{seat}", language=LANGUAGES[seat % 2]) for seat in range(scripts.PLAYERS)]
    for number in count():
        script = played[number] if number < len(played) else Random(number).choice(played)
        members = ours.members if number % READERS else readers
        yield scripts.commands(scripts.begin(ours.club, members, script), members, script.steps)


def _readings(ours: Deployment, commands: int, *names: str) -> dict[str, list[float]]:
    games, readings = _requests(ours), {name: list[float]() for name in names}
    queues = [chain.from_iterable(games) for _ in range(CLIENTS)]
    for _ in range(READINGS):
        drive(ours.port, [islice(queue, commands // READINGS // CLIENTS) for queue in queues])
        ours.catch_up()
        ours.stage.smtp.mails.clear()
        for name in names:
            readings[name].append(_megabytes(ours.processes.running[name].pid))
    return readings


def serving(stage: Stage) -> Figures:
    with Deployment(stage, TURNPOST_SMTP_URL=stage.smtp.url) as ours:
        ours.processes.start_serve()
        ours.processes.wait_until_up()
        readings = _readings(ours, stage.scaled(COMMANDS), "serve")["serve"]
    print("turnpost serve, in MB after each tenth of its commands:", *map(round, readings), flush=True)
    return {"serve_mb": max(readings), "serve_growth_mb": readings[-1] - readings[READINGS // 2 - 1]}


def procfile(stage: Stage) -> Figures:
    with stage.deployment() as ours:
        ours.start("web", "worker", "beat")
        readings = _readings(ours, stage.scaled(PROCFILE_COMMANDS), "web", "worker")
    return {f"{name}_mb": max(each) for name, each in readings.items()}
