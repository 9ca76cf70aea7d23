import pytest

from tests.browser import tour
from tests.browser.browsing import PHONE, faults

pytestmark = pytest.mark.services


@pytest.mark.parametrize("part", [tour.front, tour.games, tour.settings, tour.leagues])
def test_axe_finds_no_serious_fault_and_nothing_is_wider_than_a_phone(club, members, browsers, part):
    page, found = browsers.open(path="/signin", width=PHONE), []

    for member, path in part(club, members):
        browsers.become(page, member)
        assert page.goto(path).status == (404 if path == "/nowhere" else 200), path
        assert page.url.endswith(path)
        found += faults(page)

    assert found == []


def test_a_game_on_a_dark_desk_in_french_has_no_serious_fault(club, members, browsers):
    dominique = club.member("Dominique", language="fr")
    game = club.start(dominique, members[0])
    club.play(game, members[0], "say Bonjour !")

    page = browsers.open(dominique, f"/games/{game}", color_scheme="dark")

    assert (page.locator("html").get_attribute("lang"), faults(page)) == ("fr", [])
