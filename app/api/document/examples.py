"""Bodies that work as they stand, by operation. A browser of the document would otherwise make up its own."""

EXAMPLES: dict[str, dict[str, object]] = {
    "create_game": {
        "ruleset": "fantastate",
        "name": "Friday",
        "options": {"preset": "short"},
        "seats": [{"player": "me"}, {"bot": True}, {"bot": True}],
        "clock": {"turn": "P2D", "guess": "P3D"},
    },
    "join_game": {"nonce": "my-own-salt"},
    "send_command": {"line": "say Good luck!"},
    "change_me": {"timezone": "Europe/Paris", "quiet_hours": {"from": "22:00", "to": "08:00"}},
    "create_token": {"name": "My bot", "scopes": ["read", "play"]},
    "create_device_code": {"client_id": "My bot", "scope": "read play"},
    "ask_for_link": {"email": "you@example.org"},
    "create_webhook": {"url": "https://hooks.example/turnpost", "events": ["window.opened", "game.ended"]},
    "create_league": {"name": "Winter", "stages": [{"ruleset": "rune-stones", "table_size": 2, "games": 3}]},
    "change_league": {"open": True},
    "invite_to_league": {"addresses": ["friend@example.org"]},
    "invite_to_game": {"email": "friend@example.org"},
    "take_vacation": {"days": 3},
    "change_my_clocks": {"reminders": ["PT2H"]},
}
