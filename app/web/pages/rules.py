"""Each game's rules: the summary in the visitor's language, and the manual."""

import re
from functools import cache
from pathlib import Path

from flask import Blueprint, Response, abort
from markupsafe import Markup

from app.render import presenter_for
from app.site import service
from app.web.assets import compressed
from app.web.catalogue import box_of, picture, shelf
from app.web.rendering import render
from app.web.visitor import visitor

PAGES = Blueprint("rules", __name__, url_prefix="/rules")
WEB = Path(__file__).parents[1]
MANUALS = (WEB / "manuals", WEB.parents[1] / "docs" / "games")
"""Where a wheel has them, and where a clone does."""


@PAGES.get("")
def index() -> Response:
    return render("shelf.html", boxes=shelf())


@PAGES.get("/<ruleset_id>")
def show(ruleset_id: str) -> Response:
    ruleset = service().rulesets.get(ruleset_id) or abort(404)
    voice = presenter_for(ruleset).voice(visitor().language)
    summary = [part.strip() for part in re.split(r"\n\s*\n", voice("rules").strip())]
    manual, chapters = _manual(ruleset.id)
    return compressed(render("rules.html", box=box_of(ruleset), summary=summary, manual=manual, chapters=chapters))


@PAGES.get("/<ruleset_id>/board.svg")
def board(ruleset_id: str) -> Response:
    drawn = picture(service().rulesets.get(ruleset_id) or abort(404), visitor().language)
    return compressed(Response(drawn, mimetype="image/svg+xml", headers={"Cache-Control": "private, max-age=86400"}))


@cache
def _manual(ruleset_id: str) -> tuple[Markup, list[tuple[str, str]]]:
    """The manual less its title, with the anchor and name of each chapter."""
    from markdown_it import MarkdownIt

    file = next((file for folder in MANUALS if (file := folder / f"{ruleset_id}.md").exists()), None)
    text = re.sub(r"\A# .*\n", "", file.read_text("utf-8")) if file else ""
    # The other pages of the docs, and their pictures, are not on this site.
    text = re.sub(r"!\[[^\]]*\]\([^)]*\)", "", text)
    text = re.sub(r"\[([^\]]*)\]\((?!https?:|#)[^)]*\)", r"\1", text)
    markdown, chapters = MarkdownIt("commonmark", {"html": False}).enable("table"), []
    tokens = markdown.parse(text)
    for place, token in enumerate(tokens):
        # A column's alignment is an inline style, which the content security policy forbids.
        token.attrs.pop("style", None)
        if token.type == "heading_open":
            title = tokens[place + 1].content.replace("`", "")
            token.attrs["id"] = anchor = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            chapters += [(anchor, title)] if token.tag == "h2" else []
    html = markdown.renderer.render(tokens, markdown.options, {})
    html = html.replace("<table>", '<div class="wide" tabindex="0"><table>').replace("</table>", "</table></div>")
    return Markup(html.replace("<pre>", '<pre tabindex="0">')), chapters
