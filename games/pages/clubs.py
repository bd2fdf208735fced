"""A club's pages. Whoever is not a member sees only its name and the way in."""

from calendar import day_name
from collections.abc import Callable, Sequence
from datetime import timedelta
from functools import wraps
from typing import Any, TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.http import content_disposition_header
from pydantic import BaseModel

from games import clock
from games.clubs.access import find_club, membership_of
from games.clubs.league import BEST_ROUNDS, last_day
from games.clubs.membership import kept_club, note_zone, room_to_keep
from games.clubs.models import Club
from games.clubs.parameters import MonthWanted
from games.clubs.race_night import calendar_file, next_night
from games.daily.streaks import DailyHistory
from games.engine.variants import VARIANTS
from games.errors import Forbidden
from games.pages.invites import base_url, qr_code
from games.pages.queries import read_query
from games.players.operations import check_not_banned
from games.players.sessions import visitor
from games.reports.clubs import ClubReport, LeagueRow, TodayRow
from games.reports.paging import Id, PageWanted
from games.zones import reader_today, reader_zone

_TOP_ROWS = 10
_NIGHTS_A_PAGE = 5

Row = TypeVar("Row", LeagueRow, TodayRow)


class GroupWanted(BaseModel):
    series: Id | None = None


def _for_members(view: Callable[[HttpRequest, Club], HttpResponse]) -> Callable[..., HttpResponse]:
    @wraps(view)
    def page(request: HttpRequest, code: str) -> HttpResponse:
        club = find_club(code, player := visitor(request))
        if membership := membership_of(club, player):
            if zone := reader_zone():
                note_zone(membership, zone)
            return view(request, club)
        if player:
            check_not_banned(player)
        if view.__name__ != "club_page":
            return redirect(club)
        if player and club.memberships.filter(player=player, removed=True).exists():
            raise Forbidden("removed_from_club")
        return _render(request, "join", club)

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
    report, day = ClubReport(club), reader_today()
    league, results, absent = report.day(day)
    night = next_night(club)
    return _render(
        request,
        "club",
        club,
        day=day,
        played=DailyHistory(visitor(request)).days(club.variant).get(day),
        results=_top_and_own(request, results),
        result_count=len(results),
        absent=absent,
        league=league,
        league_rows=_top_and_own(request, league.rows),
        days_left=(last_day(day.replace(day=1)) - day).days,
        share_text=report.share_text(league),
        unfinished_month=club.open_month if club.open_month < day.replace(day=1) else None,
        champions=report.champions(3),
        member_count=report.size,
        night=night,
        night_is_on=night and night <= clock.now(),
        in_room=club.room.seated().filter(connected=True).exclude(player=request.user.pk).exists(),
        nights=report.nights(0, 1),
    )


@_for_members
def today_page(request: HttpRequest, club: Club) -> HttpResponse:
    _, results, absent = ClubReport(club).day(day := reader_today())
    return _render(request, "today", club, day=day, results=results, absent=absent)


@_for_members
def league_page(request: HttpRequest, club: Club) -> HttpResponse:
    report, month = ClubReport(club), read_query(request, MonthWanted).first_day()
    league, later = report.league(month), last_day(month) + timedelta(days=1)
    return _render(
        request,
        "league",
        club,
        league=league,
        league_rows=league.rows,
        share_text=report.share_text(league),
        earlier=month - timedelta(days=1) if club.scores.filter(day__lt=month).exists() else None,
        later=later if later <= reader_today() else None,
    )


@_for_members
def champions_page(request: HttpRequest, club: Club) -> HttpResponse:
    report, page = ClubReport(club), read_query(request, PageWanted).page
    stop = page * _NIGHTS_A_PAGE
    return _render(
        request,
        "champions",
        club,
        champions=report.champions(),
        nights=report.nights(stop - _NIGHTS_A_PAGE, stop),
        next_page=page + 1 if report.finished_series[stop:].exists() else None,
    )


@_for_members
def members_page(request: HttpRequest, club: Club) -> HttpResponse:
    return _render(
        request,
        "members",
        club,
        members=ClubReport(club).members,
        night=next_night(club),
        weekdays=list(day_name),
        qr_code=qr_code(_link(request, club)),
    )


@_for_members
def night_file(request: HttpRequest, club: Club) -> HttpResponse:
    return HttpResponse(
        calendar_file(club, base_url(request) + club.members_path),
        content_type="text/calendar; charset=utf-8",
        headers={"Content-Disposition": content_disposition_header(True, "race-night.ics")},
    )


def _link(request: HttpRequest, club: Club) -> str:
    return base_url(request) + club.get_absolute_url()


def _render(request: HttpRequest, page: str, club: Club, **context: object) -> HttpResponse:
    context |= {
        "club": club,
        "variant": club.variant,
        "path": club.get_absolute_url(),
        "you": request.user.pk,
        "you_lead": request.user.pk == club.leader_id,
        "best_days": BEST_ROUNDS,
    }
    return render(request, f"clubs/{page}.html", context)


def _top_and_own(request: HttpRequest, rows: Sequence[Row]) -> list[Row]:
    return [row for n, row in enumerate(rows) if n < _TOP_ROWS or row.player == request.user.pk]
