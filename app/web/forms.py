"""Reading what a browser sent."""

import re


def whole_number(typed: str | None) -> int | None:
    return int(typed) if typed and re.fullmatch(r"\s*[0-9]{1,9}\s*", typed) else None
