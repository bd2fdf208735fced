import shutil
import signal

import pytest

from tests.support.programs import free_port
from tests.support.racers import LiveRace
from tests.support.site import Site


@pytest.fixture(scope="session")
def _lone_server(tmp_path_factory, _shared_site):
    server = Site(tmp_path_factory.mktemp("lone"), {"SOLITAIRE_RATE_LIMITS": "off"})
    shutil.copytree(_shared_site.folder / "static", server.folder / "static")
    server.metrics_port = free_port()
    server.serve += ["--metrics-port", str(server.metrics_port)]
    try:
        yield server.start()
    finally:
        server.stop(signal.SIGKILL)


@pytest.fixture
def server(_lone_server):
    """One process on SQLite, with metrics, which tests may stop but must start again."""
    logged_before = len(_lone_server.log)
    yield _lone_server
    assert "Traceback" not in _lone_server.log[logged_before:], _lone_server.log[logged_before:]


@pytest.fixture
def race(server):
    race = LiveRace([server])
    yield race
    race.abandon()
