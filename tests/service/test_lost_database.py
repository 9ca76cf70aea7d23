import psycopg
import pytest

from tests.api.caller import Caller

pytestmark = pytest.mark.services


def test_a_move_that_meets_a_dropped_connection_is_told_to_retry_and_the_retry_lands(make_club, postgres):
    url = postgres.new_database()
    club = make_club(DATABASE_URL=url)
    ada = Caller(club, club.member("Ada"))
    game = club.start(ada.member, club.member("Bea"))
    with club.service.reading(), club.service.reading(), club.service.reading():
        before = ada.get(f"/games/{game}")["version"]
    with psycopg.connect(url) as other:
        others = "datname = current_database() AND pid <> pg_backend_pid()"
        other.execute(f"SELECT pg_terminate_backend(pid, 10000) FROM pg_stat_activity WHERE {others}")

    refused = ada.send("POST", f"/games/{game}/commands", {"line": "hide 2 even"})

    assert refused.status_code == 503 and "Retry-After" in refused.headers
    assert ada.play(f"/games/{game}", "hide 2 even")["events"][0]["seq"] == before + 1
