"""A host's commands, and what the service reports of itself."""

import json
import logging

from app.logs import JsonLines
from app.store import marks
from app.store.schema import deadlines
from tests.kit.commands import turnpost
from tests.kit.servers import free_port
from tests.kit.tiny.ruleset import HiddenNumber


def test_a_new_player_gets_a_token_that_works_and_can_get_another(either_club):
    club = either_club
    made = json.loads(turnpost(club.environ, "player", "add", "Zoé", "Zoe@Example.org"))
    again = json.loads(turnpost(club.environ, "player", "token", "zoe@example.org"))

    for token in (made["token"], again["token"]):
        me = club.client.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).json
        assert (me["id"], me["name"]) == (made["id"], "Zoé")
    assert "not a mail address" in turnpost(club.environ, "player", "add", "Bea", "bea", status=1)
    assert "no such player" in turnpost(club.environ, "player", "token", "bea@example.org", status=1)


def test_rebuild_reports_a_difference_and_then_mends_it(club):
    club.start(club.member("Ada"), bots=1, ruleset="rune-stones")
    assert "differences: 0" in turnpost(club.environ, "rebuild", "--check")
    with club.service.writing() as work:
        work.db.execute(deadlines.delete())

    assert "deadlines differs" in turnpost(club.environ, "rebuild", "--check", status=1)
    turnpost(club.environ, "rebuild")
    assert "differences: 0" in turnpost(club.environ, "rebuild", "--check")


def test_a_host_abandons_a_game(club):
    game = club.start(club.member("Ada"), bots=1, ruleset="rune-stones")
    turnpost(club.environ, "game", "abandon", game)
    assert club.table(game).state.status == "abandoned"
    assert "is over" in turnpost(club.environ, "game", "abandon", game, status=1)
    assert "no such game" in turnpost(club.environ, "game", "abandon", "mistyped", status=1)


def test_a_game_that_raises_is_reported_listed_and_retried(club, monkeypatch):
    game = club.start(club.member("Ada"), club.member("Bea"))
    with monkeypatch.context() as broken:
        broken.setattr(HiddenNumber, "silence", lambda *_: 1 / 0)
        club.advance(days=2, hours=1)
        club.settle(allow_aside=True)

    assert club.client.get("/healthz").json["status"] == "degraded"
    assert "turnpost_set_aside_items 1.0" in club.client.get("/metrics").text
    assert "turnpost aside list" in turnpost(club.environ, "doctor", status=1)
    assert json.loads(turnpost(club.environ, "aside", "list"))["id"] == f"game:{game}"
    turnpost(club.environ, "aside", "retry", f"game:{game}")
    club.settle()
    assert club.table(game).game.turn == 1


def test_the_service_is_ready_only_while_the_sweep_runs(club):
    assert club.client.get("/healthz").status_code == 503
    club.settle()
    assert club.client.get("/healthz").json["status"] == "ok"
    club.outage(minutes=2)
    assert (club.client.get("/healthz").status_code, club.client.get("/livez").status_code) == (503, 200)


def test_a_mail_failure_shows_in_the_report_without_its_cause(club):
    club.settle()
    with club.service.writing() as work:
        marks.report_trouble(work.db, "sending", work.now, "535 wrong password")
    report = club.client.get("/healthz")
    assert (report.status_code, report.json["checks"]["mail"]) == (200, "sending failing since 2027-01-04T12:00:00Z")


def test_metrics_show_lag_and_can_be_kept_behind_a_token(make_club):
    club = make_club(TURNPOST_METRICS_TOKEN="only for us")
    club.start(club.member("Ada"), club.member("Bea"))
    club.advance(days=2, seconds=90)

    assert club.client.get("/metrics").status_code == 401
    shown = club.client.get("/metrics", headers={"Authorization": "Bearer only for us"}).text
    assert "turnpost_sweep_lag_seconds 90.0" in shown
    assert 'turnpost_outbox_oldest_seconds{queue="game"} 172890.0' in shown


def test_a_requests_log_line_has_its_id_and_no_secret(club, caplog):
    ada = club.member("Ada")
    caplog.handler.setFormatter(JsonLines())
    with caplog.at_level(logging.INFO):
        answer = club.client.get("/api/v1/games/hunter2?after=hunter2", headers=ada.headers)

    line = json.loads(caplog.text)
    assert (line["request_id"], line["status"]) == (answer.headers["X-Request-Id"], 404)
    assert "hunter2" not in caplog.text and ada.token not in caplog.text


def test_doctor_names_each_setting_to_mend(tmp_path):
    environ = {
        "TURNPOST_DATA": str(tmp_path),
        "DATABASE_URL": f"postgresql://ada:hunter2@127.0.0.1:{free_port()}/turnpost",
        "REDIS_URL": f"redis://127.0.0.1:{free_port()}",
    }
    said = turnpost(environ, "doctor", status=1)
    assert "correct DATABASE_URL" in said and "correct REDIS_URL" in said and "hunter2" not in said


def test_a_database_from_a_later_version_is_left_alone(club):
    with club.service.writing() as work:
        work.db.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    assert "A later Turnpost" in turnpost(club.environ, "migrate", status=1)


def test_a_data_folder_that_cannot_be_used_is_named(tmp_path):
    (file := tmp_path / "turnpost.db").write_text("a shopping list, and no database")
    assert "file is not a database" in turnpost({"TURNPOST_DATA": str(tmp_path)}, "migrate", status=1)
    assert f"Cannot use {file}" in turnpost({"TURNPOST_DATA": str(file)}, "migrate", status=1)
