from datetime import UTC, datetime

import pytest

from app.services.sweep import sweep
from domain.kernel import Refusal
from tests.clocks.tables import deadlines, january, words
from tests.kit.games import ADA, BEA, CAL

VACATION = "/api/v1/me/vacation"


def test_a_vacation_stops_one_players_clocks_in_all_their_games_and_is_announced(club, trio, post):
    ada, bea, cal = trio
    first, second = club.start(bea, ada), club.start(*trio)
    club.play(second, ada, "hide 2 even")
    club.settle()

    post.unread(bea)
    post.play(bea, "vacation 10 days")

    receipt, notice = map(words, post.unread(bea))
    assert ("has 20 days left" in receipt, "your deadline moves" in notice) == (True, True)
    assert deadlines(club.table(first)) == {1: january(16)}
    assert deadlines(club.table(second)) == {BEA: january(17), CAL: january(7)}
    assert "Bea is on vacation from Mon 4 Jan 2027, 12:00 (UTC) to Thu 14 Jan" in words(post.last(cal))


def test_coming_home_early_gives_back_the_time_left_and_the_unused_days(either_club):
    club = either_club
    ada = club.member("Ada")
    game = club.start(ada, bots=1)
    club.advance(days=1)
    assert club.client.post(VACATION, json={"days": 10}, headers=ada.headers).json["vacation_left"] == "P20D"
    club.advance(days=4)
    club.settle()

    answer = club.client.delete(VACATION, headers=ada.headers).json
    club.settle()

    assert (answer["vacation"], answer["vacation_left"]) == (None, "P26D")
    assert deadlines(club.table(game)) == {ADA: january(10)}


def test_dates_are_whole_days_on_the_players_own_calendar(club):
    ada = club.member("Ada", timezone="Tokyo", language="fr")
    game = club.start(ada, bots=1)

    answer = club.play(game, ada, "vacances du 2027-01-06 au 2027-01-08")
    assert "du mer. 6 janv. 2027 à 00:00 (Tokyo) au sam. 9 janv. 2027 à 00:00" in answer
    assert deadlines(club.table(game)) == {ADA: january(9)}

    assert "30" in club.play(game, ada, "vacances fin")
    assert deadlines(club.table(game)) == {ADA: january(6)}


def test_a_game_that_starts_during_a_vacation_waits_for_it(club, trio):
    club.client.post(VACATION, json={"end": "2027-01-10T13:00:00+01:00"}, headers=trio.ada.headers)
    game = club.start(*trio)

    club.settle()

    assert deadlines(club.table(game)) == {ADA: january(12)}


def test_a_vacation_taken_in_time_counts_even_if_the_sweep_comes_first(club, trio):
    game = club.start(*trio)
    club.advance(days=2, seconds=-1)
    club.client.post(VACATION, json={"days": 3}, headers=trio.ada.headers)
    club.advance(hours=1)

    sweep(club.service)

    assert deadlines(club.table(game)) == {ADA: january(9)}


def test_a_vacation_does_not_mend_a_deadline_that_has_passed(club, trio):
    game = club.start(*trio)
    club.advance(days=2, seconds=1)

    club.play(game, trio.ada, "vacation 3")

    assert deadlines(club.table(game)) == {ADA: january(6)}


def test_a_game_can_ignore_vacations(club, trio):
    game = club.start(*trio, clock={"vacations": False})

    assert "do not stop for vacations" in club.play(game, trio.ada, "vacation 3")
    assert deadlines(club.table(game)) == {ADA: january(6)}


def test_the_allowance_is_thirty_days_a_calendar_year_and_a_vacation_costs_at_least_one(club):
    ada = club.member("Ada")

    def take(**body):
        return club.client.post(VACATION, json=body, headers=ada.headers).json

    take(days=28)
    club.advance(days=28)
    take(days=2)
    club.advance(hours=1)
    assert club.client.delete(VACATION, headers=ada.headers).json["vacation_left"] == "P1D"
    club.advance(hours=1)
    assert take(days=2)["code"] == "vacation_too_long"

    assert take(start=datetime(2027, 12, 31, tzinfo=UTC).isoformat(), days=4)["vacation_left"] == "P0D"


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("vacation 0", "bad_vacation"),
        ("vacation -5", "bad_vacation"),
        ("vacation 999999999", "bad_vacation"),
        ("vacation 31", "vacation_too_long"),
        ("vacation until 2027-02-30", "bad_vacation"),
        ("vacation until 9999-12-31", "bad_vacation"),
        ("vacation from 2027-02-03 to 2027-02-01", "bad_vacation"),
        ("vacation until 03/02/2027", "unclear_date"),
        ("vacation until 31 February", "bad_vacation"),
        ("vacation from 20 March to 15 March", "bad_vacation"),
        ("vacation to Spain", "bad_usage"),
        ("vacation off", "no_vacation"),
    ],
)
def test_a_vacation_that_cannot_be_is_refused(club, trio, line, code):
    with pytest.raises(Refusal, match=code):
        club.play(club.start(*trio), trio.ada, line)


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"days": 1, "end": "2027-02-01T00:00:00Z"},
        {"end": "2027-02-01"},
        {"start": "9999-12-31T23:00:00-10:00", "days": 5},
    ],
)
def test_a_malformed_vacation_is_invalid(club, trio, body):
    assert club.client.post(VACATION, json=body, headers=trio.ada.headers).status_code == 422
