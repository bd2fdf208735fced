import shutil
import signal
from functools import cache

import pytest

from tests.support.programs import free_port
from tests.support.racers import LiveRace
from tests.support.site import SERVERS, Site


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
    with _lone_server.lent_to_a_test() as server:
        yield server


@pytest.fixture
def race(server):
    race = LiveRace([server])
    yield race
    race.abandon()


@pytest.fixture(scope="session")
def _stock_servers(request, _site_maker):
    return cache(lambda name: _site_maker(request, server=name))


@pytest.fixture(params=SERVERS)
def any_server(request, _stock_servers):
    """A site under each server in turn. A test that stops a stock one must start it again."""
    if request.param == "serve":
        yield request.getfixturevalue("site")
        return
    with _stock_servers(request.param).lent_to_a_test() as site:
        yield site
