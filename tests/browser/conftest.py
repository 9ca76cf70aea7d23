import threading

import pytest
from werkzeug.serving import make_server

from app.site import create_site
from tests.browser.browsing import Browsers
from tests.kit.servers import program

QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-sync", "--disable-quic"]
LOOPBACK_ONLY = ["--no-proxy-server", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]


@pytest.fixture(scope="package")
def chromium():
    from playwright.sync_api import sync_playwright

    found = program("chromium", "chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=found, args=[*QUIET, *LOOPBACK_ONLY, "--disable-gpu", "--no-first-run"]
        )
        yield browser
        browser.close()


@pytest.fixture
def club(make_club):
    return make_club(demo=True, TURNPOST_WEBHOOK_ALLOW="127.0.0.0/8")


@pytest.fixture
def members(club):
    return [club.member("Ada", timezone="Europe/Paris"), club.member("Bea"), club.member("Cyril")]


@pytest.fixture
def browsers(chromium, club, caplog):
    """The club's site, and browsers to visit it with. Background work waits for `club.settle()`."""
    caplog.set_level("ERROR", "werkzeug")
    server = make_server("127.0.0.1", club.service.settings.port, create_site(club.service), threaded=True)
    threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
    try:
        with Browsers(chromium, club.service.settings.base_url, club) as opened:
            yield opened
    finally:
        server.shutdown()
        server.server_close()
