"""Tells a socket that its game was ended elsewhere: by time, by another tab or by someone else."""

from collections.abc import Callable, Collection

from games.attempts.models import Attempt
from games.realtime.database import in_database

Listener = Callable[[], None]


class Endings:
    """It asks the database, so it matters neither how nor in which process a game ended."""

    def __init__(self) -> None:
        self._attempt_of: dict[Listener, int] = {}

    def listen(self, attempt_id: int, listener: Listener) -> None:
        """The listener is called once."""
        self._attempt_of[listener] = attempt_id

    def forget(self, listener: Listener) -> None:
        self._attempt_of.pop(listener, None)

    async def look(self) -> None:
        if self._attempt_of:
            ended = await in_database(_find_ended, set(self._attempt_of.values()))
            for listener in [each for each, pk in self._attempt_of.items() if pk in ended]:
                self.forget(listener)
                listener()


def _find_ended(attempt_ids: Collection[int]) -> set[int]:
    return set(
        Attempt.objects.filter(pk__among=attempt_ids).finished().values_list("pk", flat=True)
    )
