"""A real `serve` process with its own data, and the means to look behind it."""

import json
import os
import signal
import sqlite3
import struct
import subprocess
import sys
import time
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import psycopg

from games.engine.moves import format_move, unpack_moves
from games.engine.variants import VARIANTS
from tests.support.clients import SECONDS_A_MOVE, Guest
from tests.support.programs import free_port, wait_until

ROOT = Path(__file__).parents[2]

_DIALS = struct.Struct("dq")
"""The clock's shift and the test's number, in a file that shifted_manage.py reads."""
_APPLICATION = "solitaire_site.asgi:application"
UVICORN_OPTIONS = ["--ws", "websockets-sansio", "--ws-per-message-deflate", "false"]
UVICORN_OPTIONS += ["--ws-max-size", "4096", "--no-proxy-headers", "--no-access-log"]
SERVERS = {
    "serve": ["serve"],
    "daphne": ["daphne", _APPLICATION],
    "uvicorn": ["uvicorn", _APPLICATION, *UVICORN_OPTIONS],
}


class Site:
    """On PostgreSQL, two of these with one `env` are two processes of one site."""

    def __init__(
        self,
        folder,
        env=None,
        host="127.0.0.1",
        module="tests.support.shifted_manage",
        server="serve",
    ):
        self.folder, self.host, self.port = Path(folder), host, free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.command = [sys.executable, "-m", module]
        self.serve = list(SERVERS[server])
        self.env = {**os.environ, "SOLITAIRE_DATA_DIR": str(folder), **(env or {})}
        self.env["DJANGO_SETTINGS_MODULE"] = "solitaire_site.settings"
        self.env.pop("DJANGO_ALLOW_ASYNC_UNSAFE", None)  # Set for the browser tests' own process.
        self.folder.mkdir(parents=True, exist_ok=True)
        self._dials = self.folder / "dials"
        if not self._dials.exists():
            self._dials.write_bytes(_DIALS.pack(0, 0))
        self._log_file = self.folder / f"server-{self.port}.log"
        self.process = None

    def launch(self):
        serve = [*self.command, *self.serve, "--host", self.host, "--port", str(self.port)]
        if self.serve[0] == "daphne":
            serve[-4] = "--bind"
        with self._log_file.open("ab") as log:
            self.process = subprocess.Popen(serve, cwd=ROOT, env=self.env, stdout=log, stderr=log)
        return self

    def wait_until_serving(self):
        def healthy():
            assert self.process.poll() is None, self.log
            try:
                return httpx.get(f"{self.url}/healthz", verify=False).status_code == 200
            except httpx.TransportError:
                return False

        wait_until(healthy, "the server", seconds=120)
        return self

    def start(self):
        return self.launch().wait_until_serving()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        self.process.wait(30)

    @property
    def log(self):
        return self._log_file.read_text()

    def manage(self, *arguments, check=True):
        command = [*self.command, *map(str, arguments)]
        done = subprocess.run(command, cwd=ROOT, env=self.env, capture_output=True, text=True)
        assert not (check and done.returncode), done.stderr
        return done

    def now(self):
        return time.time() + _DIALS.unpack(self._dials.read_bytes())[0]

    def skip(self, seconds):
        """Move the site's clock on. Skipping a race's 3-second countdown keeps tests quick."""
        self._turn_dials(seconds, 0)

    def allow_time_for(self, moves):
        """Before a browser plays them, as it can be too fast for the pace check."""
        self.skip(len(moves) * SECONDS_A_MOVE)

    @contextmanager
    def lent_to_a_test(self):
        """The test starts with its address's limits unused, and must cause no traceback."""
        self._turn_dials(0, 1)
        logged_before = len(self.log)
        yield self
        assert "Traceback" not in self.log[logged_before:], self.log[logged_before:]

    def _turn_dials(self, seconds, tests):
        shift, test = _DIALS.unpack(self._dials.read_bytes())
        with self._dials.open("r+b") as file:
            file.write(_DIALS.pack(shift + seconds, test + tests))

    def sql(self, query, *values):
        """Run a query, with %s for each value, on the site's database."""
        if url := self.env.get("DATABASE_URL"):
            connection = psycopg.connect(url, autocommit=True)
        else:
            path, query = self.folder / "solitaire.sqlite3", query.replace("%s", "?")
            connection = sqlite3.connect(path, timeout=30, isolation_level=None)
        with closing(connection):
            cursor = connection.execute(query, values)
            return cursor.fetchall() if cursor.description else []

    def solution(self, attempt):
        """The winning line of an attempt's deal, as written moves."""
        query = """SELECT d.slug, line FROM deals_deal d
            JOIN attempts_attempt a ON a.deal_id = d.id WHERE a.id = %s"""
        [(slug, line)] = self.sql(query, attempt)
        return [format_move(VARIANTS[slug], move) for move in unpack_moves(bytes(line))]

    def latest_attempt(self, player):
        return self.sql("SELECT max(id) FROM attempts_attempt WHERE player_id = %s", player)[0][0]

    def record(self, attempt):
        return json.loads(self.manage("record", attempt).stdout)

    def guest(self, name="Ann"):
        return Guest(self.url, name, site=self)
