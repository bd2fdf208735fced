"""Keeping games/runtime/worker.py running."""

import asyncio
import logging
import os
import sys
from subprocess import PIPE, Popen

from games.runtime.metrics import WORKER_RESTARTS

logger = logging.getLogger(__name__)

# Not by multiprocessing, which would keep a third process, of 12 MB, to track its resources.
ARGUMENTS = ["-m", "games.runtime.worker"]


async def run_deal_worker() -> None:
    """Returns if it dies."""
    # It imports from where we do, and not from whatever folder we were started in.
    env = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    worker = Popen([sys.executable, "-P", *ARGUMENTS], stdin=PIPE, env=env)
    logger.info("The deal worker is process %s", worker.pid)
    while worker.poll() is None:
        await asyncio.sleep(1)
    logger.error("The deal worker exited with %s; restarting it", worker.returncode)
    WORKER_RESTARTS.inc()
