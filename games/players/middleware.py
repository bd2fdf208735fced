from django.http import HttpRequest, HttpResponse

from games import clock
from games.http import View
from games.players.models import Player
from games.players.sessions import note_rekeying


def remember_players(view: View) -> View:
    """Renew the session once a day, so that it lapses only after a long absence."""

    def middleware(request: HttpRequest) -> HttpResponse:
        key = request.session.session_key
        response = view(request)
        if request.session.accessed and isinstance(request.user, Player):
            renew(request, request.user)
            if key and key != request.session.session_key:
                note_rekeying(key, request.user.pk)
        return response

    return middleware


def renew(request: HttpRequest, player: Player) -> None:
    now = clock.now()
    # Each of a player's devices has a session of its own, so each keeps its own date.
    if request.session.get("renewed") != now.date().isoformat():
        request.session["renewed"] = now.date().isoformat()
    if player.seen_at.date() != now.date():
        Player.objects.filter(pk=player.pk).update(seen_at=now)
