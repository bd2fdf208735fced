"""manage.py or a stock server, with pinned deals, and a clock that a test moves through a file."""

import mmap
import os
import struct
import sys
import time
from datetime import timedelta
from importlib.metadata import entry_points
from pathlib import Path

from games import clock, throttles
from games.db import outages
from games.deals import levels
from games.runtime import worker
from games.solver import bots, proving
from solitaire_site import cli
from solitaire_site.server import deal_worker
from tests.support.deals import bot_moves, pooled_deal

with (Path(os.environ["SOLITAIRE_DATA_DIR"]) / "dials").open("rb") as file:
    _dials = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
clock.seconds = lambda: time.time() + struct.unpack("dq", _dials)[0]

# Each test has an address of its own, so that none uses up a later one's limits.
_network_of = throttles.network_of
throttles.network_of = lambda address: f"{_network_of(address)}/{struct.unpack('dq', _dials)[1]}"

if "SKIPS_ARE_OUTAGES" not in os.environ:
    outages.SHORTEST_OUTAGE = timedelta(days=10_000)

# The deal worker runs this too. Grading would cost each test's site many seconds.
levels.URGENT = (levels.Level(levels.UNGRADED, 3), levels.Level(levels.FOR_BOTS, 2))
levels.RESERVE = levels.GRADED = ()


def main():
    deal_worker.ARGUMENTS = ["-m", sys.modules["__main__"].__spec__.name, "worker"]
    if sys.argv[1] == "worker":
        proving.prove_random_deal = pooled_deal
        bots.play_as_bot = lambda variant, _, strength: bot_moves(variant, strength)
        worker.work()
    elif sys.argv[1] in ("daphne", "uvicorn"):
        del sys.argv[0]
        [command] = entry_points(group="console_scripts", name=sys.argv[0])
        command.load()()
    else:
        cli.main()


if __name__ == "__main__":
    main()
