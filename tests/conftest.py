import os
import shlex
import shutil
import signal
import sys
from datetime import UTC, datetime
from pathlib import Path

import pytest
from django.conf import settings
from django.core.cache import cache
from hypothesis import settings as hypothesis_settings

from games import clock as server_clock
from games import throttles
from solitaire_site.translations import compile_if_changed
from tests.support.services import Postgres, Redis
from tests.support.site import Site

_STARTS_A_PROGRAM = {"_site_maker", "postgres", "browser"}
_SLOW_FOLDERS = {"browser", "cluster", "commands"}

hypothesis_settings.register_profile(
    "same each time", derandomize=True, database=None, deadline=None, print_blob=True
)
hypothesis_settings.load_profile("same each time")


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help="no server, browser or long sweep")
    parser.addoption("--minutes", type=float, default=0, help="for the state machine's long run")
    parser.addoption("--first-seed", type=int, default=0, help="where the state machine begins")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--minutes"):
        for item in items:
            item.add_marker(pytest.mark.timeout(0))
    if config.getoption("--quick"):
        items[:] = [
            item
            for item in items
            if item.path.parent.name not in _SLOW_FOLDERS
            and not item.get_closest_marker("slow")
            and _STARTS_A_PROGRAM.isdisjoint(item.fixturenames)
        ]


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome, report.longrepr = "failed", f"Nothing is skipped in CI: {report.longrepr}"
    if report.failed:
        report.sections.append(("To run it again", _command_for(item)))
    return report


def _command_for(item):
    words = [f"SOLITAIRE_TEST_DATABASE={'postgresql' if settings.ON_POSTGRESQL else 'sqlite'}"]
    if hash_seed := os.environ.get("PYTHONHASHSEED"):
        words.append(f"PYTHONHASHSEED={hash_seed}")
    words += [str(Path(sys.executable).with_name("pytest")), item.nodeid]
    for option in ("--first-seed", "--minutes"):
        if value := item.config.getoption(option):
            words.append(f"{option}={value}")
    return shlex.join(words)


@pytest.fixture(autouse=True, scope="session")
def _compiled_translations():
    compile_if_changed()


@pytest.fixture(autouse=True)
def _forget_earlier_tests():
    throttles._limiter().storage.reset()
    cache.clear()


class StoppedClock:
    seconds = datetime(2027, 3, 10, 12, tzinfo=UTC).timestamp()

    def skip(self, seconds):
        self.seconds += seconds

    def set(self, moment):
        self.seconds = moment.timestamp()


@pytest.fixture
def clock(monkeypatch):
    """Stops this process's clock, for the test to move. A `site` has a clock of its own."""
    stopped = StoppedClock()
    monkeypatch.setattr(server_clock, "seconds", lambda: stopped.seconds)
    return stopped


@pytest.fixture(scope="session")
def postgres():
    with Postgres() as service:
        yield service


@pytest.fixture(scope="session")
def django_db_modify_db_settings(request):
    if settings.ON_POSTGRESQL:
        settings.DATABASES["default"]["PORT"] = request.getfixturevalue("postgres").port


@pytest.fixture(scope="session")
def _site_maker(request, tmp_path_factory):
    """Later sites start from a copy of the first one's static files, which saves seconds."""
    collected = []

    def make(stack, env=None, **options):
        env = dict(env or {})
        if settings.ON_POSTGRESQL and "DATABASE_URL" not in env:
            redis = Redis().start()
            stack.addfinalizer(redis.stop)
            database = request.getfixturevalue("postgres").new_database()
            env |= {"DATABASE_URL": database, "REDIS_URL": redis.url}
        own_folder = options.pop("folder", None)
        folder = own_folder or tmp_path_factory.mktemp("site")
        for made in ("static", "translations"):
            if collected and not (folder / made).exists():
                shutil.copytree(collected[0] / made, folder / made)
        site = Site(folder, env, **options)
        if not own_folder:  # So that no test meets a midnight or a month's end by chance.
            site.skip(StoppedClock.seconds - site.now())
        site.launch()
        stack.addfinalizer(lambda: site.stop(signal.SIGKILL))
        site.wait_until_serving()
        collected.append(folder)
        return site

    return make


@pytest.fixture(scope="session")
def _shared_site(request, _site_maker):
    return _site_maker(request)


@pytest.fixture
def site(_shared_site):
    """A running site with the default limits and pace check, shared by all tests."""
    with _shared_site.lent_to_a_test() as site:
        yield site


@pytest.fixture(scope="session")
def _unlimited_site(request, _site_maker):
    return _site_maker(request, env={"SOLITAIRE_RATE_LIMITS": "off"})


@pytest.fixture
def unlimited_site(_unlimited_site):
    """For a test that must send more than the limits allow."""
    with _unlimited_site.lent_to_a_test() as site:
        yield site


@pytest.fixture
def start_site(request, _site_maker):
    """Starts a site of the test's own: `start_site(env={"SKIPS_ARE_OUTAGES": "1"})`."""
    return lambda **options: _site_maker(request, **options)
