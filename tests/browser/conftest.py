import pytest

from tests.browser.browsing import Browsers, launched, serving


@pytest.fixture(scope="package")
def chromium():
    with launched() as browser:
        yield browser


@pytest.fixture
def club(make_club):
    return make_club(demo=True, TURNPOST_WEBHOOK_ALLOW="127.0.0.0/8")


@pytest.fixture
def members(club):
    return [club.member("Ada", timezone="Europe/Paris"), club.member("Bea"), club.member("Cyril")]


@pytest.fixture
def browsers(chromium, club):
    with serving(club) as address, Browsers(chromium, address, club) as opened:
        yield opened
