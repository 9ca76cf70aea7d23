"""Somebody calling the API in a test."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import requests
from werkzeug.serving import make_server

from app.store.schema import metadata


class Caller:
    def __init__(self, club, member=None, token=None):
        self.club, self.member, self.token = club, member, token or (member and member.token)
        self.id = member and member.id

    def send(self, method, path, json=None, headers=None, **options):
        signed = {"Authorization": f"Bearer {self.token}"} if self.token else {}
        body = {} if json is None else {"json": json}
        return self.club.client.open(
            f"/api/v1{path}", method=method, headers=signed | (headers or {}), **body, **options
        )

    def ok(self, method, path, json=None, **options):
        response = self.send(method, path, json, **options)
        assert response.status_code < 300, response.text
        return response.json

    def get(self, path, **query):
        return self.ok("GET", path, query_string=query)

    def post(self, path, json=None, **options):
        return self.ok("POST", path, json, **options)

    def play(self, game, line, **more):
        return self.post(f"{game}/commands", {"line": line, **more})

    def refused(self, method, path, json=None, **options):
        """The status and the code."""
        response = self.send(method, path, json, **options)
        assert response.content_type == "application/problem+json", response.text
        assert response.json["status"] == response.status_code
        assert response.json["detail"] != response.json["code"]
        return response.status_code, response.json["code"]


def new_game(*seats, **more):
    return {"ruleset": "hidden-number", "seats": list(seats), **more}


def stored(club):
    """Every row of every table."""
    with club.service.reading() as work:
        return {table.name: work.db.execute(table.select()).all() for table in metadata.sorted_tables}


@contextmanager
def serving(club):
    """Real HTTP with no workers, so that nothing that a test has typed is ever dialled or sent."""
    server = make_server("127.0.0.1", 0, club.client.application, threaded=True)
    threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{server.server_port}"
    finally:
        server.shutdown()


def at_once(base_url, *requests_to_send):
    """Post each (member, path, body, headers) from a thread of its own, all at the same moment."""
    ready = threading.Barrier(len(requests_to_send))

    def post(member, path, body, headers=None):
        ready.wait()
        url = f"{base_url}/api/v1{path}"
        return requests.post(url, json=body, headers=member.headers | (headers or {}), timeout=60)

    with ThreadPoolExecutor(len(requests_to_send)) as pool:
        return list(pool.map(lambda request: post(*request), requests_to_send))
