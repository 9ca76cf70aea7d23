"""Pausing a game, and resuming it early. Each takes the vote of every player who is present."""

from datetime import datetime, timedelta

from domain.kernel import Events, Refusal, Seat
from domain.table import events
from domain.table.hours import DAY
from domain.table.routing import as_fact
from domain.table.seating import come_back
from domain.table.state import NO_TIME, TableState, Vote
from domain.table.timing import move_deadlines

USUAL_PAUSE = timedelta(days=7)
VOTE_LIFE = timedelta(days=7)


def votes(state: TableState, now: datetime) -> dict[Seat, Vote]:
    """A vote to pause lapses. One to resume lasts as long as the pause."""
    return {seat: vote for seat, vote in state.votes.items() if state.status == "paused" or now - vote.at < VOTE_LIFE}


def pause_left(state: TableState) -> timedelta:
    return state.clock.pause - sum((end - start for start, end in state.pauses), NO_TIME)


def check_not_paused(state: TableState) -> None:
    if state.status == "paused":
        raise Refusal("game_paused", until=as_fact(state.pauses[-1].end))


def ask_to_pause(state: TableState, seat: Seat, days: int | None, now: datetime) -> Events:
    check_not_paused(state)
    left, cast = pause_left(state), votes(state, now)
    if left < DAY:
        raise Refusal("no_pause_left")
    if days is not None and not 1 <= days <= left // DAY:
        raise Refusal("pause_too_long", days=left // DAY)
    length = min(
        left // DAY * DAY, days * DAY if days else min((vote.length for vote in cast.values()), default=USUAL_PAUSE)
    )
    if seat in cast and cast[seat].length == length:
        raise Refusal("already_voted")
    yield from come_back(state, seat)
    yield events.PauseAsked(seat, length)


def ask_to_resume(state: TableState, seat: Seat) -> Events:
    if state.status == "paused" and seat in state.votes:
        raise Refusal("already_voted")
    if state.status != "paused" and not state.votes:
        raise Refusal("not_paused")
    yield from come_back(state, seat)
    yield events.ResumeAsked(seat) if state.status == "paused" else events.PauseOpposed(seat)


def count_votes(state: TableState, now: datetime) -> Events:
    cast, voters = votes(state, now), [chair.seat for chair in state.chairs if chair.present]
    if not voters or any(seat not in cast for seat in voters):
        return
    if state.status == "paused":
        yield events.GameResumed(min(now, state.pauses[-1].end))
        yield from move_deadlines(state, "resume")
    else:
        yield events.GamePaused(now + min(cast[seat].length for seat in voters))
        yield from move_deadlines(state, "pause")


def run_out(state: TableState, now: datetime) -> Events:
    """The deadlines already allow for the whole pause, so none moves."""
    if state.status == "paused" and state.pauses[-1].end <= now:
        yield events.GameResumed(state.pauses[-1].end)
