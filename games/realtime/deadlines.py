"""What time alone changes. Every process does it; row locks make each thing happen once."""

import logging
from collections.abc import Callable

from games.attempts.ending import end_attempt, overdue_attempts
from games.attempts.models import Attempt, State
from games.db import outages
from games.races.changes import advance_overdue_room, rooms_behind_time
from games.races.models import Room

logger = logging.getLogger(__name__)


def fire_deadlines() -> None:
    if outages.recovering():
        return
    for room_id in rooms_behind_time():
        _isolate(advance_overdue_room, room_id)
    for attempt_id in overdue_attempts():
        _isolate(end_attempt, attempt_id, State.TIMED_OUT)


def read_versions(room_ids: list[int]) -> list[tuple[int, int]]:
    return list(Room.objects.filter(pk__among=room_ids).values_list("pk", "version"))


def read_progress(room_of: dict[int, int]) -> list[tuple[int, int, int, int]]:
    """Given the room of each attempt."""
    people = Attempt.objects.filter(pk__among=room_of, move_count__gt=0)
    return [(room_of[row[0]], *row) for row in people.values_list("pk", "move_count", "banked")]


def _isolate(operation: Callable[..., object], target: int, *more: object) -> None:
    """One broken room must not hold up every other deadline."""
    outages.note_step()
    if outages.recovering():  # The database may have hung since the look began.
        return
    try:
        operation(target, *more)
    except outages.OUTAGES:
        raise
    except Exception:
        logger.exception("%s(%s) failed", operation.__name__, target)
