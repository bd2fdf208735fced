"""The order of results, and their places and points: most cards first, then the earlier time."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable, Sequence
from typing import Protocol

from django.db.models import Q

RESULT_ORDER = ("-best", "best_ms")


class Result(Protocol):
    @property
    def best(self) -> int: ...
    @property
    def best_ms(self) -> int: ...


def result_key(result: Result) -> tuple[int, int]:
    return -result.best, result.best_ms


def better_than(result: Result) -> Q:
    return Q(best__gte=result.best) & (Q(best__gt=result.best) | Q(best_ms__lt=result.best_ms))


def places_of(keys: Iterable[Hashable], start: int = 0, first: int = 1) -> list[int]:
    """Best first; equals share a place. For a later page, give its offset and its first place."""
    places: dict[Hashable, int] = {}
    return [places.setdefault(key, n if places else first) for n, key in enumerate(keys, start + 1)]


def points_for(places: Sequence[int | None]) -> list[int]:
    """Given the place of each who took part: 1, and 1 more for each who was placed lower."""
    placed = sorted(place for place in places if place is not None)
    return [1 + (len(placed) - bisect_right(placed, place) if place else 0) for place in places]
