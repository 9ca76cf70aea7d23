import pytest

from tests.browser import tour
from tests.browser.browsing import PHONE, faults

pytestmark = pytest.mark.services


@pytest.mark.parametrize("part", tour.PARTS)
def test_axe_finds_no_serious_fault_and_nothing_is_wider_than_a_phone(club, members, browsers, part):
    page, found, present = browsers.open(path="/signin", width=PHONE), [], None

    for member, path in part(club, members):
        if member != present:
            browsers.become(page, present := member)
        assert page.goto(path).status == (404 if path == "/nowhere" else 200), path
        assert page.url.endswith(path)
        found += faults(page)

    assert found == []


def test_the_longest_name_keeps_a_game_as_narrow_as_a_phone(club, members, browsers):
    long = club.member("W" * 40)
    game = club.start(long, members[0], name="W" * 80)
    club.play(game, members[0], f"say {'w' * 200}", "resign confirm")

    assert faults(browsers.open(long, f"/games/{game}", PHONE)) == []


def test_a_game_on_a_dark_desk_in_french_has_no_serious_fault(club, members, browsers):
    dominique = club.member("Dominique", language="fr")
    game = club.start(dominique, members[0])
    club.play(game, members[0], "say Bonjour !")

    page = browsers.open(dominique, f"/games/{game}", color_scheme="dark")

    assert (page.locator("html").get_attribute("lang"), faults(page)) == ("fr", [])
