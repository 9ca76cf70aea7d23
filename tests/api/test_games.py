import pytest

from tests.api.caller import Caller, new_game


def test_a_game_starts_when_its_last_seat_is_taken(ada, bea):
    made = ada.send("POST", "/games", new_game({"player": ada.id}, {"email": "Bea@Example.org"}, {"bot": True}))

    assert (made.status_code, made.json["status"], made.json["you"]) == (201, "waiting", 1)
    seats = [(seat["name"], seat["joined"], seat["bot"]) for seat in made.json["seats"]]
    assert seats == [("Ada", True, False), ("Bea", False, False), ("Cog", True, True)]
    assert [(each["id"], each["you"]) for each in bea.get("/games")["items"]] == [(made.json["id"], 2)]
    joined = bea.post(f"/games/{made.json['id']}/join", {"nonce": "salt"})
    assert (joined["status"], joined["you"]) == ("playing", 2)
    assert bea.refused("POST", f"/games/{made.json['id']}/join") == (409, "already_joined")


def test_an_invited_player_sees_the_terms_before_joining(ada, bea):
    terms = {"name": "Friday", "options": {"rounds": 4}, "clock": {"turn": "PT36H", "bank": "P1D"}}
    made = ada.post("/games", new_game({"player": ada.id}, {"player": bea.id}, **terms))

    seen = bea.get(f"/games/{made['id']}")

    assert (seen["name"], seen["options"], seen["view"]) == ("Friday", {"rounds": 4}, None)
    assert (seen["clock"]["turn"], seen["clock"]["guess"], seen["seats"][1]["bank"]) == ("P1DT43200S", "P3D", "P1D")
    assert [offer["type"] for offer in seen["offers"] if offer["window"] is None][:2] == ["join", "decline"]


def test_a_new_address_takes_the_makers_language_and_zone_unless_it_has_its_own(club):
    maker = Caller(club, club.member("Max", language="fr", timezone="Europe/Paris"))

    maker.post("/games", new_game({"email": "new@example.org"}, {"email": "own@example.org", "timezone": "Tokyo"}))

    settings = [Caller(club, club.member(name)).get("/me") for name in ("New", "Own")]
    assert [(me["language"], me["timezone"]) for me in settings] == [("fr", "Europe/Paris"), ("fr", "Asia/Tokyo")]


def test_a_window_says_whom_it_awaits_and_offers_what_is_legal(ada, bea, game):
    mine, theirs = ada.get(game), bea.get(game)

    (window,) = mine["windows"]
    assert (window["kind"], window["subject"], window["open_to"], window["answered"]) == ("turn", "Ada's turn", [1], [])
    assert [each["seat"] for each in window["awaiting"]] == [1]
    hide = mine["offers"][0]
    assert (hide["window"], hide["type"], hide["usage"]) == (window["id"], "hide", "hide <number> <clue>")
    assert [(field["kind"], field["choices"]) for field in hide["fields"]] == [
        ("number", ["1", "2", "3"]),
        ("text", []),
    ]
    assert hide["examples"] == ["hide 2 even", "hide 3 a crowd"]
    assert {offer["window"] for offer in theirs["offers"]} == {None}


def test_anyone_may_join_an_open_game_until_it_is_full(ada, bea, cy):
    game = ada.post("/games", new_game({"player": ada.id}, {"open": True}))["id"]

    assert [(each["id"], each["open_seats"]) for each in bea.get("/games", open="true")["items"]] == [(game, 1)]
    assert bea.get("/games")["items"] == []
    (offer,) = bea.get(f"/games/{game}")["offers"]
    assert bea.play(f"/games/{game}", offer["examples"][0])["game"]["you"] == 2
    assert cy.refused("POST", f"/games/{game}/join") == (409, "game_full")
    assert cy.get("/games", open="true")["items"] == []


def test_a_private_game_with_a_free_seat_is_neither_listed_nor_found(ada, bea):
    game = ada.post("/games", new_game({"player": ada.id}, {"open": True}, private=True))["id"]

    assert bea.get("/games", open="true")["items"] == []
    assert bea.send("POST", f"/games/{game}/join").json == bea.send("POST", "/games/nothing/join").json


def test_a_spectator_gets_the_public_view(club, ada, bea, cy):
    game = f"/games/{club.start(ada.member, bea.member, private=False)}"
    ada.play(game, "hide 3 a crowd")

    seen = cy.get(game)

    assert (seen["you"], seen["offers"], seen["view"]["clue"], seen["view"]["number"]) == (None, [], "a crowd", None)
    types = [event["type"] for event in cy.get(f"{game}/events")["items"]]
    assert "clue_given" in types
    assert not {"hidden", "game_created"} & set(types)


def test_a_sealed_answer_is_shown_to_its_author_alone(ada, bea, cy, game):
    ada.play(game, "hide 2 even")
    bea.play(game, "guess 3")

    assert bea.get(game)["windows"][0]["my_answer"] == {"type": "guess", "args": {"number": 3}, "line": "guess 3"}
    assert [cy.get(game)["windows"][0][part] for part in ("answered", "my_answer")] == [[2], None]


def test_an_earlier_version_is_what_each_viewer_saw_then(ada, bea, cy, game):
    then = []
    for player, line in [(ada, "hide 2 even"), (bea, "guess 2"), (cy, "guess 1"), (bea, "hide 1 odd")]:
        then += [(viewer, viewer.get(game)) for viewer in (ada, bea, cy)]
        player.play(game, line)

    for viewer, seen in then:
        assert viewer.get(game, version=seen["version"]) == seen
    assert ada.refused("GET", f"{game}?version=999") == (404, "no_such_version")


def test_a_player_was_a_spectator_at_the_versions_before_they_sat_down(ada, bea):
    game = "/games/" + ada.post("/games", new_game({"player": ada.id}, {"open": True}))["id"]
    then = bea.get(game)

    bea.post(f"{game}/join")

    assert bea.get(game, version=then["version"]) == then


def test_an_ended_game_has_a_result(ada, bea, cy, game):
    bea.play(game, "resign confirm")
    ended = cy.play(game, "resign confirm")["game"]

    assert (ended["status"], ended["windows"], ended["result"]["winners"]) == ("finished", [], [1])
    assert ended["result"]["ranks"][0] == {"seat": 1, "rank": 1, "score": 0}
    assert [each["id"] for each in ada.get("/games", status="finished")["items"]] == [ended["id"]]
    assert ada.get("/games", status="playing")["items"] == []


@pytest.mark.parametrize("path", ["", "/events", "/board.svg", "/board.png"])
def test_an_etag_holds_until_what_the_caller_sees_changes(ada, bea, cy, game, path):
    held = {"If-None-Match": ada.send("GET", game + path).headers["ETag"]}

    same = ada.send("GET", game + path, headers=held)
    for player, line in [(ada, "hide 2 even"), (bea, "guess 2"), (cy, "guess 2")]:
        player.play(game, line)

    assert (same.status_code, same.data) == (304, b"")
    assert ada.send("GET", game + path, headers=held).status_code == 200


def test_a_board_is_a_picture_once_the_game_has_started(ada, game):
    waiting = ada.post("/games", new_game({"player": ada.id}, {"open": True}))["id"]

    assert ada.send("GET", f"{game}/board.png").data.startswith(b"\x89PNG")
    assert ada.send("GET", f"{game}/board.svg").text.startswith("<svg")
    assert ada.refused("GET", f"/games/{waiting}/board.svg") == (404, "no_board_yet")


def test_a_ruleset_lists_its_options_and_commands_to_anyone(anyone):
    ruleset = anyone.ok("GET", "/rulesets/hidden-number", headers={"Accept-Language": "fr-CA,fr;q=0.9"})

    assert (ruleset["players"], [option["name"] for option in ruleset["options"]]) == ([2, 3, 4, 5, 6], ["rounds"])
    commands = {command["type"]: (command["usage"], command["windows"]) for command in ruleset["commands"]}
    assert (commands["guess"], commands["say"]) == (("deviner <number>", ["guess"]), ("dire <text>", []))
    assert [each["id"] for each in anyone.get("/rulesets")["items"]] == list(anyone.club.service.rulesets)
    assert anyone.refused("GET", "/rulesets/chess") == (404, "no_such_ruleset")


def test_the_maker_may_be_called_me_and_a_clock_may_be_in_weeks(ada):
    game = ada.post("/games", new_game({"bot": True}, {"player": "me"}, clock={"turn": "P1W", "pause": "P1M"}))

    assert (game["you"], game["clock"]["turn"], game["clock"]["pause"]) == (2, "P7D", "P30D")
