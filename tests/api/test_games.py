from tests.kit.tiny.ruleset import RULESET as TINY


def new_game(*seats, **more):
    return {"ruleset": TINY.id, "seats": list(seats), **more}


def test_a_game_starts_when_its_last_seat_is_taken(ada, bea):
    made = ada.send("POST", "/games", new_game({"player": ada.id}, {"email": "Bea@Example.org"}, {"bot": True}))

    assert (made.status_code, made.json["status"], made.json["you"]) == (201, "waiting", 1)
    assert [(seat["name"], seat["joined"]) for seat in made.json["seats"]] == [
        ("Ada", True),
        ("Bea", False),
        ("Cog", True),
    ]
    assert [(each["id"], each["you"]) for each in bea.get("/games")["items"]] == [(made.json["id"], 2)]
    joined = bea.post(f"/games/{made.json['id']}/join", {"nonce": "salt"})
    assert (joined["status"], joined["you"]) == ("playing", 2)


def test_a_command_gives_its_events_and_the_game(ada, bea, game):
    played = ada.post(f"{game}/commands", {"type": "hide", "args": {"number": 2, "clue": "even"}})

    assert [event["type"] for event in played["events"]] == ["hidden", "window_closed", "window_opened"]
    assert played["events"][0]["data"] == {"seat": 1, "number": 2, "clue": "even"}
    assert played["game"]["version"] == played["game"]["windows"][0]["id"] == played["events"][-1]["seq"]
    assert played["game"] == ada.get(game)
    assert bea.get(f"{game}/events")["items"][-3]["data"] == {"seat": 1, "clue": "even"}
    assert bea.get(game)["view"]["number"] is None


def test_a_repeated_key_gets_the_first_success_again(ada, game):
    first, again = (
        ada.send("POST", f"{game}/commands", {"line": "say hi"}, {"Idempotency-Key": "k"}) for _ in range(2)
    )

    assert again.data == first.data
    assert [line["text"] for line in ada.get(f"{game}/chat")["items"]] == ["hi"]
