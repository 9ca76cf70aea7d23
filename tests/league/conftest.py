import pytest

from tests.league.kit import RunLeague


@pytest.fixture
def found(club):
    """`found("Ada Bea Cy", table_size=3)`: Olga's league of the tiny game, which these have joined."""
    return lambda names, **plan: RunLeague(club, names.split(), **plan)
