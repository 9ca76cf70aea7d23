"""Sends a player one mail for all that is owed about a game, if it is still true."""

from dataclasses import dataclass, replace
from datetime import timedelta

from sqlalchemy import select

from app.mail import addresses, owed, tokens
from app.mail.dispatch import Courier, send
from app.mail.envelope import Outgoing
from app.mail.game_sheet import game_sheet
from app.mail.owed import Asked, Due, Ended, Invited, Nudged, Receipt
from app.services.games import Game, load
from app.services.outbox import Later, Task, enqueue
from app.services.players import Person
from app.services.service import Service, Work
from app.store import marks
from app.store.database import upsert
from app.store.mail_tables import mail_owed, mail_threads
from domain.table.sight import Sight

LEASE = timedelta(seconds=90)
WAIT_FOR_BOTS = timedelta(seconds=4)


@dataclass
class Plan:
    settles: list[int]
    mail: Outgoing | None = None


def write(courier: Courier, service: Service, task: Task) -> None:
    if (told := _claim(service, task)) is None:
        return
    settled: list[int] = []
    try:
        with service.reading() as work:
            plan = _plan(work, task, told)
        if plan.mail and send(service, courier, task, plan.mail):
            told = plan.mail.seen or told
        settled = plan.settles
    finally:
        _release(service, task, settled, told)


def quiet_wait(work: Work, who: Person, game: Game | None = None) -> None:
    """Put off mail that the player did not ask for until their quiet hours end."""
    ends = [
        end for feature in work.service.features if (end := feature.quiet_until(work, who, game)) and end > work.now
    ]
    if ends:
        raise Later(max(ends), "quiet hours", failure=False)


def _claim(service: Service, task: Task) -> int | None:
    """The version last told. None if another worker is writing, who is then asked to look again."""
    key = {"game_id": task.game_id, "player_id": task.player_id}
    with service.writing() as work:
        if work.db.scalar(select(mail_owed.c.id).filter_by(**key).limit(1)) is None:
            return None
        work.db.execute(upsert(work.db, mail_threads).values(**key, told=0, again=False).on_conflict_do_nothing())
        thread = work.db.execute(select(mail_threads).filter_by(**key).with_for_update()).one()
        busy = thread.writer not in (None, task.uid) and thread.writing_until > work.now
        claim = {"again": True} if busy else {"again": False, "writer": task.uid, "writing_until": work.now + LEASE}
        work.db.execute(mail_threads.update().filter_by(**key).values(claim))
        return None if busy else int(thread.told)


def _release(service: Service, task: Task, settled: list[int], told: int) -> None:
    key = {"game_id": task.game_id, "player_id": task.player_id}
    with service.writing() as work:
        work.db.execute(mail_owed.delete().where(mail_owed.c.id.in_(settled)))
        release = mail_threads.update().filter_by(**key, writer=task.uid).values(writer=None, told=told)
        if work.db.scalar(release.returning(mail_threads.c.again)):
            enqueue(work, owed.WRITE, None, task.game_id, task.player_id)


def _plan(work: Work, task: Task, told: int) -> Plan:
    query = select(mail_owed).filter_by(game_id=task.game_id, player_id=task.player_id).order_by(mail_owed.c.id)
    rows = work.db.execute(query).all()
    plan, game = Plan([row.id for row in rows]), load(work, task.game_id or "")
    if not (seat := game.seat_of(task.player_id)):
        return plan
    who, seen = game.people[seat], game.sight(seat)
    dues = [due for row in rows if _still_true(due := owed.read(row.payload), game, seen, told)]
    receipts = [due for due in dues if isinstance(due, Receipt)]
    address = receipts[-1].address if receipts else addresses.reachable(work, who)
    if not dues or not address:
        return plan
    if not receipts:
        quiet_wait(work, who, game)
    elif _bots_are_next(game, seen) and work.now < rows[0].created_at + WAIT_FOR_BOTS:
        raise Later(rows[0].created_at + WAIT_FOR_BOTS, "bots are about to move", failure=False)
    if receipts and not marks.troubles(work.db):
        # Until the sweep comes, a window stays open to a seat whose time in it has run out.
        seen = replace(seen, windows=[each for each in seen.windows if each.deadlines.get(seat, work.now) >= work.now])
    asked = [due.window for due in dues if isinstance(due, Asked | Nudged)]
    awaited = [each.id for each in seen.awaited_in]
    about = next((id for id in [*asked, *awaited] if id in awaited), None)
    plan.mail = Outgoing(
        token=tokens.derive(work.service, game.id, who.id, seen.version, address, plan.settles, rows[0].created_at),
        purpose="game",
        player_id=who.id,
        address=address,
        sheet=game_sheet(game, seat, seen, dues, told, about),
        urgent=any(isinstance(due, Asked | Invited) for due in dues) or bool(receipts and awaited),
        game_id=game.id,
        seat=seat,
        seen=seen.version,
        window_id=about,
        answers=receipts[-1].answers if receipts else None,
    )
    return plan


def _still_true(due: Due, game: Game, seen: Sight, told: int) -> bool:
    awaited = [each.id for each in seen.awaited_in]
    match due:
        case Asked():
            playing = seen.status == "playing" and not game.table.state.chair(seen.you or 0).bot
            return due.version > told and due.window in awaited and playing
        case Invited():
            return due.version > told and seen.status == "waiting" and not game.table.state.chair(seen.you or 0).joined
        case Ended():
            return due.version > told
        case Nudged():
            return due.window is None or due.window in awaited
        case Receipt():
            return True


def _bots_are_next(game: Game, seen: Sight) -> bool:
    awaited = [seat for each in seen.windows for seat in each.deadlines]
    playing = seen.status == "playing" and seen.you not in awaited
    return playing and any(game.table.state.chair(seat).bot for seat in awaited)
