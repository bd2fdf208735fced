from datetime import UTC, date, datetime, timedelta

import pytest

from games.daily.starting import start_daily
from games.daily.streaks import DailyHistory
from games.engine.variants import VARIANTS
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
    streak = DailyHistory(ann).streak()
    assert (streak.current, streak.best) == (current, best)


def test_the_daily_of_any_game_keeps_the_one_streak(db, clock):
    [ann] = guests("Ann")
    for ago, slug in ((2, "box-kite"), (1, "freecell"), (1, "klondike"), (0, "box-kite")):
        stock_pool(slug)
        clock.set(NOW - timedelta(days=ago))
        start_daily(ann, VARIANTS[slug], TODAY - timedelta(days=ago))
    history = DailyHistory(ann)
    assert (history.streak().current, history.days(BOX_KITE)[TODAY].in_a_row) == (3, 3)
    assert history.left_over(VARIANTS["deuces-and-queens"], TODAY + timedelta(days=1)) is None
