"""The home page, and joining a room by its typed code."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games import clock
from games.daily.streaks import DailyHistory
from games.engine.variants import VARIANTS, full_games, sizes_of
from games.pages.fragments import render_shared
from games.players.sessions import visitor
from games.races.codes import clean_code
from games.reports.waiting import Waiting, waiting_for
from games.zones import reader_today


def home(request: HttpRequest) -> HttpResponse:
    player, today = visitor(request), reader_today()
    history = DailyHistory(player)
    usual = history.usual_variant()
    context = {
        "now": clock.now(),
        "sprint": sizes_of(full_games()[0])[0],
        "daily": {
            "variant": usual,
            "played": history.days(usual).get(today),
            "streak": history.streak(usual).current,
        },
        "played_today": [slug for slug, each in VARIANTS.items() if today in history.days(each)],
        "rows": _rows(waiting_for(player)) if player else [],
    }
    return render_shared(request, "home.html", context)


def _rows(waiting: Waiting) -> list[tuple[str, object]]:
    """Each with its template. Only two show at first, so a club and a game lead."""
    clubs = [
        *(("clubs/moved.html", club) for club in waiting.moved),
        *(("clubs/invitation.html", club) for club in waiting.invitations),
        *(("clubs/row.html", club) for club in waiting.clubs),
    ]
    games = [
        *(("parts/unfinished.html", game) for game in waiting.games),
        *(("challenges/row.html", challenge) for challenge in waiting.challenges),
    ]
    return [*clubs[:1], *games[:1], *clubs[1:], *games[1:]]


def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    # A mistyped code is passed on too: the room's page explains it, and offers another try.
    code = clean_code(typed) or "".join(filter(str.isalnum, typed.rstrip("/ ").rpartition("/")[2]))
    if not code:
        messages.error(request, "Type the room's code, which is the end of its invite link.")
        return redirect("home")
    return redirect("room", code=code)
