"""Boards as PNG. One takes a tenth of a second to draw, so it is drawn only for a caller who lacks it."""

import hashlib
from functools import lru_cache

from flask import Response, request

from app.api.call import Call
from app.render.svg import to_png
from app.services import limits

BOARDS = limits.Limit("boards", 120, limits.MINUTE)
_drawn = lru_cache(16)(to_png)


def png_response(call: Call, svg: str) -> Response:
    response, tag = Response(mimetype="image/png"), hashlib.sha256(b"png" + svg.encode()).hexdigest()[:32]
    response.set_etag(tag)
    if not request.if_none_match.contains_weak(tag):
        limits.spend(call.service, BOARDS, call.me.id)
        response.set_data(_drawn(svg))
    return response
