"""Where the marks of a profile's charts go. Each place is a percentage, from the top left."""

from dataclasses import dataclass
from itertools import pairwise
from math import ceil
from statistics import median

from games.attempts.models import State
from games.engine.variant import Variant
from games.reports.profiles import RatingPoint
from games.reports.progress import Progress, RecentGame

_FEWEST_COLUMNS = 10
_BAR_SHARE = 0.7
_RATING_STEP = 50
_TIME_STEP_MS = 60_000
_LONGEST_TIME = 3
"""Times the median. A game that was left open overnight would flatten all the others."""


@dataclass(frozen=True)
class Mark:
    x: float
    y: float
    game: RecentGame | None = None
    is_best: bool = False

    @property
    def height(self) -> float:
        return 100 - self.y


@dataclass(frozen=True)
class Chart:
    marks: list[Mark]
    line: list[tuple[Mark, Mark]]
    levels: tuple[int, int, int]
    """The values at the top, the middle and the bottom."""
    bar_width: float = 0
    cut: bool = False
    """Some values lie above the top, and are drawn there."""

    @property
    def bar_reach(self) -> float:
        """To each side of its mark."""
        return self.bar_width / 2


def cards_chart(progress: Progress, variant: Variant) -> Chart | None:
    top = variant.cards
    marks = _marks(progress, {game.attempt: game.best / top for game in progress.recent})
    width = _BAR_SHARE * _column_width(progress)
    return Chart(marks, [], (top, top // 2, 0), bar_width=width) if marks else None


def times_chart(progress: Progress) -> Chart | None:
    """The line joins only the times that can be compared."""
    times = {game.attempt: game.time_ms for game in progress.recent if game.state == State.CLEARED}
    if not times:
        return None
    longest = max(times.values())
    top = _TIME_STEP_MS * ceil(
        max(1, min(longest, _LONGEST_TIME * median(times.values()))) / _TIME_STEP_MS
    )
    marks = _marks(progress, {attempt: min(ms / top, 1) for attempt, ms in times.items()})
    unaided = [
        mark for mark in marks if mark.game and not (mark.game.helped or mark.game.head_start)
    ]
    return Chart(marks, list(pairwise(unaided)), (top, top // 2, 0), cut=longest > top)


def ratings_chart(points: list[RatingPoint]) -> Chart | None:
    if len(points) < 2:
        return None
    ratings = [point.rating for point in points]
    low = min(ratings) // _RATING_STEP * _RATING_STEP
    high = (max(ratings) // _RATING_STEP + 1) * _RATING_STEP
    marks = [
        Mark(100 * n / (len(ratings) - 1), 100 * (high - rating) / (high - low))
        for n, rating in enumerate(ratings)
    ]
    return Chart([], list(pairwise(marks)), (high, (high + low) // 2, low))


def _column_width(progress: Progress) -> float:
    return 100 / max(len(progress.recent), _FEWEST_COLUMNS)


def _marks(progress: Progress, heights: dict[int, float]) -> list[Mark]:
    """A game has the same column in every chart. Heights are from 0 to 1, by attempt."""
    best = progress.personal_best.attempt if progress.personal_best else None
    return [
        Mark(
            x=(column + 0.5) * _column_width(progress),
            y=100 * (1 - heights[game.attempt]),
            game=game,
            is_best=game.attempt == best,
        )
        for column, game in enumerate(progress.recent)
        if game.attempt in heights
    ]
