"""A season's CSV files."""

import csv
import io

from app.services import players


def download(league, sheet, season=1):
    return league.olga.send("GET", f"{league.path}/seasons/{season}/{sheet}.csv")


def rows(league, sheet):
    return list(csv.DictReader(io.StringIO(download(league, sheet).data.decode("utf-8-sig"))))


def test_the_standings_are_a_file_that_a_spreadsheet_opens(found):
    league = found("Ada Bea Cy", table_size=3).start()
    league.play_out("Cy Ada Bea")
    ada, bea, cy = (league[name].id for name in ("Ada", "Bea", "Cy"))

    response = download(league, "standings")

    assert response.content_type == "text/csv; charset=utf-8"
    assert response.headers["Content-Disposition"] == 'attachment; filename="season-1-standings.csv"'
    assert response.data.decode().split("\r\n") == [
        "\ufeffdivision,rank,name,played,wins,forfeits,points,final_points,move,player",
        f"1,1,Cy,1,1,0,3,,,{cy}",
        f"1,2,Ada,1,0,0,1.5,,,{ada}",
        f"1,3,Bea,1,0,0,1.5,,,{bea}",
        "",
    ]


def test_the_results_have_a_row_for_each_seat_at_tables_of_every_status(found):
    league = found("Ada Bea", games=4, max_concurrent=1).start()
    league.win(league.tables()[0], "Bea")
    league.void(league.tables()[1])
    league.club.settle()

    sheet = rows(league, "results")

    assert sorted(tuple(row[column] for column in ("table", "status", "name", "rank", "points")) for row in sheet) == [
        ("1", "finished", "Ada", "2", "1"),
        ("1", "finished", "Bea", "1", "2"),
        *(
            (table, status, name, "", "")
            for table, status in [("2", "void"), ("3", "playing"), ("4", "scheduled")]
            for name in ("Ada", "Bea")
        ),
    ]
    assert [row["game"] for row in sheet[::2]] == [*league.season()["games"], ""]


def test_a_season_that_has_not_been_has_no_sheets(found):
    league = found("Ada Bea")

    assert {download(league, sheet).json["code"] for sheet in ("standings", "results")} == {"no_such_season"}


def test_in_a_spreadsheet_a_name_stays_a_name(found):
    league = found("Ada Bea").start()
    league.leave("Bea")
    cells = {
        "=1+1": "'=1+1",
        "+Ada": "'+Ada",
        "-Ada": "'-Ada",
        "@SUM(A1)": "'@SUM(A1)",
        "＝1+1": "'＝1+1",
        '"=1+1': "'\"=1+1",
        "Ada;=1+1": "Ada;'=1+1",
        "Ada, +1": "Ada,' +1",
        'Zoé "Z", Jean-Luc': 'Zoé "Z", Jean-Luc',
    }

    for name, cell in cells.items():
        with league.club.service.writing() as work:
            players.update(work, players.person(work, league["Ada"].id), name=name)
        for sheet in ("standings", "results"):
            assert {row["name"]: row["points"] for row in rows(league, sheet)} == {cell: "2", "Bea": "0"}
