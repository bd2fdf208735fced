"""A pause for deadlines after the database was down.

Timely moves and the news that their players stayed connected have been waiting too, and must be
stored before anyone is timed out.
"""

import time

from django.db import InterfaceError, InternalError, OperationalError

OUTAGES = (InterfaceError, InternalError, OperationalError)
"""What a database raises when it is unreachable, full or read-only."""

_RECOVERY_SECONDS = 5

_recovered_at = 0.0


def note_outage() -> None:
    global _recovered_at
    _recovered_at = time.monotonic() + _RECOVERY_SECONDS


def recovering() -> bool:
    return time.monotonic() < _recovered_at
