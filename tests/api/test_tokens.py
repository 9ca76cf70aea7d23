"""Personal tokens, and the device grant."""

import re

from tests.api.caller import Caller, stored

GRANT = "urn:ietf:params:oauth:grant-type:device_code"


def with_scopes(caller, *scopes):
    return Caller(caller.club, token=caller.post("/me/tokens", {"name": "+".join(scopes), "scopes": scopes})["token"])


def poll(caller, code):
    form = {"grant_type": GRANT, "device_code": code["device_code"], "client_id": "Chat bot"}
    answer = caller.send("POST", "/device/token", data=form)
    assert (answer.content_type, answer.headers["Cache-Control"]) == ("application/json", "no-store")
    return answer.json if answer.status_code == 200 else (answer.status_code, answer.json["error"])


def test_a_token_is_shown_once_listed_without_its_secret_and_stored_hashed(club, ada):
    made = ada.post("/me/tokens", {"name": "My bot"})

    listed = ada.get("/me/tokens")["items"]

    assert {each["name"]: (each["scopes"], each["current"]) for each in listed} == {
        "test": (["read", "play", "manage"], True),
        "My bot": (["read", "play"], False),
    }
    assert made["token"][3:] not in str(listed) + str(stored(club))


def test_a_revoked_token_stops_at_once(club, ada, bea):
    made = ada.post("/me/tokens", {"name": "My bot"})
    assert bea.refused("DELETE", f"/me/tokens/{made['id']}") == (404, "no_such_token")

    ada.ok("DELETE", f"/me/tokens/{made['id']}")

    assert Caller(club, token=made["token"]).refused("GET", "/me") == (401, "bad_token")


def test_any_token_may_revoke_itself(ada):
    reader = with_scopes(ada, "read")

    reader.ok("DELETE", "/me/tokens/current")

    assert reader.refused("GET", "/me") == (401, "bad_token")


def test_each_scope_allows_its_own_and_reading(ada, game):
    player, manager = with_scopes(ada, "play"), with_scopes(ada, "manage")

    assert player.get(game) == manager.get(game)
    assert player.refused("PATCH", "/me", {"name": "Eve"}) == (403, "missing_scope")
    assert manager.refused("POST", f"{game}/commands", {"line": "say hi"}) == (403, "missing_scope")


def test_a_token_cannot_hand_out_a_scope_that_it_lacks(ada, anyone):
    manager, code = with_scopes(ada, "manage"), anyone.post("/device/code")

    assert manager.refused("POST", "/me/tokens", {"name": "more", "scopes": ["play"]}) == (403, "missing_scope")
    assert manager.refused("POST", "/device/approve", {"user_code": code["user_code"]}) == (403, "missing_scope")
    assert poll(anyone, code) == (400, "authorization_pending")


def test_a_device_gets_a_token_once_its_code_is_approved(either_club):
    ada, device = Caller(either_club, either_club.member("Ada")), Caller(either_club)
    code = device.post("/device/code", data={"client_id": "Chat bot", "scope": "play read"})
    assert re.fullmatch("[A-Z]{4}-[A-Z]{4}", code["user_code"])
    assert code["verification_uri_complete"].endswith(f"/device?user_code={code['user_code']}")
    assert poll(device, code) == (400, "authorization_pending")

    ada.post("/device/approve", {"user_code": code["user_code"].lower().replace("-", " ")})
    granted = poll(device, code)

    assert (granted["token_type"], granted["scope"], granted["player"]) == ("Bearer", "read play", ada.id)
    assert Caller(either_club, token=granted["access_token"]).get("/me")["name"] == "Ada"
    assert "Chat bot" in [each["name"] for each in ada.get("/me/tokens")["items"]]
    assert poll(device, code) == (400, "invalid_grant")


def test_a_device_that_polls_too_fast_must_wait_five_seconds_longer(club, anyone):
    code, errors = anyone.post("/device/code"), []

    for wait in (0, 5, 1, 5, 15):
        club.advance(seconds=wait)
        errors.append(poll(anyone, code)[1])

    pending = "authorization_pending"
    assert errors == [pending, pending, "slow_down", "slow_down", pending]


def test_a_code_that_was_turned_down_cannot_be_approved_by_another(ada, bea, anyone):
    code = anyone.post("/device/code")

    ada.post("/device/approve", {"user_code": code["user_code"], "approve": False})

    assert bea.refused("POST", "/device/approve", {"user_code": code["user_code"]}) == (404, "no_such_code")
    assert poll(anyone, code) == (400, "access_denied")


def test_a_code_expires(club, ada, anyone):
    code = anyone.post("/device/code")

    club.advance(seconds=code["expires_in"] + 1)

    assert ada.refused("POST", "/device/approve", {"user_code": code["user_code"]}) == (404, "no_such_code")
    assert poll(anyone, code) == (400, "expired_token")


def test_a_bad_oauth_request_gets_oauths_own_error(anyone):
    asked = [
        ("/device/code", {"scope": "admin"}),
        ("/device/token", {"grant_type": "password", "device_code": "x"}),
        ("/device/token", {"grant_type": GRANT}),
    ]

    errors = [anyone.send("POST", path, data=form).json["error"] for path, form in asked]

    assert errors == ["invalid_scope", "unsupported_grant_type", "invalid_request"]
