"""The daily: that of the visitor's own date, or of another."""

from calendar import Calendar
from datetime import date, timedelta
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.utils.formats import get_format
from django.utils.translation import get_language
from django.utils.translation import gettext as _

from games.attempts.models import State
from games.daily.bot_time import usual_bot_time
from games.daily.calendar import dailies_in_month, earliest_dealt
from games.daily.streaks import DailyHistory
from games.engine.variant import Variant
from games.engine.variants import VARIANTS, find_variant
from games.pages.choices import Choice, games_and_sizes
from games.pages.fragments import render_shared
from games.pages.invites import base_url
from games.pages.link_languages import in_my_language
from games.pages.queries import read_query
from games.pages.share_texts import share_text
from games.players.sessions import visitor
from games.reports.club_links import links_from_daily
from games.reports.daily_standings import daily_report
from games.reports.paging import PageWanted
from games.reports.usual_game import usual_daily
from games.zones import reader_today

_DAY = timedelta(days=1)


class DailyWanted(PageWanted):
    variant: str | None = None
    day: date | None = None
    month: date | None = None
    """Any day of the month that the calendar shows. Today's page has none until it is asked."""


def daily(request: HttpRequest) -> HttpResponse:
    wanted, today = read_query(request, DailyWanted), reader_today()
    history = DailyHistory(visitor(request))
    variant = find_variant(wanted.variant) if wanted.variant else usual_daily(history, today)
    report = daily_report(variant, wanted.day or today, wanted, history)
    played = history.days(variant)
    own = played.get(report.day)
    finished = own is not None and own.state != State.PLAYING
    awaits_replays = finished if own else report.day < today
    month = wanted.month or (report.day if report.day != today else None)
    calendar = month and _calendar(variant, month, history)
    bot_ms = usual_bot_time(variant) if report.open and not report.count else None
    context: dict[str, Any] = {
        "variant": variant,
        "report": report,
        "bot_ms": bot_ms,
        "is_today": report.day == today,
        "is_past": report.day < today,
        # Until they play, today's page shows no time of day, and so suits any zone.
        "replays_at": report.closes_at if awaits_replays and not report.deal else None,
        "days_early": max((report.day - today).days, 0),
        "played_today": today in played,
        "left_over": history.left_over(variant, today),
        **_menus(variant, get_language()),
        "start_path": (
            f"/deals/{report.deal}/ghost-race" if report.deal else f"/daily/{variant.slug}/attempt"
        ),
        "calendar": calendar,
    }
    if own and finished:
        title = _("Daily #%(number)s") % {"number": report.number}
        context |= {
            "club_links": links_from_daily(visitor(request), variant, report.day),
            "share_text": share_text(title, variant, report, own.in_a_row),
            "share_url": base_url(request) + in_my_language(daily_path(variant, report.day)),
        }
    facts = f"{today} {report.model_dump_json()} {calendar} {bot_ms}"
    return render_shared(request, "daily/daily.html", context, facts)


def daily_path(variant: Variant, day: date | None = None) -> str:
    return f"/daily?variant={variant.slug}" + (f"&day={day}" if day else "")


@cache
def _menus(variant: Variant, _language: str) -> dict[str, tuple[Choice, ...]]:
    menus = games_and_sizes(variant, {each: each.cards for each in VARIANTS.values()}, daily_path)
    return {name: tuple(choices) for name, choices in menus.items()}


def _calendar(variant: Variant, within: date, history: DailyHistory) -> dict[str, Any]:
    today = reader_today()
    earliest = earliest_dealt() or today
    first = min(max(within, earliest), today).replace(day=1)
    before, after = first - _DAY, (first + 31 * _DAY).replace(day=1)
    dailies = {each.day: each for each in dailies_in_month(variant, first, history, today)}
    # Django counts the days from Sunday, and Python from Monday.
    calendar = Calendar((int(get_format("FIRST_DAY_OF_WEEK")) - 1) % 7)
    weeks = calendar.monthdatescalendar(first.year, first.month)
    return {
        "month": first,
        "weekdays": weeks[0],
        "weeks": [
            [(day.day if day.month == first.month else "", dailies.get(day)) for day in week]
            for week in weeks
        ],
        "before": before if before >= earliest else None,
        "after": after if after <= today else None,
    }
