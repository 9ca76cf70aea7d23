"""A game's terms of time, its invitations, and a rematch."""

import pytest

from app.render.voice import Voice
from domain.kernel import Refusal
from tests.clocks.tables import words

GAMES = "/api/v1/games"


def make(club, maker, *guests, **details):
    seats = [{"email": each.email} for each in (maker, *guests)]
    return club.client.post(GAMES, json={"ruleset": "hidden-number", "seats": seats, **details}, headers=maker.headers)


@pytest.mark.parametrize(
    "clock",
    [
        {"turn": "PT1S"},
        {"invitation": "P99D"},
        {"bank": "-PT1H"},
        {"bank": "P2D", "bank_cap": "P1D"},
        {"increment": "P999999D"},
        {"misses": 0},
        {"absent": "shrug"},
        {"free_weekends": "yes"},
        {"turns": "P1D"},
    ],
)
def test_a_clock_that_cannot_be_is_invalid(club, trio, clock):
    assert make(club, trio.ada, trio.bea, clock=clock).status_code == 422


def test_a_games_clocks_can_be_read_by_rest_and_by_mail(club, trio):
    game = club.start(*trio, clock={"turn": "P1D", "bank": "P20D", "increment": "PT90M"})
    club.advance(hours=6)

    clocks = club.client.get(f"{GAMES}/{game}/clocks", headers=trio.bea.headers).json
    told = club.play(game, trio.bea, "clocks")

    assert (clocks["clock"]["bank_cap"], clocks["seats"][0]["bank"]) == ("P20D", "P20D")
    assert [(each["seat"], each["left"]) for each in clocks["awaiting"]] == [(1, "P20DT64800S")]
    assert "gains 1 hour and 30 minutes" in told
    assert "Ada has 20 days and 18 hours left" in told


def test_invitations_expire_but_not_during_an_outage(club, trio, post):
    game = make(club, trio.ada, trio.bea).json["id"]
    club.advance(days=13)
    club.outage(days=2)
    club.settle()
    assert club.table(game).state.status == "waiting"

    club.advance(days=1, minutes=1)
    club.settle()

    assert "The invitations have expired" in words(post.last(trio.ada))
    assert club.client.post(f"{GAMES}/{game}/join", headers=trio.bea.headers).json["code"] == "game_over"


def test_a_declined_seat_can_be_offered_to_someone_else(club, trio, post):
    game = make(club, trio.ada, trio.bea).json["id"]

    def invite(who, **guest):
        return club.client.post(f"{GAMES}/{game}/invitations", json=guest, headers=who.headers)

    assert invite(trio.ada, player=trio.cal.id).json["code"] == "game_full"
    assert invite(trio.bea, player=trio.cal.id).status_code == 403
    club.play(game, trio.bea, "decline")
    assert invite(trio.ada, player=trio.ada.id).json["code"] == "already_seated"
    assert invite(trio.ada).status_code == 422
    assert invite(trio.ada, email="dot@example.org", language="fr").status_code == 201
    club.settle()

    post.play("dot@example.org", "rejoindre")
    assert club.table(game).state.status == "playing"


def test_a_rematch_is_one_command_for_each_player(either_club):
    club = either_club
    ada, bea = club.member("Ada"), club.member("Bea")
    game = club.start(ada, bea, bots=1, name="Friday", options={"rounds": 4}, clock={"turn": "P5D", "absent": "skip"})
    with pytest.raises(Refusal, match="not_over"):
        club.play(game, ada, "rematch")
    for member in (ada, bea):
        club.play(game, member, "resign confirm")

    again = club.client.post(f"{GAMES}/{game}/rematch", headers=bea.headers).json
    assert (again["status"], again["name"]) == ("waiting", "Friday")
    assert again["id"] in club.play(game, bea, "rematch")
    assert "has started" in club.play(game, ada, "revanche")

    table, old = club.table(again["id"]), club.table(game)
    assert [chair.player for chair in table.state.chairs] == [bea.id, None, ada.id]
    assert (table.state.clock, table.game.turns) == (old.state.clock, 12)
    assert table.state.seed != old.state.seed


def test_every_side_command_has_its_help(club):
    keys = [f"{part}.{command.wire_name}" for command in club.service.side_commands for part in ("command", "help")]
    assert [key for key in keys if not Voice().knows(key)] == []
