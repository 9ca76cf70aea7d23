"""Joins the clocks to the service."""

from collections.abc import Mapping
from datetime import datetime, timedelta

import msgspec
from flask import Flask, Response, abort
from sqlalchemy import select

from app.clocks import agenda, calendar, choices, keeping, notices, orders, outages, own_time, reminders, vacations
from app.clocks.lines import SIDE_COMMANDS
from app.services.changes import Change
from app.services.errors import NotFound
from app.services.feature import Job
from app.services.games import Game
from app.services.letters import Correspondent
from app.services.outbox import enqueue
from app.services.players import Person
from app.services.service import Service, Work
from app.store import clocks_tables as tables
from domain.table import events

KEEP_HISTORY = timedelta(days=2 * 366)
"""Longer than any window can stay open."""
KEEP_REMINDERS = timedelta(days=60)
TIMING = (events.WindowOpened, events.AwaitingChanged, events.DeadlinesMoved)
SEATING = (events.GameStarted, events.SeatHandedOver)


class Clocks(Correspondent):
    jobs = {
        keeping.KEEP_TIME: Job("game", keeping.keep_time),
        outages.CREDIT_ALL: Job("game", keeping.credit_all),
        reminders.PLAN: Job("game", reminders.plan_for_player),
        reminders.REMIND: Job("game", reminders.remind),
        agenda.DAILY_LIST: Job("game", agenda.send_daily_list),
    }
    side_commands = SIDE_COMMANDS
    letter_commands = dict.fromkeys(own_time.OWN_TIME, own_time.answer_letter)

    def mount(self, site: Flask, service: Service) -> None:
        @site.get("/calendar/<token>.ics")
        def calendar_feed(token: str) -> Response:
            try:
                with service.reading() as work:
                    feed = calendar.feed(work, token)
            except NotFound:
                abort(404)
            return Response(feed, mimetype="text/calendar", headers={"Cache-Control": "private, no-cache"})

    def game_locked(self, work: Work, game: Game) -> None:
        keeping.prepare(game)

    def game_changed(self, work: Work, game: Game, change: Change) -> None:
        happened = [record.event for record in change.records]
        for event in happened:
            if isinstance(event, events.SeatHandedOver):
                work.db.execute(tables.orders.delete().filter_by(game_id=game.id, player_id=event.former))
        if any(isinstance(event, SEATING) for event in happened) and keeping.vacations_at(game):
            enqueue(work, keeping.KEEP_TIME, game_id=game.id)
        timed = {(event.window, seat) for event in happened if isinstance(event, TIMING) for seat in event.deadlines}
        reminders.plan(game, timed)
        notices.announce(game, change)
        orders.follow(game)

    def player_changed(self, work: Work, person: Person) -> None:
        agenda.plan_daily_list(work, person)

    def quiet_until(self, work: Work, person: Person, game: Game | None = None) -> datetime | None:
        return keeping.quiet_until(work.now, person, game)

    def personal_data(self, work: Work, player_id: str) -> Mapping[str, object]:
        chosen = choices.of(work, player_id)
        held = work.db.execute(select(tables.orders.c.game_id, tables.orders.c.orders).filter_by(player_id=player_id))
        return {
            "reminders": msgspec.to_builtins(list(chosen.reminders)),
            "daily_list": chosen.daily_list,
            "vacations": msgspec.to_builtins([span._asdict() for span in vacations.taken(work, player_id)]),
            "orders": {game_id: msgspec.json.decode(kept) for game_id, kept in held},
        }

    def erase(self, work: Work, player_id: str) -> None:
        for table in (tables.orders, tables.clock_choices, tables.vacations):
            work.db.execute(table.delete().filter_by(player_id=player_id))

    def prune(self, work: Work) -> None:
        work.db.execute(tables.reminders_sent.delete().where(tables.reminders_sent.c.due < work.now - KEEP_REMINDERS))
        work.db.execute(tables.outages.delete().where(tables.outages.c.ended < work.now - KEEP_HISTORY))
        work.db.execute(tables.vacations.delete().where(tables.vacations.c.ends < work.now - KEEP_HISTORY))
