from contextlib import ExitStack

import pytest

from tests.support.cluster import Cluster
from tests.support.racers import LiveRace


@pytest.fixture(scope="session")
def _cluster(tmp_path_factory, _shared_site):
    with ExitStack() as stack:
        folder = tmp_path_factory.mktemp("cluster")
        yield Cluster(stack, folder, static=_shared_site.folder / "static")


@pytest.fixture
def cluster(_cluster):
    """Two processes with rate limits on. Whatever befalls them, they must log no traceback."""
    with ExitStack() as stack:
        for process in _cluster.processes:
            stack.enter_context(process.lent_to_a_test())
        yield _cluster


@pytest.fixture
def race(cluster):
    """One racer on each process, both moving."""
    race = LiveRace(cluster.processes)
    race.site.skip(120)  # Or their clears would be too quick to be ranked.
    yield race
    race.abandon()
