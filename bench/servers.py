"""The servers under test, each on fresh storage that really syncs to disk."""

import json
import os
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, get_args

import psutil

from games.engine.moves import pack_moves
from games.engine.variants import VARIANTS
from games.solver.bots import Strength
from games.solver.proving import ProvenDeal, prove_random_deal
from tests.support.programs import free_port, wait_until
from tests.support.services import Postgres, Redis
from tests.support.site import ROOT, UVICORN_OPTIONS, Site

DATABASES = ("sqlite", "postgresql")
SLUGS = ("box-kite", "deuces-and-queens")
_NO_RULES_VERSION = "0004_remove_rules_version"
_DIFFERENT_DEALS = 12


@dataclass(eq=False)
class Server:
    url: str
    process: psutil.Process
    site: Any = None

    def cpu_seconds(self) -> float:
        times = self.process.cpu_times()
        return float(times.user + times.system)

    def follow_restart(self) -> None:
        self.process = psutil.Process(self.site.process.pid)

    def memory(self) -> int:
        return int(self.process.memory_info().rss)


@contextmanager
def storage(database: str) -> Iterator[dict[str, str]]:
    """The environment for a server with a new, empty database."""
    with ExitStack() as stack:
        env = {"SOLITAIRE_DATA_DIR": stack.enter_context(tempfile.TemporaryDirectory())}
        if database == "postgresql":
            env["DATABASE_URL"] = stack.enter_context(Postgres(durable=True)).new_database()
            env["REDIS_URL"] = stack.enter_context(Redis()).url
        yield env | {"SOLITAIRE_RATE_LIMITS": "off"}


@contextmanager
def our_server(
    env: dict[str, str], command: str = "serve", checkout: Path = ROOT
) -> Iterator[Server]:
    site = Site(Path(env["SOLITAIRE_DATA_DIR"]), env, module="manage", server=command)
    site.command = [sys.executable, str(checkout / "manage.py") if command == "serve" else "-m"]
    site.start()
    try:
        yield Server(site.url, psutil.Process(site.process.pid), site)
    finally:
        site.stop()
        if "Traceback" in site.log:
            print(site.log[-4000:], file=sys.stderr)


@contextmanager
def textbook_server(env: dict[str, str], command: str) -> Iterator[Server]:
    env = {**os.environ, **env, "DJANGO_SETTINGS_MODULE": "bench.textbook.settings"}
    python, port = [sys.executable, "-m"], free_port()
    subprocess.run([*python, "django", "migrate", "--run-syncdb", "-v0"], env=env, check=True)
    options = ["-v0"] if command == "daphne" else [*UVICORN_OPTIONS, "--log-level", "error"]
    serve = [*python, command, *options, "--port", str(port), "bench.textbook.asgi:application"]
    process = subprocess.Popen(serve, env=env, cwd=ROOT)
    try:
        wait_until(lambda: _listens(port), "the textbook server")
        yield Server(f"http://127.0.0.1:{port}", psutil.Process(process.pid))
    finally:
        process.kill()
        process.wait()


@cache
def proven_deals(slug: str) -> list[ProvenDeal]:
    """New for each run, so nothing is tuned to them."""
    return [prove_random_deal(VARIANTS[slug]) for _ in range(_DIFFERENT_DEALS)]


def stock_pool(server: Server, races: int) -> None:
    """Fill every shelf with copies of a few deals, so that the deal worker stays idle."""
    columns, row = "slug, seed, cards, line, difficulty, bot_games, pooled", "%s, " * 6 + "true"
    # `door` may be measuring a version from before this migration.
    if not server.site.sql("SELECT 1 FROM django_migrations WHERE name = %s", _NO_RULES_VERSION):
        columns, row = f"{columns}, rules_version", f"{row}, 1"
    for slug in (slug for slug, variant in VARIANTS.items() if variant.game.featured):
        shelves = ["easy"] * (12 + races * (slug in SLUGS)) + ["medium", "hard"] * 12 + [""] * 70
        deals = proven_deals(slug)
        values: list[object] = []
        for number, band in enumerate(shelves):
            deal = deals[number % len(deals)]
            line = pack_moves(deal.line)
            bot_games = json.dumps(dict.fromkeys(get_args(Strength), line.hex()))
            values += [slug, deal.seed, b"".join(deal.opening), line, band, bot_games]
        rows = ",".join([f"({row})"] * len(shelves))
        server.site.sql(f"INSERT INTO deals_deal ({columns}) VALUES {rows}", *values)


def _listens(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0
