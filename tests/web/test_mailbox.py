import pytest

from tests.kit.post import Post
from tests.web.visiting import Page, Visitor


@pytest.fixture
def club(make_club):
    return make_club(demo=True)


@pytest.fixture
def mail(club, ada, bea):
    club.start(ada, bea, name="Friday")
    club.settle()
    return Post(club).last(ada)


def test_a_reply_goes_through_the_inbox_and_leads_to_its_answer(club, mail):
    visitor = Visitor(club)
    assert f"/mailbox/{mail.key}" in visitor.open("/mailbox").html

    waiting = visitor.press(visitor.open(f"/mailbox/{mail.key}"), "Send the reply", reply="Thanks!\r\nhide 2 even\r\n")
    assert "Your reply is in the post" in waiting.text
    club.settle()

    assert "You hide 2" in visitor.open(waiting.response.headers["Refresh"].partition("url=")[2]).text


def test_a_mail_is_framed_with_its_pictures_and_its_commands_fill_in_the_reply(club, mail):
    body = Page(club.client.get(f"/mailbox/{mail.key}/body"))

    assert "sandbox" in body.response.headers["Content-Security-Policy"]
    assert [given["src"][:15] for tag, given in body.tags if tag == "img"] == ["data:image/png;"]
    assert "mailto:" not in body.html
    assert any(given["href"].startswith(f"/mailbox/{mail.key}?reply=hide") for tag, given in body.tags if tag == "a")


def test_an_empty_reply_is_not_sent(club, mail):
    visitor = Visitor(club)

    page = visitor.press(visitor.open(f"/mailbox/{mail.key}"), "Send the reply", reply=" \n")

    assert (page.status, "Write a command" in page.text) == (422, True)
