from typing import Any
from urllib.parse import urlencode

from django.core.cache import cache
from django.db import Error as DatabaseError
from django.http import HttpRequest
from django.utils.encoding import escape_uri_path

from games.engine.variants import VARIANTS
from games.pages.invites import base_url, is_loopback
from games.pages.link_languages import LANGUAGE_PARAMETER
from games.players.models import Player
from games.zones import reader_zone

_NAMING_A_PAGE = ("variant", "day", "seed", LANGUAGE_PARAMETER)
"""The parameters that a preview depends on. Any other may be its reader's own."""


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "variants": list(VARIANTS.values()),
        "site_section": request.path.split("/")[1],
        "reader_zone": reader_zone,
        "demo_site": holds_demo_data,
        "base_url": lambda: base_url(request),
        "page_url": lambda: _page_url(request),
        "reachable_by_others": lambda: not is_loopback(base_url(request)),
    }


def _page_url(request: HttpRequest) -> str:
    query = urlencode({name: text for name in _NAMING_A_PAGE if (text := request.GET.get(name))})
    return base_url(request) + escape_uri_path(request.path) + (f"?{query}" if query else "")


def holds_demo_data() -> bool:
    try:
        return bool(cache.get_or_set("demo", lambda: Player.objects.filter(demo=True).exists(), 10))
    except DatabaseError:  # The page that reports a lost database must still render.
        return False
