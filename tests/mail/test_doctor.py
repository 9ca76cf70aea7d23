"""`turnpost doctor` on the mail settings, and `turnpost mailbox`."""

from datetime import UTC, datetime

import pytest

from tests.kit.commands import turnpost
from tests.kit.post import SmtpServer
from tests.kit.servers import free_port


def doctor(club, status, **settings):
    return turnpost(
        club.environ | {f"TURNPOST_{name}": value for name, value in settings.items()}, "doctor", status=status
    )


def test_with_no_settings_it_names_the_local_mailbox(club):
    assert "ok    mail out: to the local mailbox" in doctor(club, 0)


@pytest.mark.parametrize("scheme", ["smtps", "smtp+starttls"])
def test_it_signs_in_to_the_server_and_sends_nothing(club, secure_smtp, trusted, scheme):
    server = secure_smtp(scheme)

    said = doctor(club, 0, SMTP_URL=server.url, MAIL_ADDRESS="play@example.org")

    assert "127.0.0.1 takes mail from play@example.org" in said and "play+TOKEN@example.org" in said
    assert server.mails == []


@pytest.mark.parametrize(
    ("fault", "advice"),
    [({"password": "hunter2"}, "Check the name and password"), ({"name": "other.example"}, "server's certificate")],
)
def test_it_says_how_to_mend_a_password_or_a_certificate(club, secure_smtp, trusted, fault, advice):
    said = doctor(club, 1, SMTP_URL=secure_smtp("smtp+starttls", **fault).url)

    assert "FAULT mail out" in said and advice in said and "hunter2" not in said


def test_it_says_when_a_server_wants_a_password(club, secure_smtp, trusted):
    url = f"smtp+starttls://127.0.0.1:{secure_smtp('smtp+starttls').port}"

    assert "has a name and password" in doctor(club, 1, SMTP_URL=url)


@pytest.mark.parametrize("setting", ["SMTP", "IMAP"])
def test_it_says_when_nothing_answers(club, setting):
    said = doctor(club, 1, **{f"{setting}_URL": f"{setting.lower()}://127.0.0.1:{free_port()}"})

    assert f"Connection refused. Check the host, port and scheme in TURNPOST_{setting}_URL" in said


def test_it_notices_a_server_that_refuses_plus_addresses(club):
    class NoTags(dict):
        def get(self, address, usual):
            return "550 5.1.1 No such user" if "+" in address else usual

    with SmtpServer() as server:
        server.refusals = NoTags()

        assert "set TURNPOST_PLUS_ADDRESSES=off" in doctor(club, 1, SMTP_URL=server.url)
        assert "FAULT" not in doctor(club, 0, SMTP_URL=server.url, PLUS_ADDRESSES="off")


def test_it_notices_an_address_with_no_room_for_a_token(club):
    assert "by 3 characters" in doctor(club, 1, MAIL_ADDRESS=f"{'a' * 40}@example.org")


def test_it_notices_that_the_mailbox_is_a_players_own(club):
    assert "sees every secret" in doctor(club, 1, MAIL_ADDRESS=club.member("Ada").email)


def test_the_local_mailbox_is_read_and_answered_from_a_terminal(make_club):
    club = make_club(now=datetime.now(UTC))
    ada, bea = club.member("Ada"), club.member("Bea")
    club.start(ada, bea, name="Friday")
    club.settle()
    assert "ada@example.org  Friday" in turnpost(club.environ, "mailbox", "list")

    turnpost(club.environ, "mailbox", "reply", "say hello", "--wait", "0")
    club.now = datetime.now(UTC)
    club.settle()

    assert "→ say hello" in turnpost(club.environ, "mailbox", "read", "--to", ada.email)
