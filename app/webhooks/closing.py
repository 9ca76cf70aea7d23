"""Notices that a window is about to close."""

from collections.abc import Collection
from datetime import timedelta

from msgspec import Struct

from app.services.games import Game, load
from app.services.outbox import Task, enqueue
from app.services.service import Work
from app.webhooks.items import WINDOW_CLOSING
from app.webhooks.publishing import publish
from app.webhooks.sources import Closing

WATCH = "webhooks.watch"
LONGEST_LEAD = timedelta(hours=6)


class Watch(Struct):
    window: int
    seats: list[int]


def watch(game: Game, window_id: int, seats: Collection[int]) -> None:
    """Tell of those among these seats whose time is nearly up, and come back for the others."""
    state, now = game.table.state, game.work.now
    if (held := state.windows.get(window_id)) is None:
        return
    lead = min(LONGEST_LEAD, state.clock.allowance(held.kind) / 4)
    awaited = {seat: held.deadlines[seat] for seat in held.awaiting if seat in seats and not state.chair(seat).bot}
    running = state.status == "playing"
    near = {seat: at for seat, at in awaited.items() if running and now < at <= now + lead}
    if near and (window := game.table.windows().get(window_id)):
        closing = Closing(game.id, state.version, now, window_id, held.kind, window.about, near)
        publish(game, closing, [(WINDOW_CLOSING, closing)])
    if later := {seat: at for seat, at in awaited.items() if not running or at > now + lead}:
        due = min(later.values()) - lead if running else now + lead / 2
        enqueue(game.work, WATCH, Watch(window_id, list(later)), game.id, due=due)


def look_again(work: Work, task: Task) -> None:
    watched = task.read(Watch)
    watch(load(work, task.game_id or ""), watched.window, watched.seats)
