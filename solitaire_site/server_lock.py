"""Whether a server is using the site's data."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import cache

from django.conf import settings
from django.db import connection
from filelock import BaseFileLock, FileLock, Timeout

from games.errors import OperatorError

_SERVER = "solitaire-race serve"
_HANDOVER_SECONDS = 2


def mark_as_served() -> None:
    """Either mark vanishes with the process, however it dies."""
    if connection.vendor == "postgresql":
        os.environ["PGAPPNAME"] = _SERVER
        return
    try:
        _lock().acquire(timeout=_HANDOVER_SECONDS)
    except Timeout:
        raise OperatorError(
            f"Another server, or a restore, is using {settings.DATA_DIR}. SQLite serves one "
            "process: stop that one, or set SOLITAIRE_DATA_DIR to another folder."
        ) from None


@contextmanager
def alone() -> Iterator[None]:
    running = OperatorError("A server is using this site's data. Stop it first.")
    try:
        held = _lock().acquire(timeout=0) if connection.vendor == "sqlite" else nullcontext()
    except Timeout:
        raise running from None
    with held:
        if postgresql_is_served():
            raise running
        yield


def postgresql_is_served() -> bool:
    """By a process other than this one."""
    if connection.vendor != "postgresql":
        return False
    with connection.cursor() as cursor:
        cursor.execute(
            """SELECT 1 FROM pg_stat_activity
            WHERE datname = current_database() AND application_name = %s
                AND pid <> pg_backend_pid()""",
            [_SERVER],
        )
        return cursor.fetchone() is not None


@cache
def _lock() -> BaseFileLock:
    return FileLock(settings.DATA_DIR / "serving.lock", thread_local=False)
