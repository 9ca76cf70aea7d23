"""Failing endpoints, retries, rotation."""

from datetime import timedelta

import pytest
from sqlalchemy import select
from standardwebhooks import Webhook, WebhookVerificationError

from app.services.letters import LETTER
from app.store.schema import outbox
from domain.kernel import Refusal
from tests.kit.receiver import DRIP, HANG
from tests.kit.servers import wait_for
from workers import webhook_post


@pytest.fixture
def pinged(club, receiver, hook):
    made = hook(club, club.member("Ada"), receiver.url)
    made.ping()
    return made


def letters(club):
    with club.service.reading() as work:
        return work.db.scalars(select(outbox.c.payload).filter_by(kind=LETTER)).all()


def follow_retries(club, pinged):
    waits = []
    club.settle()
    while due := pinged.last.next_attempt_at:
        waits.append((due - club.now).total_seconds())
        club.advance(seconds=waits[-1])
        club.settle()
    return waits


def test_a_500_is_retried_under_the_same_id(club, receiver, pinged):
    receiver.answers = [500, 500]

    assert follow_retries(club, pinged) == [5, 300]

    assert [each.headers["webhook-id"] for each in receiver.received] == [pinged.last.id] * 3
    assert (pinged.last.status, pinged.last.attempts, pinged.last.response_status) == ("delivered", 3, 200)


def test_an_endpoint_that_fails_for_three_days_is_switched_off_and_its_owner_told(club, receiver, pinged):
    receiver.usual = 500

    assert follow_retries(club, pinged) == [5, 300, 1800, *(3600 * hours for hours in (2, 5, 10, 14, 20, 24))]

    assert (pinged.last.status, pinged.get().enabled, pinged.get().off_because) == ("failed", False, "failing")
    (letter,) = letters(club)
    assert b"127.0.0.1 has failed for three days" in letter and b"/hook" not in letter


def test_one_delivery_that_is_always_refused_holds_up_no_other(club, receiver, pinged):
    receiver.answers, receiver.usual = [500, 200], 500
    refused = pinged.last.id
    club.settle()
    pinged.ping()
    for _ in range(10):
        club.settle()
        club.advance(days=1)

    assert {each.id == refused: each.status for each in pinged.log_of().values()} == {
        True: "failed",
        False: "delivered",
    }
    assert pinged.get().enabled


@pytest.mark.parametrize(
    ("answer", "seconds"), [((429, {"Retry-After": 120}, b""), 120), ((429, {}, b'{"retry_after": 1.5}'), 1.5)]
)
def test_a_429_rests_the_whole_endpoint_for_as_long_as_it_asks(club, receiver, pinged, answer, seconds):
    receiver.answers = [answer]
    pinged.ping()
    club.settle()
    club.advance(seconds=seconds - 0.1)
    club.settle()
    assert len(receiver.received) == 1

    club.advance(seconds=0.1)
    club.settle()

    first, again, second = (each.headers["webhook-id"] for each in receiver.received)
    assert first == again != second


def test_a_410_switches_it_off_until_its_owner_switches_it_on_and_redelivers(club, receiver, pinged):
    receiver.answers = [410]
    club.settle()
    assert (pinged.get().off_because, pinged.last.status, len(letters(club))) == ("gone", "failed", 1)
    with pytest.raises(Refusal, match="webhook_off"):
        pinged.ping()

    pinged.switch(True)
    pinged.redeliver(pinged.last.id)
    club.settle()

    assert (pinged.last.status, len(receiver.received)) == ("delivered", 2)


@pytest.mark.parametrize(("format", "enabled"), [("json", True), ("discord", False)])
def test_a_404_ends_a_chat_webhook_only(club, receiver, hook, format, enabled):
    receiver.usual = 404
    made = hook(club, club.member("Ada"), receiver.url, format=format)
    made.ping()
    club.settle()
    assert made.get().enabled == enabled


def test_a_redirect_is_a_failure_and_is_not_followed(club, receiver, make_receiver, pinged):
    elsewhere = make_receiver()
    receiver.usual = (307, {"Location": elsewhere.url}, b"")
    club.settle()
    assert (pinged.last.status, pinged.last.response_status, elsewhere.received) == ("pending", 307, [])


@pytest.mark.parametrize("answer", [HANG, DRIP])
def test_an_endpoint_that_never_finishes_is_cut_off_and_tried_again(club, receiver, pinged, monkeypatch, answer):
    monkeypatch.setattr(webhook_post, "ANSWER_SECONDS", 0.3)
    receiver.answers = [answer]
    club.settle()
    assert (pinged.last.error, pinged.last.next_attempt_at) == ("No answer in time.", club.now + timedelta(seconds=5))


def test_a_hanging_endpoint_takes_one_thread_and_delays_nobody_else(either_club, make_receiver, hook):
    club, slow, quick = either_club, make_receiver(), make_receiver()
    slow.usual = HANG
    ada = club.member("Ada")
    hanging, working = hook(club, ada, slow.url), hook(club, ada, quick.url)
    with club.running():
        for _ in range(40):
            hanging.ping()
        wait_for(lambda: slow.received, what="the hang")
        working.ping()
        wait_for(lambda: quick.received, seconds=10, what="the other delivery")
        assert len(slow.received) == 1
        slow.closing.set()


def test_one_players_hanging_endpoints_take_four_threads_and_the_rest_of_theirs_wait(either_club, make_receiver, hook):
    club, slow, quick = either_club, make_receiver(), make_receiver()
    slow.usual = HANG
    ada = club.member("Ada")
    hanging, working = [hook(club, ada, slow.url) for _ in range(25)], hook(club, club.member("Bea"), quick.url)
    for each in hanging:
        each.ping()
    with club.running():
        wait_for(lambda: len(slow.received) >= 4, what="the hangs")
        working.ping()
        wait_for(lambda: quick.received, what="the other delivery")
        assert len(slow.received) == 4

        slow.usual = 200
        slow.closing.set()
        wait_for(lambda: club.advance(seconds=1) or {each.last.status for each in hanging} == {"delivered"}, 60)


def test_pings_are_limited(club, receiver, pinged):
    club.restart(TURNPOST_RATE_LIMITS="on")
    for _ in range(60):
        pinged.ping()

    with pytest.raises(Refusal, match="rate_limited"):
        pinged.ping()


def test_both_secrets_sign_for_a_day_after_a_rotation(club, receiver, pinged):
    old, new = Webhook(pinged.made.secret), Webhook(pinged.rotate().secret)
    club.settle()
    club.advance(days=1)
    pinged.ping()
    club.settle()

    during, after = ((each.body, each.headers) for each in receiver.received)
    assert [old.verify(*during)["type"], new.verify(*during)["type"], new.verify(*after)["type"]] == ["ping"] * 3
    with pytest.raises(WebhookVerificationError):
        old.verify(*after)
