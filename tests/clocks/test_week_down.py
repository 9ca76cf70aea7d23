"""The real `turnpost serve` is killed in mid-window, and started again a week later."""

import sys
from datetime import UTC, datetime, timedelta

import requests

from domain.games import rulesets
from domain.table import events
from tests.clocks.tables import deadlines, of_type, words
from tests.kit.post import Post
from tests.kit.processes import Processes
from tests.kit.servers import wait_for

WEEK = timedelta(days=7)
A_WEEK_AGO = (
    "import time, time_machine; time_machine.travel(time.time() - 7 * 86400).start();"
    "from workers.cli import main; main()"
)


def test_the_service_is_killed_for_a_week_and_every_deadline_moves_by_as_much(make_club, tmp_path):
    club = make_club(now=datetime.now(UTC) - WEEK - timedelta(days=1))
    members, post = [club.member(name) for name in ("Ada", "Bea", "Cal", "Dot")], Post(club)
    games = [club.start(*members, ruleset=ruleset) for ruleset in rulesets()]
    before = {game: deadlines(club.table(game)) for game in games}
    club.advance(days=1)

    with Processes(tmp_path, TURNPOST_DATA=club.environ["TURNPOST_DATA"], TURNPOST_SWEEP_SECONDS="0.2") as service:
        service.start("serve", sys.executable, "-c", A_WEEK_AGO, "serve")
        service.wait_until_up()
        wait_for(post.all, 120, "the first mail")
        service.kill("serve")

        service.start_serve()
        service.wait_until_up()
        wait_for(lambda: all(deadlines(club.table(game)) != before[game] for game in games), 120, "new deadlines")
        wait_for(lambda: any("your clock did not run" in words(mail) for mail in post.all()), 120, "the news of them")
        for game in games:
            (outage,) = of_type(club.story(game), events.OutageCredited)
            assert outage.end - outage.start > WEEK
            assert deadlines(club.table(game)) == {
                seat: due + (outage.end - outage.start) for seat, due in before[game].items()
            }
            awaited = members[min(before[game]) - 1]
            url = f"{service.url}/api/v1/games/{game}"
            offers = requests.get(url, headers=awaited.headers, timeout=60).json()["offers"]
            line = next(offer["examples"][0] for offer in offers if offer["window"])
            assert requests.post(f"{url}/commands", json={"line": line}, headers=awaited.headers, timeout=60).ok

    assert [of_type(club.story(game), events.TimeRanOut) for game in games] == [[], [], []]
    assert "no clock ran" in service.log("serve")
