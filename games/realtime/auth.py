"""Who is on the other end of a socket, and whether they may be."""

from importlib import import_module
from typing import Any

from django.conf import settings
from django.contrib.auth import get_user
from django.http import HttpRequest, parse_cookie
from django.http.request import split_domain_port, validate_host

from games.errors import SignInNeeded
from games.players.models import Player
from games.players.operations import check_not_banned
from games.players.sessions import SignIn


def header(scope: dict[str, Any], name: bytes) -> str:
    return str(dict(scope["headers"]).get(name, b"").decode("latin-1"))


def origin_is_ours(scope: dict[str, Any]) -> bool:
    """Whole origins are compared, as a page on another port of this host is another site."""
    origin, host = header(scope, b"origin").lower(), header(scope, b"host").lower()
    if not validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS):
        return False
    scheme = "https" if settings.SESSION_COOKIE_SECURE else "http"
    return origin in ("", settings.PUBLIC_ORIGIN, f"{scheme}://{host}")


def identify(scope: dict[str, Any]) -> tuple[Player, SignIn]:
    request = HttpRequest()
    key = parse_cookie(header(scope, b"cookie")).get(settings.SESSION_COOKIE_NAME)
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(key)
    player = get_user(request)
    if not isinstance(player, Player):
        raise SignInNeeded("sign_in_needed")
    check_not_banned(player)
    return player, SignIn(str(request.session.session_key), player.pk, player.password)
