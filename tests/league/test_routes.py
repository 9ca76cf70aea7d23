"""Leagues as a client program meets them: the names that it depends on, lists, paging and repeats."""

from tests.api.caller import Caller
from tests.league.kit import RunLeague, tiny


def test_a_league_is_founded_joined_started_and_read_by_the_documented_names(club):
    olga, ada, bea = (Caller(club, club.member(name)) for name in ("Olga", "Ada", "Bea"))
    stage = {"ruleset": "rune-stones", "options": {"target": 30}, "clock": {"turn": "P1D"}, "table_size": 2, "games": 2}
    plan = {"name": "Cup", "open": False, "division_size": 6, "season_length": "P8W", "max_concurrent": 1}

    made = olga.send("POST", "/leagues", plan | {"stages": [stage]})
    path = f"/leagues/{made.json['id']}"
    answers = [
        olga.send("POST", f"{path}/invitations", {"addresses": ["ada@example.org", "BEA@example.org"]}),
        ada.send("POST", f"{path}/members"),
        bea.send("POST", f"{path}/members"),
        olga.send("POST", f"{path}/seasons"),
    ]

    assert [answer.status_code for answer in (made, *answers)] == [201] * 5
    assert made.json.items() >= (plan | {"season_length": "P56D"}).items()
    season = ada.get(f"{path}/seasons/1")
    assert (season["status"], season["closes_at"]) == ("playing", "2027-03-01T12:00:00Z")
    columns = "player", "name", "division", "played", "points", "rank"
    assert [[row[column] for column in columns] for row in season["standings"]] == [
        [ada.id, "Ada", 1, 0, 0, 1],
        [bea.id, "Bea", 1, 0, 0, 2],
    ]
    (game,) = (ada.get(f"/games/{id}") for id in season["games"])
    assert (game["ruleset"], game["status"], game["name"]) == ("rune-stones", "playing", "Cup S1 #1")
    assert game["windows"][0]["awaiting"][0]["deadline"] == "2027-01-05T12:00:00Z"


def test_the_list_holds_my_leagues_and_the_open_ones_and_goes_on_from_its_cursor(club):
    olga, ada = (Caller(club, club.member(name)) for name in ("Olga", "Ada"))

    def founded(name, open):
        club.advance(minutes=1)
        return olga.post("/leagues", {"name": name, "open": open, "stages": [tiny()]})["id"]

    def names(page):
        return [(league["name"], league["you"]) for league in page["items"]]

    founded("Open", True), founded("Hidden", False)
    olga.post(f"/leagues/{founded('Asked', False)}/invitations", {"addresses": ["ada@example.org"]})

    assert names(ada.get("/leagues", which="mine")) == [("Asked", "invited")]
    assert names(ada.get("/leagues", which="open")) == [("Open", None)]
    first = ada.get("/leagues", limit=1)
    second = ada.get("/leagues", after=first["cursor"])
    assert (names(first), first["more"]) == ([("Open", None)], True)
    assert (names(second), second["more"]) == ([("Asked", "invited")], False)
    founded("Later", True)
    assert names(ada.get("/leagues", after=second["cursor"])) == [("Later", None)]


def test_a_rating_history_is_paged_and_ends_at_todays_rating(found):
    league = found("Ada Bea", games=3).start()
    league.play_out("Ada Bea")
    path = f"{league.path}/ratings/me"

    first = league["Ada"].get(path, limit=2)
    rest = league["Ada"].get(path, after=first["cursor"])

    assert [(len(page["items"]), page["more"]) for page in (first, rest)] == [(2, True), (1, False)]
    ratings = [step["rating"] for step in first["items"] + rest["items"]]
    assert 1000 < ratings[0] < ratings[1] < ratings[2] == league.ratings()["Ada"]["rating"]


def test_a_repeated_request_starts_one_season(either_club):
    league = RunLeague(either_club, ["Ada", "Bea"])

    first, again = (league.olga.post(f"{league.path}/seasons", headers={"Idempotency-Key": "go"}) for _ in range(2))

    assert (first, len(league["Ada"].get("/games")["items"])) == (again, 1)


def test_a_season_or_a_table_that_does_not_exist_is_not_found(either_club):
    league, why = RunLeague(either_club, ["Ada", "Bea"]).start(), {"reason": "A slip"}
    olga, seasons = league.olga, f"{league.path}/seasons"

    for number in (0, 2, 2**31, 10**30):
        assert olga.refused("GET", f"{seasons}/{number}")[0] == 404
        assert olga.refused("PATCH", f"{seasons}/{number}", {"closes_at": "2027-02-01T00:00:00Z"})[0] == 404
        assert olga.refused("POST", f"{seasons}/{number}/tables/1/void", why)[0] == 404
        assert olga.refused("POST", f"{seasons}/1/tables/{number}/void", why)[0] == 404
