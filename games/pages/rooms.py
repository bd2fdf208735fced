"""A room's page, which is a shell that its socket fills, and the lasting page of a series."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.clubs.access import clubs_inviting, membership_of
from games.clubs.models import Club
from games.errors import Forbidden, Gone, NotFound
from games.pages.errors import refusal_page
from games.pages.invites import base_url, qr_code
from games.pages.link_languages import in_my_language
from games.pages.room_words import room_words
from games.players.models import Player
from games.players.sessions import visitor
from games.races.codes import clean_code
from games.races.head_starts import MOST_TENTHS
from games.races.models import Room, Series
from games.races.options import MAX_ROUNDS
from games.races.seating import check_welcome, find_room
from games.reports.club_links import links_from_series
from games.reports.series import report_series
from games.throttles import address_of


def room_page(request: HttpRequest, code: str) -> HttpResponse:
    try:
        room = find_room(code, address_of(request), visitor(request))
        seat = check_welcome(room, visitor(request))
    except (NotFound, Gone, Forbidden) as refusal:
        if refusal.code == "room_members_only":
            return redirect(_way_into(room.club, visitor(request)))
        series = _last_series(code, visitor(request))
        heading = _("No seat here")
        return refusal_page(request, refusal, heading, "rooms/missing.html", series=series)
    if code != room.code:
        return redirect("room", code=room.code)
    return render(
        request,
        "rooms/room.html",
        {
            **_invitation(request, room),
            "room": room,
            "variant": room.variant,
            "words": room_words(),
            "round_choices": range(1, MAX_ROUNDS + 1),
            "head_start_choices": [(each, each / 10) for each in range(1, MOST_TENTHS + 1)],
            "last_call_choices": (1, 2, 3, 5, 10),
            "seated": seat is not None and seat.seated,
            "locked": room.locked,
        },
    )


def _last_series(code: str, player: Player | None) -> Series | None:
    """Of an expired room, for someone who had a seat in it."""
    seats = player.seats.filter(room__code=clean_code(code), room__expired=True) if player else None
    return Series.objects.filter(room__in=seats.values("room")).last() if seats else None


def _way_into(club: Club, player: Player | None) -> str:
    if player and clubs_inviting(player).filter(pk=club.pk).exists():
        return club.get_absolute_url()
    return f"{club.members_path}?to=room"


def invitation(request: HttpRequest, code: str) -> HttpResponse:
    """The part of a room's page that a club's new link changes."""
    room = find_room(code, address_of(request), visitor(request))
    check_welcome(room, visitor(request))
    return render(request, "rooms/invite.html", _invitation(request, room))


def _invitation(request: HttpRequest, room: Room) -> dict[str, object]:
    """A club's link admits anyone to the club, so only its members are given it."""
    club = room.club if room.for_club and membership_of(room.club, visitor(request)) else None
    members_only = room.for_club and room.members_only
    path = club and club.get_absolute_url() if members_only else reverse("room", args=[room.code])
    context: dict[str, object] = {"code": room.code, "club": club, "members_only": members_only}
    if path:
        context |= {
            "invite_url": (url := base_url(request) + in_my_language(path)),
            "qr_code": qr_code(url),
        }
    return context


def series_page(request: HttpRequest, series_id: int) -> HttpResponse:
    report = report_series(series_id)
    context = {"report": report, "club_links": links_from_series(visitor(request), report.id)}
    return render(request, "series/series.html", context)


def podium(request: HttpRequest, series_id: int) -> HttpResponse:
    """The part of a series' page that its room shows."""
    report = report_series(series_id)
    room = Room.objects.filter(series=report.id, public=False).first()
    context = {"report": report, "in_room": True, "friends_room": room}
    return render(request, "series/podium.html", context)
