"""A club's pages. Whoever is not a member sees only its name and the way in."""

from calendar import SUNDAY
from collections.abc import Callable
from datetime import date, timedelta
from functools import wraps
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import translation
from django.utils.dates import WEEKDAYS
from django.utils.http import content_disposition_header
from pydantic import BaseModel

from games.clubs.access import clean_code, club_at, membership_of
from games.clubs.league import BEST_ROUNDS, first_month_to_come, last_day
from games.clubs.membership import kept_club, note_zone, room_to_keep
from games.clubs.models import Club
from games.clubs.parameters import DayWanted, MonthWanted
from games.clubs.race_night import calendar_file, next_night
from games.daily.streaks import DailyHistory
from games.engine.variants import VARIANTS
from games.pages.club_door import door_page
from games.pages.invites import base_url, qr_code
from games.pages.link_languages import link_language
from games.pages.queries import read_query
from games.pages.reminders import reminder
from games.players.sessions import visitor
from games.reports.club_steps import next_steps
from games.reports.clubs import ClubReport, League
from games.reports.paging import Id, PageWanted
from games.reports.roll_call import RollCall
from games.zones import reader_date, reader_today, reader_zone

_TOP_ROWS = 12
_NIGHTS_A_PAGE = 5
_DAY = timedelta(days=1)


class GroupWanted(BaseModel):
    series: Id | None = None


def _for_members(view: Callable[[HttpRequest, Club], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def page(request: HttpRequest, code: str) -> HttpResponse:
        club = club_at(code)
        membership = membership_of(club, visitor(request))
        if membership is None:
            if view.__name__ != "club_page":
                return redirect("club", code=clean_code(code))
            return door_page(request, club, code)
        if zone := reader_zone():
            note_zone(membership, zone)
        if request.GET.get("to") == "room":
            return redirect("room", code=club.room.code)
        return view(request, club)

    return page


def new_club(request: HttpRequest) -> HttpResponse:
    context: dict[str, Any] = {"variant": next(iter(VARIANTS.values()))}
    if series := read_query(request, GroupWanted).series:
        club = Club.objects.filter(room__series=series).first()
        if club and membership_of(club, visitor(request)):
            return redirect(club)
        room = room_to_keep(series, visitor(request))
        if room.for_club:
            return redirect(kept_club(room, visitor(request)))
        context = {"variant": room.variant, "series": series}
    return render(request, "clubs/new.html", context)


@_for_members
def club_page(request: HttpRequest, club: Club) -> HttpResponse:
    report, day, you = ClubReport(club), reader_today(), request.user.pk
    history = DailyHistory(visitor(request))
    [step] = next_steps([club], you or 0, history)
    league, (results, absent) = report.current_league(day), report.day(day)
    lines, roll = report.lines(league, results, absent), RollCall(report)
    return _render(
        request,
        "club",
        club,
        step=step,
        night=step.night,
        night_is_on=step.night_is_on,
        coming=[member.name for member in roll.coming],
        you_are_coming=any(member.player == you for member in roll.coming),
        reminder=reminder(roll, step),
        nights=report.nights([step.series] if step.series else []),
        champions=_new_champions(report, day),
        day=day,
        yesterday=day - _DAY if report.began_before(day) else None,
        new_games=report.games_after(day),
        left_over=history.left_over(club.variant_on(day - _DAY), day),
        own=next((row for row in results if row.player == you), None),
        result_count=sum(bool(row.rank) for row in results),
        absent=absent,
        lines=[each for n, each in enumerate(lines) if n < _TOP_ROWS or each.player == you],
        has_more_rows=len(league.rows) > _TOP_ROWS,
        days_left=(last_day(league.month) - day).days,
        member_count=report.size,
        **_month(report, league),
    )


def _new_champions(report: ClubReport, day: date) -> list[tuple[date, list[str]]]:
    """Last month's, in a month's first week."""
    last_month = (day - timedelta(weeks=1)).replace(day=1)
    if last_month == day.replace(day=1):
        return []
    return [(month, names) for month, names in report.champions() if month == last_month]


@_for_members
def day_page(request: HttpRequest, club: Club) -> HttpResponse:
    report, day = ClubReport(club), read_query(request, DayWanted).day or reader_today()
    results, absent = report.day(day)
    return _render(
        request,
        "day",
        club,
        day=day,
        variant=club.variant_on(day),
        results=results,
        absent=absent,
        earlier=day - _DAY if report.began_before(day) else None,
        later=day + _DAY if day < reader_today() else None,
    )


@_for_members
def league_page(request: HttpRequest, club: Club) -> HttpResponse:
    report, month = ClubReport(club), read_query(request, MonthWanted).first_day()
    return _render(request, "league", club, **_month(report, report.league(month)))


def _month(report: ClubReport, league: League) -> dict[str, object]:
    earlier, later = report.months_beside(league.month)
    return {
        "league": league,
        "share_text": report.share_text(league),
        "earlier": earlier,
        "earlier_is_open": earlier and earlier >= report.club.open_month,
        "later": later,
    }


@_for_members
def champions_page(request: HttpRequest, club: Club) -> HttpResponse:
    report, page = ClubReport(club), read_query(request, PageWanted).page
    stop = page * _NIGHTS_A_PAGE
    return _render(
        request,
        "champions",
        club,
        champions=report.champions(),
        nights=report.nights(report.finished_series[stop - _NIGHTS_A_PAGE : stop]),
        next_page=page + 1 if report.finished_series[stop:].exists() else None,
    )


@_for_members
def members_page(request: HttpRequest, club: Club) -> HttpResponse:
    night = next_night(club)
    return _render(
        request,
        "members",
        club,
        members=ClubReport(club).members,
        night=night,
        month_to_come=first_month_to_come(),
        coming_game=club.variant_on(first_month_to_come()),
        weekdays=WEEKDAYS,
        weekday=reader_date(night).weekday() if night else SUNDAY,
        qr_code=qr_code(_link(request, club)),
    )


@_for_members
def night_file(request: HttpRequest, club: Club) -> HttpResponse:
    with translation.override(link_language(request)):
        event = calendar_file(club, base_url(request) + club.members_path)
    return HttpResponse(
        event,
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, "race-night.ics")},
    )


def _link(request: HttpRequest, club: Club) -> str:
    return base_url(request) + club.get_absolute_url()


def _render(request: HttpRequest, page: str, club: Club, **context: object) -> HttpResponse:
    shared = {
        "club": club,
        "variant": club.variant,
        "path": club.get_absolute_url(),
        "you": request.user.pk,
        "you_lead": request.user.pk == club.leader_id,
        "best_rounds": BEST_ROUNDS,
    }
    return render(request, f"clubs/{page}.html", shared | context)
