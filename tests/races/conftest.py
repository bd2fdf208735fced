import pytest

from games.players.operations import create_guest


@pytest.fixture
def people(db, clock):
    return [create_guest(name) for name in ("Ann", "Bob", "Cy", "Di")]
