"""Appending moves and reading them back. Every move passes here, so the appends are plain SQL."""

from collections.abc import Sequence
from typing import NamedTuple

from django.db import connection, transaction

from games.attempts.log import ENTRY_BYTES
from games.attempts.models import Attempt


class Append(NamedTuple):
    attempt: int
    after: int
    """The number of moves that must be stored already."""
    entries: bytes
    banked: int
    best: int
    best_ms: int


# A socket that loaded its attempt during another's commit may not know of the best score.
_ADVANCE = """
    WITH sent (id, was, now, banked, new_best, new_best_ms) AS (VALUES {rows})
    UPDATE attempts_attempt
    SET move_count = sent.now, banked = sent.banked,
        best = CASE WHEN new_best > best THEN new_best ELSE best END,
        best_ms = CASE WHEN new_best > best THEN new_best_ms ELSE best_ms END
    FROM sent
    WHERE attempts_attempt.id = sent.id AND move_count = sent.was
        AND state || '' = 'playing' AND paused_at IS NULL
    RETURNING attempts_attempt.id
"""
_INSERT = 'INSERT INTO attempts_logpart (attempt_id, "after", entries) VALUES {rows}'


@transaction.atomic(savepoint=False)
def store_appends(appends: Sequence[Append]) -> list[bool]:
    """Store each append whose attempt is in play and has not moved on; say which were."""
    first_of = {append.attempt: append for append in reversed(appends)}
    counts = ",".join(
        # Whole numbers only, which are quicker written out than bound one by one.
        f"({attempt:d},{after:d},{after + len(entries) // ENTRY_BYTES:d},"
        f"{banked:d},{best:d},{best_ms:d})"
        # By id, as a race locks them: in any other order PostgreSQL can deadlock.
        for attempt, after, entries, banked, best, best_ms in sorted(first_of.values())
    )
    with connection.cursor() as cursor:
        # `state || ''` keeps the planner on the primary key and off the index of open attempts.
        cursor.execute(_ADVANCE.format(rows=counts))
        stored = {attempt: first_of[attempt] for (attempt,) in cursor.fetchall()}
        if stored:
            rows = ",".join(f"({each.attempt:d},{each.after:d},%s)" for each in stored.values())
            cursor.execute(_INSERT.format(rows=rows), [each.entries for each in stored.values()])
    return [stored.get(append.attempt) is append for append in appends]


_READ = """
    SELECT log, entries FROM attempts_attempt LEFT JOIN attempts_logpart ON attempt_id = id
    WHERE id = %s ORDER BY "after"
"""


def read_log(attempt: Attempt) -> bytes:
    if attempt.log:
        return bytes(attempt.log)
    # One statement, as the parts may be folded into the log at any moment.
    with connection.cursor() as cursor:
        cursor.execute(_READ, [attempt.pk])
        return b"".join(part or log for log, part in cursor.fetchall())
