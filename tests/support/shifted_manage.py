"""manage.py or a stock server, with a small pool, and a clock that a test moves through a file."""

import mmap
import os
import struct
import sys
import time
from datetime import timedelta
from importlib.metadata import entry_points
from pathlib import Path

from games import clock
from games.db import outages
from games.deals import levels
from games.runtime import worker
from solitaire_site import cli
from solitaire_site.server import deal_worker

with (Path(os.environ["SOLITAIRE_DATA_DIR"]) / "clock-shift").open("rb") as file:
    _shift = mmap.mmap(file.fileno(), 8, access=mmap.ACCESS_READ)
clock.seconds = lambda: time.time() + struct.unpack("d", _shift)[0]
if "SKIPS_ARE_OUTAGES" not in os.environ:
    outages.SHORTEST_OUTAGE = timedelta(days=10_000)

# The deal worker runs this too. Grading would cost each test's site many seconds.
levels.URGENT = (
    levels.Level(levels.UNGRADED, 1),
    levels.Level(levels.FOR_BOTS, 1),
    levels.Level(levels.UNGRADED, 3, demand=1),
)
levels.RESERVE = levels.GRADED = ()


def main():
    deal_worker.ARGUMENTS = ["-m", sys.modules["__main__"].__spec__.name, "worker"]
    if sys.argv[1] == "worker":
        worker.work()
    elif sys.argv[1] in ("daphne", "uvicorn"):
        del sys.argv[0]
        [command] = entry_points(group="console_scripts", name=sys.argv[0])
        command.load()()
    else:
        cli.main()


if __name__ == "__main__":
    main()
