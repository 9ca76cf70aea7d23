import pytest

pytest.register_assert_rewrite("tests.league.kit", "tests.api.caller")

from tests.league.kit import RunLeague  # noqa: E402


@pytest.fixture
def found(club):
    """`found("Ada Bea Cy", table_size=3)`: Olga's league of the tiny game, which these have joined."""
    return lambda names, **plan: RunLeague(club, names.split(), **plan)
