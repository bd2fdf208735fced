"""The home page, and joining a room by its typed code."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_noop

from games import clock
from games.daily.streaks import DailyHistory
from games.pages.fragments import render_shared
from games.players.sessions import visitor
from games.races.codes import clean_code
from games.reports.club_steps import NextStep, next_steps
from games.reports.usual_game import FIRST_SPRINT, usual_daily
from games.reports.waiting import Waiting, waiting_for
from games.zones import reader_today


def home(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    history = DailyHistory(player)
    waiting = waiting_for(player) if player else None
    steps = next_steps(waiting.clubs, player.pk, history) if player and waiting else []
    context = {
        "now": clock.now(),
        "sprint": FIRST_SPRINT,
        "daily": _daily_tile(history, steps) if player else None,
        "in_a_club": bool(steps),
        "step": steps[0] if steps else None,
        "rows": _rows(waiting, steps[1:]) if waiting else [],
    }
    return render_shared(request, "home.html", context)


def _daily_tile(history: DailyHistory, steps: list[NextStep]) -> dict[str, object]:
    today = reader_today()
    variant = steps[0].club.variant if steps else usual_daily(history, today)
    streak = history.streak().current
    return {
        "variant": variant,
        "played": history.days(variant).get(today),
        "streak": streak,
        "at_stake": bool(streak) and not history.played_on(today),
    }


def _rows(waiting: Waiting, other_clubs: list[NextStep]) -> list[tuple[str, object]]:
    """Each with its template. Only two show at first, so one of each kind leads."""
    clubs = [
        *(("clubs/moved.html", club) for club in waiting.moved),
        *(("clubs/invitation.html", club) for club in waiting.invitations),
        *(("clubs/row.html", step) for step in other_clubs),
    ]
    games = [
        *(("rooms/row.html", room) for room in waiting.rooms),
        *(("parts/unfinished.html", game) for game in waiting.games),
        *(("challenges/row.html", challenge) for challenge in waiting.challenges),
    ]
    return [*clubs[:1], *games[:1], *clubs[1:], *games[1:]]


def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    # A mistyped code is passed on too: the room's page explains it, and offers another try.
    code = clean_code(typed) or "".join(filter(str.isalnum, typed.rstrip("/ ").rpartition("/")[2]))
    if not code:
        messages.error(
            request, gettext_noop("Type the room code. It is the end of the invite link.")
        )
        return redirect("home")
    return redirect("room", code=code)
