"""Who is calling. Each `auth` here checks the CSRF header on requests that change anything."""

from django.conf import settings
from django.http import HttpRequest
from ninja.security import APIKeyCookie

from games.errors import SignInNeeded
from games.players.models import Player
from games.players.operations import check_not_banned
from games.players.sessions import visitor


class _Anyone(APIKeyCookie):
    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> object:
        return True


class _AllowedToPlay(_Anyone):
    def authenticate(self, request: HttpRequest, key: str | None) -> object:
        check_not_banned(player := caller(request))
        return player


anyone = _Anyone()
"""The API's default."""
allowed_to_play = _AllowedToPlay()
"""Signed in and not banned."""


def caller(request: HttpRequest) -> Player:
    if player := visitor(request):
        return player
    raise SignInNeeded("sign_in_needed")
