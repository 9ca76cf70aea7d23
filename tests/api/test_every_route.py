"""Every route, called by everyone who might try it."""

import sqlite3
from collections import defaultdict
from contextlib import closing

import pytest

from tests.api.caller import stored
from tests.api.document import Document
from tests.api.routes import CALLERS, ROWS, send
from tests.api.world import World
from tests.kit.club import Club


@pytest.fixture(scope="module")
def world(tmp_path_factory, empty_sqlite):
    club = Club(tmp_path_factory.mktemp("world"), empty_sqlite)
    yield World(club)
    club.close()


@pytest.fixture(scope="module")
def put_back(world):
    """Gives the database its first contents again."""
    file = world.club.service.database.engine.url.database
    with closing(sqlite3.connect(file)) as live, closing(sqlite3.connect(":memory:")) as kept:
        live.backup(kept)
        live.execute("PRAGMA synchronous=OFF")
        yield lambda: kept.backup(live)


@pytest.fixture(scope="module")
def document(world):
    return Document(world.anyone.get("/openapi.json"))


def rule_of(world, row):
    method, path, _ = row.request(defaultdict(lambda: 1))
    routes = world.club.client.application.url_map.bind("")
    return method, routes.match(f"/api/v1{path}".partition("?")[0], method, return_rule=True)[0].rule


def test_no_route_is_left_out(world):
    rules = [rule for rule in world.club.client.application.url_map.iter_rules() if rule.rule.startswith("/api/")]
    served = {(method, rule.rule) for rule in rules for method in rule.methods - {"HEAD", "OPTIONS"}}

    assert served - {rule_of(world, row) for row in ROWS} == set(), "add it to ROWS in tests/api/routes.py"


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row.route)
def test_each_caller_gets_their_due_and_no_secret(world, put_back, document, row):
    callers = [world.anyone, world.cy, world.cy, world.bea, world.reader, world.ada]
    statuses, told = {}, {}
    put_back()
    before = stored(world.club)
    for kind, caller in zip(CALLERS, callers, strict=True):
        names = world.public if kind == "spectator" else world.private
        method, path, body = row.request(names)

        answer = send(caller, method, path, body)

        statuses[kind] = answer.status_code
        document.check(answer)
        secrets = world.never_shown + world.managed * (kind != "owner") + world.adas_alone * (caller.id != world.ada.id)
        if kind == "stranger":
            secrets += [names[each] for each in ("game", "ended", "waiting", "league", "idle")]
        told |= {secret: kind for secret in secrets if secret.encode() in answer.data}
        if answer.status_code >= 400 and method != "GET":
            assert stored(world.club) == before, f"a refused {kind} changed something"
        elif answer.status_code < 400:
            put_back()

    assert statuses == dict(zip(CALLERS, map(int, row.statuses.split()), strict=True))
    assert told == {}


def test_the_secrets_that_are_looked_for_are_there_to_be_found(world, put_back):
    put_back()
    paths = ["/me/data", "/me/clocks", *(f"/games/{world.private['game']}{part}" for part in ("", "/events"))]

    seen = "".join(world.ada.send("GET", path).text for path in paths)

    assert [secret for secret in world.managed + world.adas_alone if secret not in seen] == []
