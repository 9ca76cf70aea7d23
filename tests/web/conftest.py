import pytest

from tests.web.visiting import Visitor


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
