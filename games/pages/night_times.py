"""The part of the weekly time's form that shows each member's time, as it is picked."""

from datetime import time

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from pydantic import BaseModel, Field

from games.clubs.access import check_member, find_club
from games.clubs.race_night import Night
from games.pages.queries import read_query
from games.players.sessions import visitor
from games.reports.clubs import ClubReport
from games.reports.roll_call import RollCall
from games.zones import reader_zone

_WEEKS_A_YEAR = 53


class TimePicked(BaseModel):
    weekday: int = Field(ge=0, le=6)
    at: time


def night_times(request: HttpRequest, code: str) -> HttpResponse:
    check_member(club := find_club(code, visitor(request)), visitor(request))
    picked = read_query(request, TimePicked)
    start = Night(picked.weekday, picked.at, reader_zone() or "UTC").next_start()
    groups = RollCall(ClubReport(club)).times(start, _WEEKS_A_YEAR)
    return render(request, "clubs/night_times.html", {"groups": groups})
