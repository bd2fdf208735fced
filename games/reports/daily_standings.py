"""Reading one daily: its standings, and the viewer's streak."""

from datetime import date, datetime

from pydantic import Field

from games import clock
from games.attempts.models import Mode
from games.attempts.one_try import try_of
from games.daily.calendar import deal_of, first_day, number_of
from games.daily.days import closing_time, end_of, is_today_somewhere, newest_today
from games.daily.streaks import DailyHistory, Streak
from games.engine.variant import Variant
from games.errors import NotFound
from games.reports.paging import PageWanted
from games.reports.standings import Standings, standings_of


class DailyReport(Standings):
    day: date
    number: int
    open: bool = Field(description="Whether it can be started now.")
    next_at: datetime = Field(description="When its date ends in UTC.")
    closes_at: datetime
    streak: Streak


def daily_report(
    variant: Variant, day: date, wanted: PageWanted, history: DailyHistory
) -> DailyReport:
    if day > newest_today():
        raise NotFound("daily_not_out", day=day)
    deal = deal_of(variant, day)
    if deal is None and not is_today_somewhere(day):
        raise NotFound("daily_not_dealt", variant=variant.name, day=day)
    closes_at = (deal and deal.closes_at) or closing_time(day)
    closed = closes_at <= clock.now()
    player = history.player if day in history.days(variant) else None
    own = try_of(player, deal.pk, Mode.DAILY) if player and deal else None
    return DailyReport(
        **vars(standings_of(variant, deal.pk if deal else None, wanted, own, closed=closed)),
        day=day,
        number=number_of(day, first_day(day)),
        open=is_today_somewhere(day) and not closed,
        next_at=end_of(day),
        closes_at=closes_at,
        streak=history.streak(),
    )
