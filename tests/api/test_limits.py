import pytest

from app.services import limits
from tests.api.caller import Caller, new_game, stored
from tests.kit.servers import Redis


@pytest.fixture
def club(make_club):
    return make_club(TURNPOST_RATE_LIMITS="on")


def say(caller, game, times):
    return [caller.send("POST", f"{game}/commands", {"line": "say hi"}).status_code for _ in range(times)]


def test_a_flood_of_chat_stops_neither_its_authors_move_nor_anyone_elses_chat(ada, bea, game):
    assert say(ada, game, 21) == [200] * 20 + [429]

    refused = ada.send("POST", f"{game}/commands", {"line": "say hi"})
    assert (refused.json["code"], refused.json["facts"]["limit"]) == ("rate_limited", "chat")
    assert 1 <= int(refused.headers["Retry-After"]) <= 60
    assert say(bea, game, 1) == [200]
    assert ada.play(game, "hide 1 one")["events"]


def test_commands_are_limited_whether_or_not_they_are_legal(club, bea, game):
    limits.spend(club.service, limits.COMMANDS, bea.id, 598)

    codes = [bea.refused("POST", f"{game}/commands", {"line": line})[1] for line in ("guess 1", "xyzzy", "guess 1")]

    assert codes == ["not_your_turn", "unknown_command", "rate_limited"]


def test_a_game_with_too_many_invitations_is_not_made(club, ada):
    limits.spend(club.service, limits.INVITATIONS, ada.id, 199)
    before = stored(club)

    two = new_game({"email": "one@example.org"}, {"email": "two@example.org"})
    assert ada.refused("POST", "/games", two) == (429, "rate_limited")
    assert stored(club) == before
    assert ada.post("/games", new_game({"player": ada.id}, {"email": "one@example.org"}))["status"] == "waiting"


@pytest.mark.parametrize("address", ["ada@example.org", "unknown@example.org"])
def test_an_address_known_or_not_may_be_sent_five_links_an_hour(ada, anyone, address):
    forms = [address, address.upper(), f" {address}"] * 2

    assert [anyone.send("POST", "/signin", {"email": each}).status_code for each in forms] == [202] * 5 + [429]


def test_one_client_may_ask_for_thirty_links_whatever_its_address_within_a_network(anyone):
    def ask(number, client):
        body = {"email": f"p{number}@example.org"}
        return anyone.send("POST", "/signin", body, environ_base={"REMOTE_ADDR": client}).status_code

    assert [ask(number, f"2001:db8::{number}") for number in range(31)] == [202] * 30 + [429]
    assert ask(99, "2001:db8:0:1::1") == 202


def test_limits_can_be_lifted(club, ada, game):
    club.restart(TURNPOST_RATE_LIMITS="off")

    assert say(ada, game, 21) == [200] * 21


@pytest.mark.services
def test_processes_share_their_counts_through_redis_and_play_on_without_it(club, ada, bea, game):
    redis = Redis()
    try:
        club.restart(REDIS_URL=redis.url)
        say(ada, game, 15)
        club.restart()
        assert say(Caller(club, ada.member), game, 6) == [200] * 5 + [429]
    finally:
        redis.close()

    assert say(bea, game, 21) == [200] * 20 + [429]


def test_a_sixth_new_address_in_a_day_is_told_how_long_to_wait(club, ada):
    for number in range(5):
        ada.post("/me/addresses", {"address": f"ada{number}@example.org"})
        club.advance(hours=1)

    answer = ada.send("POST", "/me/addresses", {"address": "one.more@example.org"})

    assert (answer.status_code, answer.headers["Retry-After"]) == (429, str(19 * 3600 + 1))
