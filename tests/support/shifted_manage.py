"""manage.py with a clock that a test can move, through a file in the data directory."""

import mmap
import os
import struct
import time
from pathlib import Path

from games import clock
from solitaire_site.cli import main

with (Path(os.environ["SOLITAIRE_DATA_DIR"]) / "clock-shift").open("rb") as file:
    _shift = mmap.mmap(file.fileno(), 8, access=mmap.ACCESS_READ)
clock.seconds = lambda: time.time() + struct.unpack("d", _shift)[0]

if __name__ == "__main__":
    main()
