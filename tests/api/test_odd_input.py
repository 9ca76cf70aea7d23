"""Each value of each good request is swapped, in turn, for values that databases and parsers choke on."""

import json
from base64 import urlsafe_b64encode
from urllib.parse import parse_qsl, quote, urlencode

import pytest

from tests.api.routes import ROWS, send
from tests.api.world import World, work_off

TEXTS = ["", " ", "\0", "a\r\nb", "\u202e\u0301", "{0}%s", "ß" * 40, "٣", "9" * 5000, "-1", "2147483648"]
TIMES = ["0001-01-01T00:00:00+23:59", "9999-12-31T23:59:59-23:59"]
DURATIONS = ["P999999999D", "-P1D", "PT0S", "P" + "9" * 30 + "M", "PT3600.000001S"]
NUMBERS = [0, -1, 2**31 - 1, 2**31, 2**63, 10**400, 1.5, 1e308]
ANYWHERE = [None, True, "\ud800", [], [[None]], {}, {"\0": {}}]
NESTED_CURSOR = urlsafe_b64encode(b"\x93\xc0\x90" + b"\x91" * 2000 + b"\xc0").decode()


def odd_for(value):
    if isinstance(value, str):
        return [*TEXTS, 1, *TIMES * value.endswith(":00Z"), *DURATIONS * value.startswith("P")]
    return [*NUMBERS, "1"] if type(value) is int else [1, "a"]


def variants(value):
    """Copies of some JSON, each with one part changed."""
    yield from (*odd_for(value), *ANYWHERE)
    if isinstance(value, dict):
        yield from ({**value, key: odd} for key, inner in value.items() for odd in variants(inner))
    elif isinstance(value, list):
        yield from ([*value[:at], odd, *value[at + 1 :]] for at, inner in enumerate(value) for odd in variants(inner))


def odd_requests(row, names):
    method, target, body = row.request(names)
    path, _, query = target.partition("?")
    asked = dict(parse_qsl(query, keep_blank_values=True))
    if isinstance(body, dict):
        yield from ((method, target, json.dumps(odd).encode()) for odd in variants(body))
    for name in asked:
        yield from ((method, f"{path}?{urlencode(asked | {name: odd})}", body) for odd in (*TEXTS, NESTED_CURSOR))
    for name in names:
        if f"{{{name}}}" in row.route.partition("?")[0]:
            yield from (row.request(names | {name: odd}) for odd in ("%00", "%ED%A0%80", quote("é"), "0", 2**31))
    yield method, target, body


@pytest.mark.services
def test_no_value_in_any_request_makes_a_server_error_on_postgresql(make_club, postgres):
    world = World(make_club(DATABASE_URL=postgres.new_database()))
    failures, sent = [], 0

    for row in ROWS:
        for method, path, body in odd_requests(row, world.private):
            sent += 1
            if send(world.ada, method, path, body).status_code >= 500:
                failures.append(f"{method} {path[:200]} {str(body)[:600]}")
    work_off(world.club)

    assert sent > 2000
    assert failures == []
    assert world.club.set_aside() == []
