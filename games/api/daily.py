from datetime import date

from django.http import HttpRequest
from ninja import Query, Router, Schema

from games.api.attempts import Started
from games.api.auth import allowed_to_play, caller
from games.api.waiting import waiting_for_deals
from games.attempts.models import Attempt
from games.daily.calendar import Day, dailies_in_month
from games.daily.days import today
from games.daily.starting import start_daily
from games.daily.streaks import DailyHistory
from games.engine.variants import find_variant
from games.players.sessions import visitor
from games.reports.daily_standings import DailyReport, daily_report
from games.reports.paging import PageWanted
from games.throttles import DEALS

router = Router(tags=["Daily"])


class WhichDay(Schema):
    day: date | None = None


class Month(Schema):
    days: list[Day]


@router.post("/daily/{variant}/attempt", response=Started, auth=allowed_to_play)
def start_attempt(request: HttpRequest, variant: str, body: WhichDay | None = None) -> Attempt:
    """Take your try at the deal of `day`, which may be any date that is today somewhere, and is by
    default the UTC date. Its clock starts with its first `board`. Repeated for that date, it gives
    the same attempt. 400 for another date, or 410 if its daily was dealt and is over."""
    player = caller(request)
    DEALS.spend(player.pk)
    game, day = find_variant(variant), body.day if body else None
    return waiting_for_deals(game, lambda: start_daily(player, game, day))


@router.get("/daily/{variant}", response=DailyReport)
def read_daily(
    request: HttpRequest, variant: str, wanted: Query[PageWanted], day: date | None = None
) -> DailyReport:
    """A date's standings (by default the UTC date), its times, your result and your streak."""
    return daily_report(
        find_variant(variant), day or today(), wanted, DailyHistory(visitor(request))
    )


@router.get("/daily/{variant}/calendar", response=Month)
def read_calendar(request: HttpRequest, variant: str, day: date | None = None) -> Month:
    """The dailies of the month that includes `day` (this month, by default)."""
    history = DailyHistory(visitor(request))
    return Month(days=dailies_in_month(find_variant(variant), day or today(), history, today()))
