"""A mail's content, laid out once as plain text and once as HTML."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Literal
from urllib.parse import quote

from app.mail.quotes import CLOSING_MARK, OPENING_MARK

if TYPE_CHECKING:
    from jinja2 import Template

ARROW = "→"
"""Stands before each command that we show, so that a quoted line is never one."""

Style = Literal["text", "alert", "prompt", "heading", "item", "fixed", "small"]


@dataclass(frozen=True)
class Words:
    text: str
    kind: Style = "text"


@dataclass(frozen=True)
class Link:
    label: str
    url: str
    kind: Literal["button", "small_link"] = "button"


@dataclass(frozen=True)
class Choice:
    """Commands that a tap writes into a reply."""

    caption: str
    replies: list[str]
    """Each is a whole reply, and may have several lines."""
    usage: str = ""
    kind: Literal["choice"] = "choice"


@dataclass(frozen=True)
class Figure:
    name: str
    alt: str
    media_type: str
    content: Callable[[], bytes]
    """Called only when a server is ready to take the mail."""
    kind: Literal["figure"] = "figure"


Block = Words | Link | Choice | Figure


@dataclass
class Sheet:
    subject: str
    headline: str
    language: str
    blocks: list[Block] = field(default_factory=list)
    is_command: Callable[[str], bool] = lambda line: False

    def add(self, text: str, kind: Style = "text") -> None:
        if text.strip():
            self.blocks.append(Words(text.strip("\n"), kind))

    def guarded(self, text: str, whole: bool = False) -> str:
        """With a bar before any line that would be played if it came back unmarked; `whole` keeps columns."""
        for mark in (OPENING_MARK, CLOSING_MARK):
            text = text.replace(mark, f"({mark[1:-1]})")
        lines = text.splitlines()
        risky = [self.is_command(line) for line in lines]
        return "\n".join(
            f"| {line}" if bar or (whole and any(risky)) else line for line, bar in zip(lines, risky, strict=True)
        )

    def as_text(self) -> str:
        lines, last = [f"{self.guarded(self.headline)} {OPENING_MARK}"], ""
        for block in self.blocks:
            if written := list(self._text_lines(block)):
                joined = last == "heading" or (last == block.kind and last in ("item", "choice"))
                lines += written if joined else ["", *written]
                last = block.kind
        return "\n".join([*lines, "", CLOSING_MARK, ""])

    def _text_lines(self, block: Block) -> Iterator[str]:
        if isinstance(block, Words):
            text = self.guarded(block.text, whole=block.kind == "fixed")
            yield {"heading": f"== {text} ==", "item": text if text.startswith(ARROW) else f"- {text}"}.get(
                block.kind, text
            )
        elif isinstance(block, Link):
            yield self.guarded(f"{block.label} <{block.url}>")
        elif isinstance(block, Choice) and block.usage:
            yield f"{ARROW} {block.usage}  ({block.caption})"
            if examples := [reply for reply in block.replies if reply != block.usage and not reply.endswith(" ")]:
                yield f"    {ARROW} {' | '.join(examples)}"
        elif isinstance(block, Choice):
            yield from [self.guarded(block.caption)] if block.caption else []
            yield from (f"  {ARROW} {line}" for reply in block.replies for line in _shown(reply))

    def as_html(self, reply_to: str | None, cid: Callable[[Figure], str]) -> str:
        def mailto(reply: str) -> str:
            body = quote(reply.replace("\n", "\r\n"), safe="")
            return (
                f"mailto:{quote(reply_to or '', safe='@')}?subject={quote(f'Re: {self.subject}', safe='')}&body={body}"
            )

        marks = {"opening": OPENING_MARK, "closing": CLOSING_MARK, "arrow": ARROW}
        return _template().render(sheet=self, mailto=mailto, cid=cid, shown=_shown, **marks)


def _shown(reply: str) -> list[str]:
    """A line that the player must finish ends in a space."""
    return [f"{line}…" if line.endswith(" ") else line for line in reply.split("\n")]


@cache
def _template() -> "Template":
    from jinja2 import Environment

    source = (Path(__file__).with_name("templates") / "mail.html").read_text("utf-8")
    return Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True).from_string(source)
