"""Which language someone reads: the one that they chose, or else their browser's."""

from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import Error as DatabaseError
from django.http import HttpRequest, HttpResponse, parse_cookie
from django.utils import translation
from django.utils.cache import patch_vary_headers

from games.http import View
from games.players.models import Player
from games.players.sessions import visitor


def use_readers_language(view: View) -> View:
    def middleware(request: HttpRequest) -> HttpResponse:
        language = translation.get_language_from_request(request)
        if request.path.startswith("/admin/"):
            language = settings.LANGUAGE_CODE
        elif settings.SESSION_COOKIE_NAME in request.COOKIES:
            with suppress(DatabaseError):  # The view will meet it too, and say so.
                language = chosen_language(visitor(request)) or language
        with translation.override(language):
            response = view(request)
        patch_vary_headers(response, ["Accept-Language", "Cookie"])
        return response

    return middleware


def chosen_language(player: Player | None) -> str:
    """Empty too if the site no longer has it."""
    return player.language if player and player.language in dict(settings.LANGUAGES) else ""


def keep_language(player: Player, language: str) -> None:
    if language in dict(settings.LANGUAGES):
        Player.objects.filter(pk=player.pk).update(language=language)


def browsers_language(scope: dict[str, Any]) -> str:
    """For a socket, or a request that is refused before Django sees it."""
    headers = {name: value.decode("latin-1") for name, value in scope["headers"]}
    request = HttpRequest()
    request.COOKIES = parse_cookie(headers.get(b"cookie", ""))
    request.META["HTTP_ACCEPT_LANGUAGE"] = headers.get(b"accept-language", "")
    return translation.get_language_from_request(request)
