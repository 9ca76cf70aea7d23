import pytest

from tests.api.caller import Caller
from tests.kit.receiver import Receiver


@pytest.fixture
def ada(club):
    return Caller(club, club.member("Ada"))


@pytest.fixture
def bea(club):
    return Caller(club, club.member("Bea"))


@pytest.fixture
def cy(club):
    return Caller(club, club.member("Cy"))


@pytest.fixture
def anyone(club):
    return Caller(club)


@pytest.fixture
def game(club, ada, bea, cy):
    """The path of a private game in which it is Ada's turn to hide a number."""
    return f"/games/{club.start(ada.member, bea.member, cy.member)}"


@pytest.fixture
def receiver():
    server = Receiver()
    yield server
    server.close()
