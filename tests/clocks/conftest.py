from typing import NamedTuple

import pytest

from tests.kit.club import Member
from tests.kit.post import Post


class Trio(NamedTuple):
    ada: Member
    bea: Member
    cal: Member


@pytest.fixture
def trio(club):
    return Trio(*(club.member(name) for name in ("Ada", "Bea", "Cal")))


@pytest.fixture
def post(club):
    return Post(club)
