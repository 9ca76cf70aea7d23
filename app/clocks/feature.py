"""Joins the clocks to the service."""

from datetime import datetime

from app.clocks import keeping, outages
from app.services.feature import Feature, Job
from app.services.games import Game
from app.services.players import Person
from app.services.service import Work


class Clocks(Feature):
    jobs = {
        keeping.KEEP_TIME: Job("game", keeping.keep_time),
        outages.CREDIT_ALL: Job("game", keeping.credit_all),
    }

    def game_locked(self, work: Work, game: Game) -> None:
        keeping.prepare(game)

    def quiet_until(self, work: Work, person: Person, game: Game | None = None) -> datetime | None:
        return keeping.quiet_until(work.now, person, game)
