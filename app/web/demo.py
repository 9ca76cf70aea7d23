"""What exists only under `turnpost serve --demo`, and then only for the machine that runs it."""

import hmac
from ipaddress import ip_address
from urllib.parse import urlsplit

from flask import abort, request

from app.services.service import Service
from app.settings import LOOPBACK
from app.site import service

PROXY_HEADERS = ("Forwarded", "X-Forwarded-For", "X-Forwarded-Host", "X-Real-Ip")


def signature(served: Service, player_id: str, game_id: str) -> str:
    return hmac.digest(served.settings.secret_key.encode(), f"demo {player_id} {game_id}".encode(), "sha256").hex()[:20]


def demo_link(served: Service, player_id: str, game_id: str) -> str:
    """An address that signs a browser in as this player and opens this game, as often as it is used."""
    return served.link(f"/demo/{game_id}/{player_id}/{signature(served, player_id, game_id)}")


def in_the_demo() -> bool:
    """A tunnel or a proxy also connects from loopback, and another site's name can be made to point there."""
    try:
        local = ip_address(request.remote_addr or "").is_loopback and urlsplit(request.host_url).hostname in LOOPBACK
    except ValueError:
        local = False
    return service().settings.demo and local and not any(name in request.headers for name in PROXY_HEADERS)


def only_in_the_demo() -> None:
    if not in_the_demo():
        abort(404)
