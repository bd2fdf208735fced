"""The application under the `daphne` and `uvicorn` commands, and on other systems."""

import subprocess
import sys

import pytest

from tests.support.cluster import stopped
from tests.support.programs import wait_until
from tests.support.racers import LiveRace
from tests.support.site import ROOT, Site


@pytest.mark.parametrize("any_server", ["daphne", "uvicorn"], indirect=True)
def test_a_race_gets_its_deal_and_its_deadlines_and_outlives_a_restart(any_server):
    race = LiveRace([any_server])
    race.site.skip(120)  # Or their clears would be too quick to be ranked.
    with stopped(any_server):
        any_server.sql("INSERT INTO django_session VALUES ('expired', '', '2001-01-01 00:00:00')")
    race.plays_on()
    race.finish()
    expired = "SELECT 1 FROM django_session WHERE session_key = 'expired'"
    wait_until(lambda: not any_server.sql(expired), "the clean-up that follows a start")


@pytest.mark.parametrize("command", ["serve", "uvicorn"])
def test_a_second_server_on_one_sqlite_folder_is_refused(server, command):
    second = Site(server.folder, server=command).launch()
    assert second.process.wait(120) != 0
    assert "SQLite serves one process" in second.log
    assert "Traceback" not in second.log


WITHOUT_POSIX = """
import builtins, sys

def guarded(name, scope=None, *rest, load=builtins.__import__, **options):
    ours = (scope or {}).get("__name__", "").split(".")[0] in ("games", "solitaire_site")
    if ours and name.split(".")[0] in BARRED:
        raise ImportError(f"{scope['__name__']} imports {name}")
    return load(name, scope, *rest, **options)

BARRED = {"fcntl", "resource", "uvloop", "pwd", "grp", "termios", "posix", "unittest"}
builtins.__import__ = guarded

import importlib, os, pkgutil
import solitaire_site.asgi, games
from twisted.internet import asyncioreactor
asyncioreactor.install()
import daphne.server

# The libraries have chosen their ways by now. Only our own code is told that this is Windows.
sys.platform = "win32"
del os.nice
from solitaire_site.server import application, launcher
from games.runtime import subprocesses
application._tune_process()
subprocesses.follow_parent()
sys.platform = "linux"
for package in (games, solitaire_site):
    for module in pkgutil.walk_packages(package.__path__, f"{package.__name__}."):
        importlib.import_module(module.name)
"""


def test_no_shipped_module_needs_posix_or_a_mock():
    done = subprocess.run(
        [sys.executable, "-c", WITHOUT_POSIX], cwd=ROOT, capture_output=True, text=True
    )
    assert done.returncode == 0, done.stderr
