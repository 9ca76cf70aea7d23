"""The link that the demo prints."""

import hmac

from flask import Blueprint, Response, abort

from app.services import players
from app.site import service
from app.web.demo import only_in_the_demo, signature
from app.web.rendering import see
from app.web.visitor import sign_in

PAGES = Blueprint("demo", __name__)
PAGES.before_request(only_in_the_demo)


@PAGES.get("/demo/<game_id>/<player_id>/<given>")
def enter(game_id: str, player_id: str, given: str) -> Response:
    if not hmac.compare_digest(given.encode(), signature(service(), player_id, game_id).encode()):
        abort(404)
    with service().writing() as work:
        person = players.person(work, player_id)
        if person.erased_at:
            abort(404)
        sign_in(work, person)
    return see(f"/games/{game_id}", "demo")
