"""The big screen's page: a shell that its socket fills, and the room's QR code."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from games.pages.invites import base_url, qr_code
from games.pages.room_words import room_words
from games.races.screens import code_to_show, find_screen
from games.throttles import address_of


def screen_page(request: HttpRequest, code: str) -> HttpResponse:
    seat = find_screen(code, address_of(request))
    room, room_code = seat.room, code_to_show(seat.room)
    club = room.club if room.for_club else None
    context: dict[str, object] = {
        "screen_code": seat.screen_code,
        "room_code": room_code,
        "club": club,
        "host": base_url(request).partition("//")[2],
        "words": room_words(),
    }
    if not room.locked:
        # A club's own link would admit whoever has this one, so its address for members is shown.
        path = f"{club.members_path}?to=room" if club else reverse("room", args=[room_code])
        context["qr_code"] = qr_code(base_url(request) + path)
    return render(request, "rooms/screen.html", context)
