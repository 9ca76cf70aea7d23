import pytest

from app.settings import BadSetting, read_settings, require_production
from domain.games import rulesets
from tests.kit.commands import turnpost

PRODUCTION = {
    "DATABASE_URL": "postgres://turnpost@127.0.0.1/turnpost",
    "REDIS_URL": "redis://127.0.0.1",
    "TURNPOST_SECRET_KEY": "k" * 32,
    "TURNPOST_BASE_URL": "https://games.example.org/",
    "TURNPOST_SMTP_URL": "smtps://play:word@mail.example.org",
    "TURNPOST_MAIL_ADDRESS": "play@example.org",
}


def test_a_whole_production_environment_is_accepted():
    settings = read_settings(PRODUCTION)
    require_production(settings, PRODUCTION)
    assert settings.database_url == "postgresql+psycopg://turnpost@127.0.0.1/turnpost"
    assert settings.base_url == "https://games.example.org"


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *((name, "") for name in PRODUCTION),
        ("DATABASE_URL", "sqlite:///local.db"),
        ("DATABASE_URL", "mysql://root:hunter2@db/turnpost"),
        ("TURNPOST_SECRET_KEY", "hunter2"),
        ("TURNPOST_BASE_URL", "http://games.example.org"),
        ("TURNPOST_SMTP_URL", "smtp://play:hunter2@mail.example.org"),
        ("TURNPOST_SMTP_URL", "smtps://play:hunter2@mail.example.org:port"),
        ("TURNPOST_MIN_WINDOW", "1 hour"),
        ("TURNPOST_WEBHOOK_ALLOW", "intranet"),
        ("TURNPOST_SIGNUP", "yes"),
        ("PORT", "70000"),
    ],
)
def test_a_missing_or_unsafe_setting_is_named_and_its_value_is_not(name, value):
    environ = PRODUCTION | {name: value}
    with pytest.raises(BadSetting, match=name) as refused:
        require_production(read_settings(environ), environ)
    assert "hunter2" not in str(refused.value)


@pytest.mark.parametrize("process", ["web", "worker", "beat", "mail"])
def test_no_process_starts_without_its_settings(process, tmp_path):
    said = turnpost({"TURNPOST_DATA": str(tmp_path / "data")}, process, status=1)
    assert "TURNPOST_SECRET_KEY is not set" in said
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize("ruleset", rulesets().values(), ids=rulesets())
def test_a_hosts_pack_is_loaded_and_a_faulty_one_is_refused_by_key(ruleset, make_club, tmp_path):
    (tmp_path / "packs").mkdir()
    pack, house = tmp_path / "packs" / f"{ruleset.id}.toml", ruleset.pack_file.read_text("utf-8")
    pack.write_text(house, "utf-8-sig")
    club = make_club(TURNPOST_PACKS=str(pack.parent))
    assert club.service.packs == {ruleset.id: ruleset.house_pack}

    pack.write_text(f"mistyped = 1\n{house}", "utf-8")

    with pytest.raises(BadSetting, match=rf"{ruleset.id}\.toml.*mistyped"):
        club.restart()
