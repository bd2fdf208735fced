"""The server's clock. Everything reads the time here, so that tests can move it."""

import time
from datetime import UTC, datetime


def seconds() -> float:
    return time.time()


def now() -> datetime:
    return datetime.fromtimestamp(seconds(), UTC)


def epoch_ms(moment: datetime) -> int:
    return round(moment.timestamp() * 1000)
