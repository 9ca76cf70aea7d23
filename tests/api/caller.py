"""Somebody calling the API in a test."""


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
