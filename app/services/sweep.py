"""The sweep: the only thing that declares a seat silent."""

import logging
import time
from datetime import datetime, timedelta

from sqlalchemy import select

from app.clocks import keeping, outages
from app.services.games import READ, from_row, saving
from app.services.outbox import describe
from app.services.service import Service, Work
from app.store.database import Unavailable
from app.store.schema import deadlines, games

log = logging.getLogger(__name__)
BATCH = 200
CLAIM = READ.with_for_update(skip_locked=True, key_share=True)


def in_flight(service: Service) -> timedelta:
    """How long a request may take from its arrival to its game's lock."""
    return min(timedelta(seconds=30), service.settings.min_window / 4)


def sweep(service: Service) -> int:
    """Close what is due, for about one beat, and give the number of games changed."""
    with service.writing() as work:
        heard_until = outages.beat(work)
    cutoff, stop = heard_until - in_flight(service), time.monotonic() + service.settings.sweep_seconds
    after: datetime | None = None
    tried: set[str] = set()
    changed = 0
    while True:
        due = select(deadlines.c.game_id, deadlines.c.look_at).where(deadlines.c.look_at < cutoff)
        if after:
            due = due.where(deadlines.c.look_at >= after)
        with service.reading() as work:
            rows = work.db.execute(due.order_by(deadlines.c.look_at).limit(BATCH)).all()
        fresh = [id for id in dict.fromkeys(row.game_id for row in rows) if id not in tried]
        for game_id in fresh:
            changed += _sweep_game(service, game_id, cutoff)
            if changed and time.monotonic() > stop:
                return changed
        if len(rows) < BATCH:
            return changed
        # Games that are held or locked keep their rows, and must not hide the ones behind them.
        tried.update(fresh)
        after = rows[-1].look_at + (timedelta(0) if fresh else timedelta(microseconds=1))


def _sweep_game(service: Service, game_id: str, cutoff: datetime) -> bool:
    try:
        with service.writing() as work:
            if (row := work.db.execute(CLAIM, {"id": game_id}).first()) is None:
                return False
            holds = [held for feature in service.features if (held := feature.hold(work, game_id))]
            with saving(from_row(work, row)) as game:
                # A worker may not yet have brought the game a vacation that was taken in time.
                keeping.keep_vacations(game)
                game.table.expire(min([cutoff, *holds]), work.now)
            return bool(game.table.fresh)
    except Unavailable:
        raise
    except Exception as fault:
        log.exception("set aside a game whose deadline could not be applied", extra={"game": game_id})
        with service.writing() as work:
            set_aside(work, game_id, describe(fault))
        return False


def set_aside(work: Work, game_id: str, reason: str) -> None:
    work.db.execute(games.update().where(games.c.id == game_id).values(set_aside_because=reason))
    work.db.execute(deadlines.update().where(deadlines.c.game_id == game_id).values(look_at=None))
