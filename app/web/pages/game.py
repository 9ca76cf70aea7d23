"""A game: its page, its history, and the forms that play it."""

from bisect import bisect_left
from dataclasses import replace
from functools import partial

from flask import Blueprint, Response, jsonify, request

from app.services import games, limits
from app.services.errors import Forbidden, NotFound
from app.services.games import Game
from app.services.lines import obey
from app.services.service import Work
from app.site import received_at, service
from app.web import table_view, telling
from app.web.assets import compressed
from app.web.controls import arguments
from app.web.forms import whole_number
from app.web.rendering import attempt, render, see
from app.web.visitor import me, visitor
from domain.kernel import Command, Refusal, Seat
from domain.kernel.usage import usage_of
from domain.table.commands import Say
from domain.table.events import Said
from domain.table.routing import Aim

PAGES = Blueprint("game", __name__, url_prefix="/games/<game_id>")
DOOR = "web"
STEPS_IN_HISTORY = 12


def _load(work: Work, game_id: str) -> Game:
    try:
        return games.load_for(work, game_id, visitor().id)
    except NotFound:
        # A link in a mail, opened in a browser that is not signed in, should lead to its game.
        me()
        raise


@PAGES.get("")
def show(game_id: str, **outcome: object) -> Response:
    with service().reading() as work:
        return compressed(render("game/game.html", **table_view.present(_load(work, game_id)) | outcome))


@PAGES.get("/version")
def version(game_id: str) -> Response:
    with service().reading() as work:
        return jsonify(version=games.load_for(work, game_id, visitor().id).table.state.version)


@PAGES.get("/history")
def history(game_id: str) -> Response:
    with service().reading() as work:
        game = _load(work, game_id)
        voice = table_view.voice_for(game)
        steps = telling.steps(game.story(voice.you))
        ends = [step[-1].seq for step in steps]
        at, asked = whole_number(request.args.get("at")), whole_number(request.args.get("step"))
        number = min(len(steps), max(1, asked or (bisect_left(ends, at) + 1 if at else len(steps) - 1)))
        then = games.as_it_stood(game, ends[number - 1])
        before = steps[max(0, number - STEPS_IN_HISTORY) : number]
        page = render(
            "game/history.html",
            game=game,
            voice=voice,
            step=number,
            steps=len(steps),
            at=steps[number - 1][0].at,
            passages=telling.passages(game, before, voice, steps[number - 1][0].seq - 1),
            **table_view.board(game, then.sight(voice.you).view, voice),
        )
    return compressed(page)


@PAGES.get("/chat")
def chat(game_id: str) -> Response:
    with service().reading() as work:
        game = _load(work, game_id)
        voice = table_view.voice_for(game)
        return render("game/chat.html", game=game, voice=voice, chat=game.story(voice.you, only=[Said.wire_name]))


@PAGES.post("/join")
def join(game_id: str) -> Response:
    player = me()
    with attempt(partial(show, game_id)) as work:
        _load(work, game_id)
        with games.changing(work, game_id) as game:
            game.join(player.id, DOOR)
    return see(f"/games/{game_id}")


@PAGES.post("/commands")
def command(game_id: str) -> Response:
    player = me()
    with service().reading() as work:
        voice = table_view.voice_for(_load(work, game_id))
    with attempt(partial(show, game_id), voice) as work, games.changing(work, game_id) as game:
        seat = game.seat_of(player.id)
        if seat is None:
            raise Forbidden("not_seated")
        answer = _obey_form(game, seat)
        still_mine = game.visible_to(player.id)
    return show(game_id, answer=answer) if answer else see(f"/games/{game_id}" if still_mine else "/")


def _obey_form(game: Game, seat: Seat) -> str:
    form = request.form
    aim = Aim(whole_number(form.get("window")), seen=whole_number(form.get("seen")), received=received_at())
    if "line" in form:
        wanted, window = game.grammar.parse(form["line"], game.names, visitor().language)
        aim = aim if window is None else replace(aim, window=window)
    else:
        kind = game.grammar.commands.get(form.get("type", ""))
        wanted = game.grammar.build(form.get("type", ""), arguments(form, usage_of(kind)) if kind else {}, game.names)
    limits.spend_on_command(service(), me().id, wanted)
    return "" if _is_repeat(game, seat, wanted, aim.seen) else obey(game, seat, wanted, DOOR, aim)


def _is_repeat(game: Game, seat: Seat, wanted: Command, seen: int | None) -> bool:
    """A turn is one window of many moves, so `seen` alone would let a form that is sent twice be played twice."""
    if seen is None or seen >= game.table.state.version:
        return False
    mine = [record.event for record in game.story(seat, seen) if record.seat == seat]
    if isinstance(wanted, Say):
        return any(isinstance(event, Said) and event.text.text == wanted.text.text for event in mine)
    if type(wanted) in game.ruleset.rules and not all(isinstance(event, Said) for event in mine):
        raise Refusal("stale", version=game.table.state.version)
    return False
