"""Who is calling. Each `auth` here checks the CSRF header on requests that change anything."""

from django.conf import settings
from django.contrib.auth import login
from django.db import transaction
from django.http import HttpRequest, QueryDict
from ninja.security import APIKeyCookie

from games.errors import Conflict, SignInNeeded
from games.players.languages import keep_language
from games.players.middleware import renew
from games.players.models import Player
from games.players.operations import check_not_banned, create_guest
from games.players.sessions import visitor
from games.throttles import GUESTS, address_of


class _Anyone(APIKeyCookie):
    param_name = settings.SESSION_COOKIE_NAME

    def authenticate(self, request: HttpRequest, key: str | None) -> object:
        return True


class _AllowedToPlay(_Anyone):
    def authenticate(self, request: HttpRequest, key: str | None) -> object:
        # Signing in with the first request saves a newcomer two round trips.
        if request.method == "POST" and "X-New-Guest" in request.headers:
            if visitor(request):
                raise Conflict("already_signed_in")
            sign_in_new_guest(
                request, QueryDict(request.headers["X-New-Guest"]).get("name") or None
            )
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


def sign_in_new_guest(request: HttpRequest, name: str | None) -> Player:
    GUESTS.spend(address_of(request))
    with transaction.atomic():
        guest = create_guest(name)
        keep_language(guest, request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, ""))
        login(request, guest)
        renew(request, guest)
        request.session.save()
    return guest
