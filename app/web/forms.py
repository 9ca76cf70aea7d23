"""Reading what a browser sent."""

import re
from contextlib import suppress
from datetime import date

from flask import request

from domain.kernel import Invalid


def whole_number(typed: str | None) -> int | None:
    return int(typed) if typed and re.fullmatch(r"\s*[0-9]{1,9}\s*", typed) else None


def uploads() -> dict[str, bytes]:
    """By field. A file field that was left alone is sent too, empty."""
    return {name: content for name, file in request.files.items() if (content := file.read())}


def day_in(typed: str) -> date:
    """A date field always sends this form, however the browser shows it."""
    if re.fullmatch("2[0-9]{3}-[0-9]{2}-[0-9]{2}", typed.strip()):
        with suppress(ValueError):
            return date.fromisoformat(typed.strip())
    raise Invalid("bad_day")
