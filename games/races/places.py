"""Who finished where."""

from collections.abc import Iterable

from games.attempts.models import Attempt


def assign_places(attempts: Iterable[Attempt]) -> None:
    """Most cards first, then the earlier time of reaching them; equal results share a place."""
    field = sorted((each for each in attempts if each.took_part), key=_result)
    results = [_result(each) for each in field]
    for attempt, result in zip(field, results, strict=True):
        attempt.place = results.index(result) + 1
    people = [each for each in field if not each.player.bot]
    if len(people) > 1 and people[0].place != people[1].place:
        people[0].beat_everyone = True


def _result(attempt: Attempt) -> tuple[int, int]:
    return -attempt.best, attempt.best_ms
