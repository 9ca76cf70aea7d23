"""A game's manual, from its page of the docs."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

from markupsafe import Markup

if TYPE_CHECKING:
    from markdown_it.token import Token

WEB = Path(__file__).parent
FOLDERS = (WEB / "manuals", WEB.parents[1] / "docs" / "games")
"""Where a wheel has them, and where a clone does."""


@dataclass(frozen=True)
class Manual:
    html: Markup
    chapters: list[tuple[str, str]]
    """The anchor and the title of each."""


@cache
def manual_of(ruleset_id: str, shelf: tuple[str, ...]) -> Manual | None:
    file = next((file for folder in FOLDERS if (file := folder / f"{ruleset_id}.md").exists()), None)
    return typeset(file.read_text("utf-8"), shelf) if file else None


def typeset(text: str, shelf: Sequence[str]) -> Manual:
    """Less its title. Of the docs, only the manuals of the rulesets on the `shelf` are on this site."""
    from markdown_it import MarkdownIt

    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    tokens, chapters, used = markdown.parse(re.sub(r"\A# .*\n", "", text)), [], Counter[str]()
    for place, token in enumerate(tokens):
        # A column's alignment is an inline style, which the content security policy forbids.
        token.attrs.pop("style", None)
        if token.children:
            token.children = list(_on_this_site(token.children, shelf))
        if token.type == "heading_open":
            title = "".join(part.content for part in tokens[place + 1].children or ())
            slug = re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
            token.attrs["id"] = anchor = f"{slug}-{used[slug]}" if used[slug] else slug
            used[slug] += 1
            chapters += [(anchor, title)] if token.tag == "h2" else []
    html = markdown.renderer.render(tokens, markdown.options, {}).replace("<p></p>\n", "")
    html = html.replace("<table>", '<div class="wide" tabindex="0"><table>').replace("</table>", "</table></div>")
    return Manual(Markup(html.replace("<pre>", '<pre tabindex="0">')), chapters)


def _on_this_site(parts: Sequence["Token"], shelf: Sequence[str]) -> Iterator["Token"]:
    """Without pictures, and with only the words of a link that would lead nowhere."""
    address = None
    for part in parts:
        if part.type == "link_open":
            address = _address(str(part.attrs["href"]), shelf)
            part.attrs["href"] = address or ""
        if part.type != "image" and (address or part.tag != "a"):
            yield part


def _address(link: str, shelf: Sequence[str]) -> str | None:
    file, mark, anchor = link.partition("#")
    if not file or file.startswith(("https://", "http://")):
        return link
    return next((f"/rules/{id}{mark}{anchor}" for id in shelf if file == f"{id}.md"), None)
