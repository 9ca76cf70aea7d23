"""Works through the inbox: a game's replies in the order received, each in one transaction."""

import logging
import re
from datetime import timedelta
from typing import Any

from msgspec.structs import replace
from sqlalchemy import Row, select, tuple_

from app.mail import addresses, confirming, letter_replies
from app.mail.inbox import UNPLAYED
from app.mail.mime import LARGEST_MESSAGE, Body, header, read_body, read_head
from app.mail.owed import Receipt, owe
from app.mail.playing import Player, Reply
from app.pictures.album import picture_fields
from app.pictures.decoding import Drawing, decode
from app.render.presenter import explain
from app.render.voice import Voice
from app.services.errors import TooLarge
from app.services.games import Game, changing, row_of
from app.services.letters import Letter, post_letter
from app.services.outbox import Task
from app.services.players import person
from app.services.service import Service, Work
from app.store.database import Unavailable
from app.store.mail_tables import inbox, mails
from domain.kernel import Refusal

log = logging.getLogger(__name__)
MOST_ATTEMPTS = 8
MOST_ANSWERS = {"empty": 5, "refused": 30, "played": 200}
"""How many replies in a row, within a day and with no better outcome than this, are answered."""
MESSAGE_ID = re.compile(r"<(?!.*=\?)[!-;=?-~]{1,250}>")
OPEN = ("waiting", "aside")


def take(service: Service, task: Task) -> None:
    own = task.read(int)
    for id in _earlier(service, own):
        try:
            _take(service, id)
        except Unavailable:
            raise
        except Exception:
            # Its own outbox row will try it again, and be set aside with the reason.
            log.warning("a reply could not be read, so later ones go first", extra={"game": task.game_id})
            _set_aside(service, id)
    try:
        if task.attempts == MOST_ATTEMPTS:
            raise RuntimeError("workers keep stopping on this message")
        _take(service, own)
    except Unavailable:
        raise
    except Exception:
        _set_aside(service, own)
        raise


def _earlier(service: Service, id: int) -> list[int]:
    with service.reading() as work:
        own = work.db.execute(select(inbox.c.game_id, inbox.c.received_at).filter_by(id=id)).first()
        if own is None or own.game_id is None:
            return []
        waiting = select(inbox.c.id).filter_by(game_id=own.game_id, state="waiting").where(UNPLAYED)
        before = waiting.where(tuple_(inbox.c.received_at, inbox.c.id) < (own.received_at, id))
        return list(work.db.scalars(before.order_by(inbox.c.received_at, inbox.c.id)))


def _set_aside(service: Service, id: int) -> None:
    with service.writing() as work:
        mark = inbox.update().filter_by(id=id, state="waiting").values(state="aside")
        token = work.db.scalar(mark.returning(inbox.c.token))
        # Its author must not believe that the move was made.
        if mail := work.db.execute(select(mails).filter_by(token=token, purpose="game")).first():
            _write(work, mail.player_id, mail.address, "mail.unreadable", row_of(work, mail.game_id).name)


def _take(service: Service, id: int) -> None:
    with service.reading() as work:
        row = work.db.execute(select(inbox).filter_by(id=id).where(inbox.c.state.in_(OPEN))).first()
        mail = row and work.db.execute(select(mails).filter_by(token=row.token)).first()
        if not row or not mail:
            return
        ruleset = service.rulesets[row_of(work, mail.game_id).ruleset] if mail.purpose == "game" else None
    body = _body(row)
    picture = _picture(body) if ruleset and any(map(picture_fields, ruleset.rules)) else None
    with service.writing() as work:
        if mail.game_id:
            row_of(work, mail.game_id, lock=True)
        mark = inbox.update().filter_by(id=id)
        if not work.db.execute(mark.where(inbox.c.state.in_(OPEN)).values(state="empty")).rowcount:
            return
        if mail.purpose == "letter":
            state = _answer_letter(work, row, mail, body)
        elif mail.purpose != "game":
            state = confirming.take_answer(work, mail, body)
        elif row.holds_until or addresses.heard_from(work, mail.player_id, row.sender, mail.address):
            with changing(work, mail.game_id) as game:
                state = _play(game, row, mail, body, picture)
        else:
            state = confirming.hold(work, row, mail, body)
        work.db.execute(mark.values(state=state))


def _body(row: Row[Any]) -> Body | Refusal:
    if row.size > LARGEST_MESSAGE:
        return TooLarge("mail_too_large", megabytes=LARGEST_MESSAGE // 2**20)
    try:
        return read_body(row.raw)
    except Refusal as refusal:
        return refusal


def _picture(body: Body | Refusal) -> Drawing | Refusal | None:
    try:
        return decode(body.pictures[0].content) if isinstance(body, Body) and body.pictures else None
    except Refusal as refusal:
        return refusal


def _play(game: Game, row: Row[Any], mail: Row[Any], body: Body | Refusal, picture: Drawing | Refusal | None) -> str:
    work, state = game.work, game.table.state
    # A held reply is answered at the address that vouched for it.
    address = mail.address if row.holds_until else row.sender
    if game.seat_of(mail.player_id) != mail.seat:
        if _answers_left(work, row, "empty") >= 0:
            _write(work, mail.player_id, address, "mail.seat_gone", game.name)
        return "empty"
    answers = MESSAGE_ID.fullmatch(header(read_head(row.raw), "Message-ID"))
    awaited = [window.about for window in game.table.windows().values() if mail.seat in window.awaiting]
    receipt = Receipt(
        address=address, answers=answers and answers[0], after=state.version, own_turn=mail.seat in awaited
    )
    try:
        if isinstance(body, Refusal):
            raise body
        reply = Reply(body, picture, mail.seen, mail.window_id, row.received_at)
        outcome = Player(game, mail.seat, reply, receipt).play()
    except TooLarge as refusal:
        voice = game.voice(mail.seat)
        receipt.faults, outcome = [voice("mail.nothing_played"), explain(refusal, voice)], "refused"
    if game.seat_of(mail.player_id) != mail.seat:
        _write(work, mail.player_id, address, "mail.declined.own", game.name)
    elif (left := _answers_left(work, row, outcome)) >= 0:
        if left == 0:
            receipt.faults.append(game.voice(mail.seat)("mail.last_answer"))
        owe(work, game.id, mail.player_id, receipt)
    return outcome


def _answer_letter(work: Work, row: Row[Any], mail: Row[Any], body: Body | Refusal) -> str:
    who = person(work, mail.player_id)
    # The answer goes where the letter went, so a stranger who was forwarded it learns nothing.
    if addresses.heard_from(work, who.id, row.sender, mail.address):
        letter, understood = letter_replies.answer(work, who, body)
    else:
        letter, understood = letter_replies.notice(who, Voice(who.language)("mail.letter.stranger")), False
    outcome = "refused" if understood else "empty"
    if _answers_left(work, row, outcome) >= 0:
        post_letter(work, mail.player_id, replace(letter, asked_for=True, takes_replies=True, to=mail.address))
    return outcome


def _answers_left(work: Work, row: Row[Any], outcome: str) -> int:
    """How many more such replies would be answered after this one. Two robots stop when it runs out."""
    recent = select(inbox.c.state).filter_by(player_id=row.player_id, game_id=row.game_id).where(inbox.c.id != row.id)
    recent = recent.where(inbox.c.received_at > row.received_at - timedelta(days=1), inbox.c.state.in_(MOST_ANSWERS))
    outcomes = [outcome, *work.db.scalars(recent.order_by(inbox.c.id.desc()).limit(max(MOST_ANSWERS.values())))]
    ranks, left = list(MOST_ANSWERS), []
    for rank, most in enumerate(MOST_ANSWERS.values()):
        run = next((place for place, each in enumerate(outcomes) if ranks.index(each) > rank), len(outcomes))
        left.append(most - run)
    return min(left)


def _write(work: Work, player_id: str, address: str, key: str, game: str) -> None:
    """An answer that is no receipt, and takes no reply."""
    language = person(work, player_id).language
    words = Voice(language)(key, game=game)
    post_letter(
        work, player_id, Letter(subject=game, paragraphs=[words], asked_for=True, to=address, language=language)
    )
