"""The text of an HTML reply, with `>` before what it quotes."""

import re
from html.parser import HTMLParser

BLOCKS = {"address", "blockquote", "div", "dd", "dt", "h1", "h2", "h3", "h4", "h5", "h6", "hr", "li", "p", "pre", "tr"}
HIDDEN = {"script", "style", "title"}
# What Gmail, Yahoo, Proton Mail, Thunderbird and Zoho put round a quotation or a signature.
NOT_OWN = re.compile(
    r"gmail_quote|gmail_signature|yahoo_quoted|protonmail_quote|moz-cite-prefix|moz-signature|zmail_extra"
)


class _Reader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self.open: list[tuple[str, bool]] = []
        """The open blocks, each with whether it is inside a quotation."""
        self.hidden = False

    def _break(self, always: bool = False) -> None:
        if always or self.lines[-1].strip():
            self.lines.append("")

    @property
    def _quoted(self) -> bool:
        return bool(self.open) and self.open[-1][1]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.hidden = tag in HIDDEN
        if tag == "br" or tag in BLOCKS:
            self._break(always=tag == "br")
        if tag in BLOCKS and tag != "hr":
            marked = NOT_OWN.search(dict(attrs).get("class") or "")
            self.open.append((tag, self._quoted or tag == "blockquote" or bool(marked)))
        elif tag in ("td", "th"):
            self.handle_data(" ")

    def handle_endtag(self, tag: str) -> None:
        self.hidden = False
        if tag in BLOCKS:
            self._break()
            # An end tag also closes what was left open inside it.
            for back, (name, _) in enumerate(reversed(self.open[-50:]), 1):
                if name == tag:
                    del self.open[-back:]
                    break

    def handle_data(self, data: str) -> None:
        if self.hidden:
            return
        preformatted = bool(self.open) and self.open[-1][0] == "pre"
        for place, piece in enumerate(data.splitlines() if preformatted else [re.sub(r"\s+", " ", data)]):
            if place:
                self._break(always=True)
            if self._quoted and piece.strip() and not self.lines[-1].strip():
                self.lines[-1] = "> "
            self.lines[-1] += piece


def html_to_text(markup: str) -> str:
    reader = _Reader()
    # The parser raises on the marked sections that Word writes, and takes quadratic time over what is left unclosed.
    markup = re.sub(r"(?s)<!(?=--).*?(?:-->|\Z)", "", markup)
    reader.feed(re.sub(r"<!\[[^<>]{0,200}>|<(?=[^<>]*(?:<|\Z))", "", markup).replace("<![", "<!-["))
    reader.close()
    return "\n".join(line.strip() for line in reader.lines)
