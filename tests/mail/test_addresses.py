"""Replies from other addresses, and a player's own addresses."""

import pytest

from tests.mail.office import headline, offered, path_in

ALIAS = "ada@work.example"


def addresses(office):
    return {each["address"]: each["main"] for each in office.call(office.ada, "GET", "/me/addresses").json["items"]}


def add(office, address=ALIAS):
    assert office.call(office.ada, "POST", "/me/addresses", {"address": address}).status_code == 202
    office.club.settle()
    return office.last(address)


@pytest.mark.parametrize("sender", [ALIAS, "bea@example.org", f'"ada@example.org" <{ALIAS}>', None])
def test_a_reply_from_another_address_is_held_and_only_the_address_on_file_is_asked(office, game, sender):
    mail = office.last(office.ada)

    (question,) = office.send(office.answer(mail, "hide 2 even", From=sender), mail.reply_to, ALIAS)

    assert office.played() == [] and question.to == office.ada.email
    assert headline(question) == "Was this reply yours?" and "| hide 2 even" in question.text


def test_a_confirmed_reply_is_played_once_and_answered_at_the_address_on_file(office, game):
    question = office.say(office.ada, "say hello", From=ALIAS)

    receipt = office.tap(question, "confirm")
    office.exchange(question, "confirm")

    assert office.played() == ["say"] and "→ say hello" in receipt.text and office.to(ALIAS) == []


@pytest.mark.parametrize("words", ["No, that was not me", "", "pass"])
def test_nothing_but_a_yes_confirms(office, game, words):
    question = office.say(office.ada, "say hello", From=ALIAS)

    office.exchange(question, words)

    assert office.played() == []


def test_whoever_was_forwarded_a_mail_cannot_confirm_their_own_reply(office, game):
    mail = office.last(office.ada)
    office.exchange(mail, "resign confirm", From=ALIAS)

    office.exchange(mail, "confirm", From=ALIAS)

    assert office.played() == []


def test_opening_the_link_confirms_nothing_and_its_button_does(office, game):
    page = path_in(office.say(office.ada, "say hello", From=ALIAS), "/mail/confirm")

    assert "<button" in office.club.client.get(page).text
    office.club.settle()
    assert office.played() == []
    office.club.client.post(page, data={"answer": "once"})
    office.club.settle()
    assert office.played() == ["say"]


def test_an_alias_that_both_mailboxes_confirm_plays_from_then_on(office, game):
    office.exchange(office.say(office.ada, "say hello", From=ALIAS), "Confirm always")
    assert addresses(office) == {office.ada.email: True}

    assert "now yours" in office.say(ALIAS, "confirm").text
    office.say(office.ada, "hide 2 even", From=ALIAS)

    assert office.played() == ["say", "hide"] and "You hide 2" in office.last(ALIAS).text


def test_a_stranger_cannot_flood_a_player_with_questions(office, game):
    mail = office.last(office.ada)

    questions = [office.exchange(mail, "say spam", From=ALIAS) for _ in range(12)]

    assert sum(map(bool, questions)) == 10


def test_a_player_changes_their_address_and_the_old_one_dies(office, game):
    old = office.last(office.ada)
    office.tap(add(office), "confirm")

    office.call(office.ada, "PATCH", f"/me/addresses/{ALIAS}", {"main": True})
    office.club.settle()
    assert headline(office.last(ALIAS)) == "It is your turn." and "hide " in offered(office.last(ALIAS))
    office.call(office.ada, "DELETE", f"/me/addresses/{office.ada.email}")

    assert addresses(office) == {ALIAS: True}
    assert office.send(office.answer(old, "resign confirm"), old.reply_to, old.to) == []
    office.say(ALIAS, "hide 2 even")
    assert office.played() == ["hide"]


def test_another_players_address_cannot_be_taken_and_asking_does_not_show_whose_it_is(office, game):
    answer = office.exchange(add(office, office.bea.email), "confirm")

    assert "belongs to another player" in answer.text and addresses(office) == {office.ada.email: True}


def test_the_question_to_a_new_address_lasts_a_week(office, game):
    page = path_in(add(office), "/mail/confirm")

    office.club.advance(days=7, seconds=1)

    assert office.club.client.post(page).status_code == 404 and addresses(office) == {office.ada.email: True}


@pytest.mark.parametrize(
    ("method", "path", "body", "code"),
    [
        ("POST", "", {"address": "not an address"}, "bad_address"),
        ("POST", "", {"address": "a@example.org\r\nBcc: b@example.org"}, "bad_address"),
        ("POST", "", {"address": "ADA@example.org"}, "address_already_yours"),
        ("DELETE", "/ada@example.org", None, "main_address"),
        ("PATCH", "/bea@example.org", {"main": True}, "no_such_address"),
    ],
)
def test_a_bad_change_of_address_is_refused_by_name(office, game, method, path, body, code):
    assert office.call(office.ada, method, f"/me/addresses{path}", body).json["code"] == code
