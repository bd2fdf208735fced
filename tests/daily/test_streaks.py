from datetime import UTC, date, datetime, timedelta

import pytest

from games.daily.starting import start_daily
from games.daily.streaks import DailyHistory
from tests.support.games import stock_pool
from tests.support.results import BOX_KITE, guests

NOW = datetime(2027, 3, 3, 11, tzinfo=UTC)
"""2 March is in its last hour in the far west, and 4 March has begun in the far east."""
TODAY = date(2027, 3, 2)


@pytest.mark.parametrize(
    ("days_ago", "current", "best"),
    [
        ([], 0, 0),
        ([0], 1, 1),
        ([1, 2, 3], 3, 3),
        ([2, 3], 0, 2),
        ([-1, 0], 2, 2),
        ([-2, 0, 1, 2], 3, 3),
        ([-1, 1, 2], 2, 2),
        ([-1, 2, 3], 1, 2),
        ([0, 1, 3, 4, 5], 2, 3),
    ],
)
def test_a_streak_lasts_until_its_next_date_cannot_be_started(db, clock, days_ago, current, best):
    [ann] = guests("Ann")
    stock_pool(count=len(days_ago))
    for ago in days_ago:
        clock.set(NOW - timedelta(days=max(ago, 0)))
        start_daily(ann, BOX_KITE, TODAY - timedelta(days=ago))
    clock.set(NOW)
    streak = DailyHistory(ann).streak(BOX_KITE)
    assert (streak.current, streak.best) == (current, best)
