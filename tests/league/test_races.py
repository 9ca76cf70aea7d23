"""Requests and workers that meet at one league."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor

from app.services.outbox import drain
from tests.api.caller import at_once, serving
from tests.league.kit import RunLeague, simulate

NAMES = ["Ada", "Bea", "Cy", "Dan", "Eli", "Fay"]


def test_of_six_who_join_at_once_only_two_get_the_two_places(either_club):
    league = RunLeague(either_club, [], max_members=2)

    with serving(either_club) as url:
        answers = at_once(url, *((league[name].member, f"{league.path}/members", None) for name in NAMES))

    assert Counter(answer.json()["status"] for answer in answers) == {"active": 2, "waiting": 4}
    assert league.differences() == []


def test_a_season_that_is_asked_for_thrice_at_once_starts_once(either_club):
    league = RunLeague(either_club, NAMES)

    with serving(either_club) as url:
        answers = at_once(url, *3 * [(league.olga.member, f"{league.path}/seasons", None)])

    assert sorted(answer.status_code for answer in answers) == [201, 409, 409]
    assert len(league["Ada"].get("/games")["items"]) == 1


def test_games_that_end_as_the_season_closes_and_a_member_leaves_each_count_once(either_club):
    club = either_club
    league = RunLeague(club, NAMES, games=3).start()
    league.join("Gus")
    closing = {"closes_at": club.now.isoformat()}
    errands = [lambda game=game: simulate(club, game) for game in league.season()["games"]]
    errands[2:2] = [lambda: league["Ada"].ok("DELETE", f"{league.path}/members/me")]
    errands[5:5] = [lambda: league.olga.ok("PATCH", f"{league.path}/seasons/1", closing)]

    def run(errand):
        errand()
        drain(club.service, "game", 60)

    with ThreadPoolExecutor(6) as threads:
        list(threads.map(run, errands))
    club.settle()

    season = league.season()
    assert (season["status"], {table["status"] for table in season["tables"]}) == ("finished", {"finished"})
    assert [sum(seat["points"] for seat in table["players"]) in (2, 3) for table in season["tables"]] == [True] * 9
    assert {club.table(game).state.status for game in season["games"]} == {"finished"}
    assert league.differences() == []
