from typing import Any

from django.core.cache import cache
from django.db import Error as DatabaseError
from django.http import HttpRequest

from games.engine.variants import VARIANTS
from games.pages.invites import base_url, is_loopback
from games.players.models import Player
from games.zones import reader_zone


def site(request: HttpRequest) -> dict[str, Any]:
    return {
        "variants": list(VARIANTS.values()),
        "reader_zone": reader_zone,
        "demo_site": _holds_demo_data,
        "base_url": lambda: base_url(request),
        "reachable_by_others": lambda: not is_loopback(base_url(request)),
    }


def _holds_demo_data() -> bool:
    try:
        return bool(cache.get_or_set("demo", Player.objects.filter(demo=True).exists, 10))
    except DatabaseError:  # The page that reports a lost database must still render.
        return False
