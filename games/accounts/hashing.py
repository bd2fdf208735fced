"""Hashing a password costs a third of a second of CPU, so sign-ins take turns at it."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from threading import BoundedSemaphore

from django.db import connection

_cores = BoundedSemaphore(max(1, (os.cpu_count() or 1) // 2))


@contextmanager
def turn_to_hash() -> Iterator[None]:
    if not connection.in_atomic_block:
        connection.close()  # Not held while waiting, as PostgreSQL allows only so many.
    with _cores:
        yield
