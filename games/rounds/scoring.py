"""A round's places and points. A round is a race, a challenge or a daily."""

from bisect import bisect_right
from collections.abc import Hashable, Iterable
from itertools import zip_longest
from typing import NamedTuple, Protocol, TypeVar

from django.db.models import Q

RESULT_ORDER = ("-best", "best_ms")
"""Most cards first, then the earlier time."""


class Played(Protocol):
    best: int
    best_ms: int


class Entry(Played, Protocol):
    took_part: bool

    @property
    def earns_a_place(self) -> bool: ...


class Outcome(NamedTuple):
    place: int | None
    points: int


E = TypeVar("E", bound=Entry)


def score_round(entries: Iterable[E]) -> dict[E, Outcome]:
    """Best first. Taking part gives 1 point, and each who was placed lower gives 1 more."""
    field = sorted(entries, key=lambda entry: (not entry.earns_a_place, result_key(entry)))
    places = places_of(result_key(entry) for entry in field if entry.earns_a_place)
    outcomes = {}
    for entry, place in zip_longest(field, places):
        placed_lower = len(places) - bisect_right(places, place) if place else 0
        outcomes[entry] = Outcome(place, 1 + placed_lower if entry.took_part else 0)
    return outcomes


def result_key(result: Played) -> tuple[int, int]:
    return -result.best, result.best_ms


def better_than(result: Played) -> Q:
    return Q(best__gte=result.best) & (Q(best__gt=result.best) | Q(best_ms__lt=result.best_ms))


def places_of(keys: Iterable[Hashable], start: int = 0, first: int = 1) -> list[int]:
    """Best first; equals share a place. For a later page, give its offset and its first place."""
    places: dict[Hashable, int] = {}
    return [places.setdefault(key, n if places else first) for n, key in enumerate(keys, start + 1)]
