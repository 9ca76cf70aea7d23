"""What a long log costs: one command late in a game against one early in it, and a replay of the whole."""

from collections.abc import Callable
from random import Random
from statistics import median
from time import perf_counter
from urllib.parse import urlsplit

from eventsourcing.application import Application
from eventsourcing.domain import Aggregate, event

from app.services import games
from benchmarks.speed import scripts
from benchmarks.speed.load import drive
from benchmarks.speed.scripts import Script
from benchmarks.speed.stage import Figures, Stage
from domain.games.fantastate.ruleset import RULESET
from domain.table.bots import BotMove, bot_questions
from domain.table.table import Table

SHORT, LONG, STEPS, ROUNDS = 100, 5000, 80, 15
SCORING = ("fight", "buy")


def _never_scoring(table: Table, rng: Random) -> BotMove | None:
    """Any example that wins no point, so that the game goes on for all its rounds."""
    if table.state.version > LONG + 20 * STEPS:
        return None
    id, window, seat = bot_questions(table, range(1, scripts.PLAYERS + 1))[-1]
    offers = [offer for offer in RULESET.offers(table.game, window, seat) if offer.command.wire_name not in SCORING]
    offers = [offer for offer in offers if offer.examples]
    (offer,) = rng.choices(offers, [0.3 if offer.command.wire_name == "done" else 1 for offer in offers])
    return BotMove(seat, rng.choice(offer.examples), id)


def _long_script() -> Script:
    return scripts.script("a long game", {"rounds": 200}, _never_scoring)


def _steps_to(script: Script, events: int) -> int:
    return next(place for place, step in enumerate(script.steps) if step.version >= events)


def command_cost(stage: Stage) -> Figures:
    """The same command, `move`, wherever it comes in the steps that follow each point."""
    script, rounds = _long_script(), stage.scaled(ROUNDS)
    with stage.deployment() as ours:
        starts = {events: _steps_to(script, events) for events in (SHORT, LONG)}
        ids = {
            events: scripts.clones(ours.club, scripts.begin(ours.club, ours.members, script, start), rounds)
            for events, start in starts.items()
        }
        ours.analyse()
        ours.start("web")
        waits: dict[int, list[float]] = {SHORT: [], LONG: []}
        for round in range(rounds):
            for events, start in starts.items():
                steps = script.steps[start : start + STEPS]
                load = drive(ours.port, [scripts.commands(ids[events][round], ours.members, steps)])
                waits[events] += [wait for wait, step in zip(load.waits, steps, strict=True) if "move " in step.line]
    short, long = median(waits[SHORT]), median(waits[LONG])
    return {"long_game_cost": long / short, "short_game_ms": 1000 * short, "long_game_ms": 1000 * long}


class Pawn(Aggregate):
    def __init__(self) -> None:
        self.tile = "A1"

    @event("Moved")
    def move(self, seat: int, tile: str) -> None:
        self.tile = tile


def replay_rate(stage: Stage) -> Figures:
    script, url = _long_script(), urlsplit(stage.postgres.new_database())
    place = {"DBNAME": url.path[1:], "HOST": url.hostname, "PORT": url.port, "USER": url.username, "PASSWORD": "-"}
    settings = {f"POSTGRES_{name}": str(value) for name, value in place.items()}
    peer = Application(env={"PERSISTENCE_MODULE": "eventsourcing.postgres", **settings})
    pawn = Pawn()
    for number in range(LONG - 1):
        pawn.move(1 + number % 4, "C4")
    peer.save(pawn)
    with stage.deployment() as ours:
        id = scripts.begin(ours.club, ours.members, script, _steps_to(script, LONG))
        ours.analyse()

        def turnpost() -> int:
            with ours.club.service.reading() as work:
                return games.replayed(work, id, RULESET).state.version

        rates = [(_rate(turnpost), _rate(lambda: peer.repository.get(pawn.id).version)) for _ in range(ROUNDS)]
    peer.close()
    return {
        "replay_vs_eventsourcing": median(mine / theirs for mine, theirs in rates),
        "replay_events_per_second": median(mine for mine, _ in rates),
        "eventsourcing_events_per_second": median(theirs for _, theirs in rates),
    }


def _rate(replay: Callable[[], int]) -> float:
    began = perf_counter()
    return replay() / (perf_counter() - began)
