"""ISO 8601 durations in weeks, months and years, which msgspec does not read."""

import re

DAYS_IN = {"Y": 365, "M": 30, "W": 7, "D": 1}


def in_days(duration: str) -> str:
    """Any other text comes back as it is."""
    found = re.fullmatch(r"P((?:[0-9]{1,4}[YMWD])+)(T.+)?", duration.strip().upper())
    if found is None:
        return duration
    days = sum(int(number) * DAYS_IN[unit] for number, unit in re.findall("([0-9]+)(.)", found[1]))
    return f"P{days}D{found[2] or ''}"
