import shutil

import pytest

from tests.web.browsing import Browsers
from tests.web.visiting import Visitor

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]


@pytest.fixture
def ada(club):
    return club.member("Ada", timezone="Europe/Paris")


@pytest.fixture
def bea(club):
    return club.member("Bea")


@pytest.fixture
def as_ada(club, ada):
    return Visitor(club, ada)


@pytest.fixture
def as_bea(club, bea):
    return Visitor(club, bea)


@pytest.fixture(scope="module")
def chromium():
    from playwright.sync_api import sync_playwright

    program = shutil.which("chromium") or shutil.which("chromium-browser")
    assert program, "These tests need Chromium on PATH: install the package `chromium`."
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=program, args=[*QUIET, "--disable-gpu", "--no-first-run"])
        yield browser
        browser.close()


@pytest.fixture
def browsers(chromium, make_club):
    """A running demo service, and browsers to visit it with. A script error or a policy violation fails the test."""
    club = make_club(demo=True)
    with club.running() as address:
        opened = Browsers(chromium, club, address)
        yield opened
        opened.close()
    assert opened.errors == []
