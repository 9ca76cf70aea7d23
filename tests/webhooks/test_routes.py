from standardwebhooks import Webhook

from tests.kit.commands import turnpost

API = "/api/v1"


def test_a_webhooks_whole_life_over_rest(either_club, receiver):
    club = either_club
    client, ada = club.client, club.member("Ada")
    made = client.post(f"{API}/webhooks", json={"url": receiver.url, "events": ["game.ended"]}, headers=ada.headers)
    assert made.status_code == 201
    path = f"{API}/webhooks/{made.json['id']}"
    listed = client.get(f"{API}/webhooks", headers=ada.headers).json["items"]
    assert listed == [{name: value for name, value in made.json.items() if name != "secret"}]

    receiver.answers = [500]
    pinged = client.post(f"{path}/ping", headers=ada.headers).json
    club.settle()
    secret = client.post(f"{path}/secret", headers=ada.headers).json["secret"]
    assert client.post(f"{path}/deliveries/{pinged['id']}/retry", headers=ada.headers).status_code == 202
    club.settle()

    assert Webhook(secret).verify(receiver.received[1].body, receiver.received[1].headers)["type"] == "ping"
    (logged,) = client.get(f"{path}/deliveries", headers=ada.headers).json["items"]
    assert (logged["id"], logged["status"], logged["attempts"]) == (pinged["id"], "delivered", 2)
    club.advance(days=15)
    club.chore("prune")
    assert client.get(f"{path}/deliveries", headers=ada.headers).json["items"] == []
    assert client.patch(path, json={"enabled": False}, headers=ada.headers).json["off_because"] == "owner"
    assert client.delete(path, headers=club.member("Bea").headers).status_code == 404
    assert [client.delete(path, headers=ada.headers).status_code for _ in range(2)] == [204, 404]


def test_a_private_address_is_refused_with_the_reason(club):
    answer = club.client.post(f"{API}/webhooks", json={"url": "https://10.0.0.1/"}, headers=club.member("Ada").headers)
    assert (answer.status_code, answer.json["code"]) == (422, "webhook_not_public")


def test_the_feed_goes_on_from_its_cursor(club):
    ada = club.member("Ada")
    game = club.start(ada, club.member("Bea"))
    club.settle()
    first = club.client.get(f"{API}/me/feed", headers=ada.headers).json
    club.play(game, ada, "say hello")
    club.settle()

    later = club.client.get(f"{API}/me/feed?after={first['cursor']}", headers=ada.headers).json

    assert first["items"][-1]["type"] == "window.opened"
    assert [item["data"]["text"] for item in later["items"]] == ["Ada says: “hello”"]
    assert club.client.get(f"{API}/me/feed?after=x", headers=ada.headers).json["code"] == "bad_cursor"


def test_a_game_is_exported_once_it_has_ended(club, tmp_path):
    ada = club.member("Ada")
    game = club.start(ada, club.member("Bea"), ruleset="rune-stones")
    assert club.client.get(f"{API}/games/{game}/export", headers=ada.headers).json["code"] == "not_ended"
    announced = club.client.get(f"{API}/games/{game}/events", headers=ada.headers).json["items"][0]["data"]
    club.play(game, ada, "resign confirm")

    (tmp_path / "game.json").write_bytes(club.client.get(f"{API}/games/{game}/export", headers=ada.headers).data)

    assert "follow from the seed" in turnpost(
        {}, "verify", tmp_path / "game.json", "--seed-hash", announced["seed_hash"]
    )
