"""A game's mail: enough to play from. It is made from one seat's sight and nothing else."""

from collections.abc import Sequence
from functools import lru_cache, partial

from sqlalchemy import func, select

from app.mail.choices import choices
from app.mail.owed import Due, Nudged, Receipt
from app.mail.script import Reader
from app.mail.sheet import ARROW, Choice, Figure, Link, Sheet
from app.pictures import album
from app.render.position import waiting_lines
from app.render.story import narrate
from app.render.voice import Voice
from app.services.errors import NotFound
from app.services.games import Game
from app.services.players import person
from app.store.schema import commands
from domain.kernel import Seat
from domain.table.commands import Say
from domain.table.events import BOOK_KEEPING
from domain.table.sight import Sight

MOST_EVENTS, MOST_STORY_LINES = 800, 80


def subject_of(game: Game) -> str:
    """Always the same, since mail programs start a new thread when it changes."""
    title = "" if game.name == game.ruleset.title else f"{game.ruleset.title} "
    return f"{game.name} ({title}#{game.id[:4]})"


def game_sheet(game: Game, seat: Seat, seen: Sight, dues: Sequence[Due], told: int) -> Sheet:
    voice, reader = game.voice(seat), Reader(game.grammar, game.names)
    receipts = [due for due in dues if isinstance(due, Receipt)]
    headline = _headline(game, seen, receipts, voice)
    sheet = Sheet(subject_of(game), headline, voice.language, is_command=lambda line: bool(reader.attempt(line)))
    for preface in dict.fromkeys(due.preface for due in dues if isinstance(due, Nudged)):
        sheet.add(preface, "prompt")
    for receipt in receipts:
        _add_receipt(sheet, receipt, voice)
    if seen.status == "waiting":
        _add_invitation(sheet, game, seat, voice)
    else:
        _add_story(sheet, game, seat, min(told, receipts[0].after) if receipts else _last_acted(game, seat), voice)
        _add_standing(sheet, game, seen, voice)
    _add_prompts(sheet, game, seen, voice)
    if seen.view is not None:
        board = partial(_drawn, str(game.presenter.board_svg(seen.view, voice)))
        sheet.blocks.append(
            Figure(f"board-{seen.version}", voice("mail.board_alt", game=game.name), "image/png", board)
        )
    if offered := choices(game, seen, voice):
        sheet.add(voice("mail.heading.commands"), "heading")
        sheet.add(voice("mail.how_to_reply"), "small")
        sheet.blocks += offered
    if seen.view is not None:
        sheet.add(voice("mail.heading.board"), "heading")
        sheet.add(game.presenter.board_text(seen.view, voice), "fixed")
    sheet.blocks.append(Link(voice("mail.open_game"), game.work.service.link(f"/games/{game.id}")))
    sheet.add(voice("mail.private"), "small")
    return sheet


@lru_cache(maxsize=8)
def _drawn(svg: str) -> bytes:
    from app.render.svg import to_png

    return to_png(svg)


def _headline(game: Game, seen: Sight, receipts: list[Receipt], voice: Voice) -> str:
    if seen.status == "waiting":
        joined = game.table.state.chair(seen.you or 0).joined
        return voice("mail.headline.joined" if joined else "mail.headline.invited", title=game.ruleset.title)
    if seen.status != "playing":
        won = seen.result and seen.you in seen.result.winners
        return voice(f"mail.headline.{'won' if won else seen.status}")
    if game.table.state.chair(seen.you or 0).bot:
        return voice("mail.headline.bot")
    if not seen.awaited_in:
        return voice("mail.headline.not_your_turn")
    first, own = seen.awaited_in[0], seen.awaited_in[0].window.about == seen.you
    still = any(
        first.id <= receipt.after or (own and receipt.own_turn and not _others_acted(game, seen, receipt.after))
        for receipt in receipts
    )
    kind = "guess" if first.window.kind == "guess" else "turn"
    return voice(f"mail.headline.{'still_' if still else ''}{kind}")


def _others_acted(game: Game, seen: Sight, after: int) -> bool:
    query = select(commands.c.seq).where(commands.c.stream == game.id, commands.c.seq > after)
    return game.work.db.scalar(query.where(commands.c.seat != seen.you).limit(1)) is not None


def _add_receipt(sheet: Sheet, receipt: Receipt, voice: Voice) -> None:
    if receipt.played:
        sheet.add(voice("mail.heading.understood"), "heading")
    for step in receipt.played:
        sheet.add(f"{ARROW} {step.line}", "item")
        tabular = "\n " in step.answer or "   " in step.answer
        sheet.add(step.answer, "fixed" if tabular else "text")
    sheet.add("\n".join(receipt.faults), "alert")
    if receipt.unplayed:
        sheet.add(voice("mail.unplayed", lines=[f"“{line}”" for line in receipt.unplayed]))
    if receipt.suggested:
        sheet.blocks.append(Choice(receipt.suggestion, receipt.suggested))
    if receipt.ignored:
        sheet.add(voice("mail.ignored", lines=[f"“{line}”" for line in receipt.ignored]), "small")


def _add_invitation(sheet: Sheet, game: Game, seat: Seat, voice: Voice) -> None:
    state = game.table.state
    if not state.chair(seat).joined:
        maker = person(game.work, game.row.maker_id).name if game.row.maker_id else ""
        sheet.add(voice("mail.invitation", maker=maker or "Turnpost", game=game.name, about=voice("about")))
        sheet.add(voice("mail.details", who=game.people[seat]))
    sheet.add(voice("mail.heading.seats"), "heading")
    for chair in state.chairs:
        standing = "bot" if chair.bot else "joined" if chair.joined else "invited" if chair.player else "open"
        sheet.add(voice(f"mail.seat.{standing}", seat=chair.seat), "item")
    sheet.add(voice("position.waiting"))


def _last_acted(game: Game, seat: Seat) -> int:
    """The version just before the player's last move, so that the story starts with it."""
    own = (commands.c.stream == game.id, commands.c.seat == seat, commands.c.type != Say.wire_name)
    last = select(func.max(commands.c.seq)).where(*own, commands.c.door.not_in(("bot", "order")))
    return max(0, (game.work.db.scalar(last) or 0) - 1)


def _add_story(sheet: Sheet, game: Game, seat: Seat, after: int, voice: Voice) -> None:
    start = max(after, game.table.state.version - MOST_EVENTS)
    told = [record.event for record in game.story(seat, start) if not isinstance(record.event, BOOK_KEEPING)]
    if lines := [line for event in told if (line := narrate(event, game.presenter, voice))]:
        sheet.add(voice("mail.heading.story"), "heading")
    if start > after or len(lines) > MOST_STORY_LINES:
        sheet.add(voice("mail.story_cut"), "small")
    for line in lines[-MOST_STORY_LINES:]:
        sheet.add(line, "item")


def _add_standing(sheet: Sheet, game: Game, seen: Sight, voice: Voice) -> None:
    sheet.add(voice("mail.heading.result" if seen.result else "mail.heading.now"), "heading")
    if seen.awaited_in and seen.status == "playing":
        for each in seen.awaited_in:
            subject = game.presenter.subject(each.window, voice)
            sheet.add(voice("mail.deadline", subject=subject, deadline=each.deadlines[seen.you or 0]))
    else:
        sheet.add("\n".join(waiting_lines(seen, game.presenter, voice)))
    for rank in seen.result.ranks if seen.result else ():
        sheet.add(voice("mail.rank", rank=rank.rank, seat=rank.seat, score=rank.score), "item")


def _add_prompts(sheet: Sheet, game: Game, seen: Sight, voice: Voice) -> None:
    windows = [each.window for each in seen.windows if each.offers]
    for prompt in dict.fromkeys(game.presenter.prompt(seen.view, window, voice) for window in windows):
        sheet.add(prompt, "prompt")
    ids = dict.fromkeys(id for window in windows for id in game.presenter.pictures(seen.view, window))
    for number, id in enumerate(ids, 1):
        try:
            picture = album.fetch(game, game.people[seen.you or 0].id, id)
        except NotFound:
            continue  # Its maker has erased their account.
        alt = voice("mail.picture_alt", number=number)
        sheet.add(voice("mail.picture_below", number=number), "small")
        sheet.blocks.append(Figure(id, alt, picture.media_type, partial(bytes, picture.content)))
