"""manage.py with a small pool, and a clock that a test can move through a file."""

import mmap
import os
import struct
import time
from pathlib import Path

from games import clock
from games.deals import levels
from solitaire_site.cli import main

with (Path(os.environ["SOLITAIRE_DATA_DIR"]) / "clock-shift").open("rb") as file:
    _shift = mmap.mmap(file.fileno(), 8, access=mmap.ACCESS_READ)
clock.seconds = lambda: time.time() + struct.unpack("d", _shift)[0]

# The deal worker imports this too. Filling a whole pool would cost each test's site a minute.
levels.URGENT = ((levels.UNGRADED, 1), (levels.FOR_BOTS, 1), (levels.UNGRADED, 3))
levels.RESERVE = levels.GRADED = ()

if __name__ == "__main__":
    main()
