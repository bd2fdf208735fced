from datetime import UTC, date, datetime

import pytest

from games.attempts.starting import race_ghosts
from games.daily.calendar import dailies_in_month
from games.daily.days import today
from games.daily.streaks import DailyHistory
from games.errors import NotFound
from games.reports.daily_standings import daily_report
from games.reports.paging import PageWanted
from tests.accounts.helpers import device_of
from tests.support.refusals import raises_saying
from tests.support.results import BOX_KITE, begin_daily, daily, finish, guests

pytestmark = pytest.mark.usefixtures("db", "clock")
DAY = 24 * 3600


def page_of(viewer, **query):
    return device_of(viewer).get("/daily", query).context


def report(viewer=None, day=None, **wanted):
    return daily_report(BOX_KITE, day or today(), PageWanted(**wanted), DailyHistory(viewer))


def test_standings_rank_clears_by_time_and_then_the_rest_by_cards():
    results = {
        "Slow": (900, None),
        "Fewer": (10, 20),
        "Later": (60, 50),
        "Idle": (None, None),
        "Fast": (100, None),
        "Sooner": (50, 50),
        "As fast": (100, None),
    }
    players = dict(zip(results, guests(*results), strict=True))
    for name, result in results.items():
        daily(players[name], *result)
    assert [(row.rank, row.name, row.cleared) for row in report().rows] == [
        (1, "Fast", True),
        (1, "As fast", True),
        (3, "Slow", True),
        (4, "Sooner", False),
        (5, "Later", False),
        (6, "Fewer", False),
    ]
    percentiles = {name: report(player).you.percentile for name, player in players.items()}
    assert list(percentiles.values()) == [60, 0, 20, None, 80, 40, 80]
    you = report(players["Later"], size=2).you
    assert (you.standing.rank, you.page) == (5, 3)


def test_the_chart_holds_every_clear_and_one_straggler_does_not_squash_it():
    times = [125, 130, 170, 200, 245, 9 * 3600]
    for player, seconds in zip(guests(*"ABCDEF"), times, strict=True):
        daily(player, seconds)
    daily(*guests("Stuck"), 130, banked=40)
    bars = {(bar.from_ms, bar.until_ms): bar.clears for bar in report().times if bar.clears}
    assert bars == {
        (120_000, 180_000): 3,
        (180_000, 240_000): 1,
        (240_000, 300_000): 1,
        (660_000, None): 1,
    }


def test_a_game_across_midnight_stands_in_the_day_on_which_it_began(clock):
    [ann] = guests("Ann")
    clock.set(datetime(2027, 3, 10, 23, 58, tzinfo=UTC))
    attempt = begin_daily(ann)
    clock.skip(300)
    finish(attempt, 300)
    old, new = report(ann, date(2027, 3, 10)), report(ann)
    assert (old.number, old.you.standing.rank) == (1, 1)
    assert (new.number, new.rows, new.you, new.streak.current) == (2, [], None, 1)


def test_replays_appear_when_the_deal_closes_and_latecomers_take_no_place(clock):
    ann, bo = guests("Ann", "Bo")
    attempt, day = daily(ann, 300), today()
    clock.set(attempt.deadline)
    clock.skip(-1)
    assert (report(day=day).deal, report(day=day).rows[0].replay) == (None, None)
    clock.skip(1)
    finish(race_ghosts(bo, attempt.deal), 100)
    closed = report(bo, day)
    assert [row.replay for row in closed.rows] == [f"/deals/{closed.deal}?replay={attempt.pk}"]
    assert (closed.you, closed.streak.best) == (None, 0)


def test_a_clear_that_is_too_fast_has_no_place_and_says_why():
    [ann] = guests("Ann")
    daily(ann, 1)
    assert report().rows == []
    assert "faster than a person" in report(ann).you.unranked_because
    assert "Does not count" in page_of(ann)["share_text"]


def test_the_calendar_lists_dealt_days_with_your_part_in_them(clock):
    ann, bo = guests("Ann", "Bo")
    daily(ann, 100)
    clock.skip(2 * DAY)
    daily(bo, None)
    clock.skip(DAY)
    days = dailies_in_month(BOX_KITE, today(), DailyHistory(ann), today())
    assert [(each.day.day, each.number, bool(each.deal), each.state) for each in days] == [
        (10, 1, True, "cleared"),
        (12, 3, False, None),
        (13, 4, False, None),
    ]
    with raises_saying(NotFound, "Nobody played"):
        report(day=date(2027, 3, 11))
    with raises_saying(NotFound, "not out yet"):
        report(day=date(2027, 3, 15))


def test_the_share_text_gives_the_result_and_no_spoiler(clock):
    ann, bo = guests("Ann", "Bo")
    daily(ann, None)
    clock.skip(DAY)
    daily(ann, 80, banked=52)
    daily(bo, 247)
    assert page_of(ann)["share_text"].splitlines() == [
        "Solitaire Race · Daily #2 · Box Kite",
        "🟩🟩🟩🟩🟩⬜⬜⬜⬜⬜",
        "52 of 104 cards home · 2nd of 2",
        "🔥 2 days in a row",
    ]
    assert page_of(bo)["share_text"].endswith("Solved in 4:07 · 1st of 2")
    clock.skip(DAY)
    daily(ann, None)
    past = page_of(ann, day="2027-03-11")
    assert past["share_text"].endswith("2 days in a row")
    assert past["share_url"].endswith("/daily?variant=box-kite&day=2027-03-11")
