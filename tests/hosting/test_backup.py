import json
import stat
from zipfile import ZipFile

import pytest
from sqlalchemy import select

from app.store import backups, migrating
from app.store.database import Database
from app.store.schema import metadata, players
from domain.table.simulation import EPOCH
from tests.kit.commands import turnpost

POSTGRESQL = pytest.param("postgresql", marks=pytest.mark.services)


def everything(club):
    with club.service.reading() as work:
        tables = metadata.sorted_tables
        return {table.name: work.db.execute(select(table).order_by(*table.primary_key)).all() for table in tables}


@pytest.fixture
def backup(club, tmp_path):
    club.start(club.member("Ada"), bots=1)
    turnpost(club.environ, "backup", tmp_path / "backup.zip")
    return tmp_path / "backup.zip"


@pytest.mark.parametrize("kind", ["sqlite", POSTGRESQL])
def test_a_backup_from_either_database_restores_whole_into_either_and_play_goes_on(
    either_club, make_club, kind, request, tmp_path
):
    old, file = either_club, tmp_path / "backup.zip"
    ada, bea = old.member("Ada", timezone="Kathmandu"), old.member("Bea")
    game = old.start(ada, bea)
    old.play(game, ada, "hide 2 a pair of “swans” 🦢")
    old.settle()
    old.play(game, bea, "say still to be mailed")
    database = {"DATABASE_URL": request.getfixturevalue("postgres").new_database()} if kind == "postgresql" else {}
    new = make_club(**database)

    turnpost(old.environ, "backup", file)
    turnpost(new.environ, "restore", file)
    new.restart()

    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert everything(new) == everything(old)
    assert new.service.settings.secret_key == old.service.settings.secret_key
    new.play(game, bea, "guess 2")
    new.settle()
    assert new.table(game).game.turn == 1


def test_a_database_in_use_is_never_overwritten(club, backup):
    before = everything(club)
    assert "already has players" in turnpost(club.environ, "restore", backup, status=1)
    assert "service's own file" in turnpost(
        club.environ, "backup", club.service.settings.data / "turnpost.db", status=1
    )
    assert everything(club) == before


def rewritten(backup, name, change):
    with ZipFile(backup) as old:
        members = {each: old.read(each) for each in old.namelist()}
    with ZipFile(backup, "w") as new:
        for each, content in members.items():
            new.writestr(each, change(content) if each == name else content)


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda file: file.write_bytes(file.read_bytes()[:-200]), "not a zip file"),
        (lambda file: rewritten(file, "seats.jsonl", lambda rows: rows.partition(b"\n")[2]), "1 rows of seats"),
        (
            lambda file: rewritten(
                file, "manifest.json", lambda was: json.dumps(json.loads(was) | {"revisions": ["z"]})
            ),
            "a later Turnpost",
        ),
    ],
)
def test_a_damaged_backup_restores_nothing(make_club, backup, damage, cause):
    new = make_club()
    damage(backup)
    assert cause in turnpost(new.environ, "restore", backup, status=1)
    assert everything(new)["players"] == []


def test_a_backup_from_an_earlier_schema_is_migrated_on_the_way_in(either_club, tmp_path):
    earlier, file = Database(f"sqlite:///{tmp_path}/earlier.db"), tmp_path / "earlier.zip"
    migrating.migrate(earlier, "0001")
    with earlier.writing() as connection:
        ada = {"id": "ada", "name": "Ada", "language": "en", "timezone": "UTC", "mail": True, "created_at": EPOCH}
        connection.execute(players.insert().values(ada))
    backups.back_up(earlier, file, "k" * 32, False, lambda items, *_: items)
    earlier.close()

    said = turnpost(either_club.environ, "restore", file)

    assert [(row.name, row.created_at) for row in everything(either_club)["players"]] == [("Ada", EPOCH)]
    assert "Set TURNPOST_SECRET_KEY" in said


def test_a_backup_of_nothing_is_refused(tmp_path):
    said = turnpost({"TURNPOST_DATA": str(tmp_path / "mistyped")}, "backup", tmp_path / "backup.zip", status=1)
    assert "no Turnpost database" in said
