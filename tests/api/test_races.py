"""Requests that arrive together, over real HTTP, on both databases."""

from tests.api.caller import Caller, at_once, new_game, serving


def test_eight_clients_sending_the_same_move_get_one_success(either_club):
    ada, bea = either_club.member("Ada"), either_club.member("Bea")
    game = either_club.start(ada, bea)

    with serving(either_club) as url:
        answers = at_once(url, *[(ada, f"/games/{game}/commands", {"line": "hide 2 even"})] * 8)

    assert sorted(answer.status_code for answer in answers) == [200] + [409] * 7
    assert [event.wire_name for event in either_club.story(game, 1)].count("hidden") == 1


def test_five_guessers_sealing_their_answers_at_once_all_land(either_club):
    hider, *guessers = (either_club.member(name) for name in ("Ada", "Bea", "Cy", "Di", "Eli", "Flo"))
    game = f"/games/{either_club.start(hider, *guessers)}"
    seen = Caller(either_club, hider).play(game, "hide 2 even")["game"]["version"]

    with serving(either_club) as url:
        answers = at_once(url, *[(each, f"{game}/commands", {"line": "guess 2", "seen": seen}) for each in guessers])

    assert [answer.status_code for answer in answers] == [200] * 5
    events = Caller(either_club, hider).get(f"{game}/events", after=seen)["items"]
    assert sorted(event["data"]["seat"] for event in events if event["type"] == "found") == [2, 3, 4, 5, 6]


def test_retries_that_overlap_all_get_the_one_success(either_club):
    ada, bea = either_club.member("Ada"), either_club.member("Bea")
    game = either_club.start(ada, bea)
    move = ada, f"/games/{game}/commands", {"line": "hide 2 even"}, {"Idempotency-Key": "move"}
    make = ada, "/games", new_game({"player": ada.id}, {"email": "new@example.org"}), {"Idempotency-Key": "make"}

    with serving(either_club) as url:
        moved, made = at_once(url, *[move] * 8), at_once(url, *[make] * 8)

    assert {(answer.status_code, answer.text) for answer in moved} == {(200, moved[0].text)}
    assert {(answer.status_code, answer.text) for answer in made} == {(201, made[0].text)}
    assert len(Caller(either_club, ada).get("/games")["items"]) == 2


def test_the_last_open_seat_goes_to_one_of_those_who_ask(either_club):
    ada, *others = (either_club.member(name) for name in ("Ada", "Bea", "Cy", "Di", "Eli"))
    game = Caller(either_club, ada).post("/games", new_game({"player": ada.id}, {"open": True}))["id"]

    with serving(either_club) as url:
        answers = at_once(url, *[(each, f"/games/{game}/join", {}) for each in others])

    assert sorted(answer.status_code for answer in answers) == [200, 409, 409, 409]
