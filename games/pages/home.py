"""The home page, and joining a room by its typed code."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games import clock
from games.attempts.models import MAX_LISTED, Mode
from games.challenges.operations import open_challenges_of
from games.clubs.access import clubs_inviting, clubs_of
from games.daily.streaks import DailyHistory
from games.engine.variants import full_games, sizes_of
from games.players.models import Player
from games.players.sessions import visitor
from games.races.codes import clean_code
from games.zones import reader_today


def home(request: HttpRequest) -> HttpResponse:
    player = visitor(request)
    context = {
        "now": clock.now(),
        "sprint": sizes_of(full_games()[0])[0],
        "daily": _usual_daily(player),
    }
    return render(request, "home.html", context | (_waiting_for(player) if player else {}))


def _usual_daily(player: Player | None) -> dict[str, object]:
    history = DailyHistory(player)
    variant = history.usual_variant()
    return {
        "variant": variant,
        "played": history.days(variant).get(reader_today()),
        "streak": history.streak(variant).current,
    }


def _waiting_for(player: Player) -> dict[str, object]:
    """Each row with its template. Only two show at first, so a club and a game lead."""
    clubs = [("clubs/invitation.html", club) for club in clubs_inviting(player)[:MAX_LISTED]]
    clubs += [("clubs/row.html", club) for club in clubs_of(player)]
    games = [
        *(("parts/unfinished.html", game) for game in player.attempts.resumable()[:MAX_LISTED]),
        *(("challenges/row.html", each) for each in open_challenges_of(player)[:MAX_LISTED]),
    ]
    dailies = player.attempts.filter(mode=Mode.DAILY, deal__daily__day=reader_today())
    return {
        "rows": [*clubs[:1], *games[:1], *clubs[1:], *games[1:]],
        "played_today": dailies.values_list("slug", flat=True),
    }


def join(request: HttpRequest) -> HttpResponse:
    typed = request.GET.get("code", "")
    # A mistyped code is passed on too: the room's page explains it, and offers another try.
    code = clean_code(typed) or "".join(filter(str.isalnum, typed.rstrip("/ ").rpartition("/")[2]))
    if not code:
        messages.error(request, "Type the room's code, which is the end of its invite link.")
        return redirect("home")
    return redirect("room", code=code)
