"""Players who keep trying until they get an answer, and note what was acknowledged."""

import smtplib
import time
from itertools import count
from random import Random
from uuid import uuid4

import requests

from domain.games import rulesets

PATIENCE = 180
BY_MAIL = 3
HASTY = {"turn": "PT3S", "guess": "PT3S", "misses": 1}


class Crowd:
    def __init__(self, site, seed):
        self.site, self.seed = site, seed
        self.ada, self.bea = site.club.member("Ada", mail=False), site.club.member("Bea", mail=False)
        self.games, self.hasty = {}, []
        """The first has each game's members. In the others, nobody moves."""
        self.commands, self.letters, self.retries, self._numbers = [], [], count(), count()

    def call(self, member, path, body=None):
        """The answer's status and JSON. A POST is repeated under one Idempotency-Key."""
        give_up, headers = time.monotonic() + PATIENCE, member.headers | {"Idempotency-Key": uuid4().hex}
        while True:
            url = f"{self.site.urls[next(self._numbers) % len(self.site.urls)]}/api/v1{path}"
            try:
                answer = requests.request(
                    "GET" if body is None else "POST", url, json=body, headers=headers, timeout=60
                )
                if answer.status_code != 503:
                    assert answer.status_code < 500, answer.text
                    return answer.status_code, answer.json()
            except requests.RequestException:
                pass
            assert time.monotonic() < give_up, f"{path} has gone unanswered for {PATIENCE} s"
            next(self.retries)
            time.sleep(0.2)

    def start(self, number):
        cid = self.site.club.member(f"Cid{number}")
        ruleset = sorted(rulesets())[number % len(rulesets())]
        self.games[self._start(ruleset, [self.ada, self.bea, cid], {})] = [self.ada, self.bea, cid]

    def start_hasty(self):
        self.hasty.append(self._start("rune-stones", [self.ada, self.bea], HASTY))

    def _start(self, ruleset, members, clock):
        new = {"ruleset": ruleset, "clock": clock, "seats": [{"player": member.id} for member in members]}
        status, game = self.call(members[0], "/games", new)
        assert status == 201, game
        for member in members[1:]:
            assert self.call(member, f"/games/{game['id']}/join", {})[0] == 200
        return game["id"]

    def play(self, games, stop):
        rng = Random(f"{self.seed} {len(games)}")
        while not stop.is_set():
            id = rng.choice(games)
            awaited = [
                each["seat"] for w in self.call(self.ada, f"/games/{id}")[1]["windows"] for each in w["awaiting"]
            ]
            if awaited:
                self._move(id, rng.choice(awaited), rng)

    def _move(self, id, seat, rng):
        member = self.games[id][seat - 1]
        game = self.call(member, f"/games/{id}")[1]
        lines = [
            f"#{offer['window']} {line}" for offer in game["offers"] if offer["window"] for line in offer["examples"]
        ]
        if not lines:
            return
        if seat == BY_MAIL:
            self._reply(id, member, rng.choice(lines))
            return
        status, answer = self.call(
            member, f"/games/{id}/commands", {"line": rng.choice(lines), "seen": game["version"]}
        )
        assert status in (200, 409), answer
        if status == 200 and answer["events"]:
            self.commands.append((id, answer["events"][0]["seq"], seat))

    def _reply(self, id, member, line):
        post, give_up = self.site.post, time.monotonic() + PATIENCE
        if not (unread := post.unread(member)):
            time.sleep(0.05)
            return
        mark = f"k{next(self._numbers)}k"
        raw = post.answer(unread[-1], f"say {mark}\n\n{line}").as_bytes()
        while True:
            try:
                post.deliver(raw, unread[-1].reply_to, member.email)
                self.letters.append((id, mark))
                return
            except (OSError, smtplib.SMTPException) as fault:
                assert getattr(fault, "smtp_code", 400) < 500, fault
                assert time.monotonic() < give_up, f"a reply has been refused for {PATIENCE} s"
                next(self.retries)
                time.sleep(0.2)
