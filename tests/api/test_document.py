"""What the document promises a newcomer."""

import re

from app.api.document.examples import EXAMPLES
from tests.api.caller import Caller, new_game
from tests.api.document import Document


def test_each_example_body_fits_its_schema_and_is_accepted(ada, bea):
    document = Document(ada.get("/openapi.json"))
    ids = {
        "game_id": bea.post("/games", new_game(*[{"open": True}] * 3, private=False))["id"],
        "league_id": ada.post("/leagues", EXAMPLES["create_league"])["id"],
    }
    statuses = {}

    for path, operations in document.document["paths"].items():
        for method, operation in operations.items():
            body = operation.get("requestBody", {}).get("content", {}).get("application/json", {})
            if "example" in body:
                document.validate(body["schema"]["$ref"].rpartition("/")[2], body["example"])
                caller = bea if operation["operationId"] == "invite_to_game" else ada
                answer = caller.send(method, path.removeprefix("/api/v1").format(**ids), body["example"])
                statuses[operation["operationId"]] = answer.status_code

    assert statuses.keys() == EXAMPLES.keys()
    assert {name: status for name, status in statuses.items() if status >= 300} == {}


def test_the_browsable_reference_loads_only_what_we_serve(club):
    anyone = Caller(club)
    page = anyone.send("GET", "/docs")
    parts = re.findall(r'(?:src|href)="(?!data:)(.*?)"', page.text)

    assert [anyone.send("GET", f"/{part}").status_code for part in parts] == [200] * 3
    assert page.headers["Content-Security-Policy"].startswith("default-src 'self';")
