"""The game that a page opens on when its address names none."""

from collections import Counter
from datetime import date

from django.core.cache import cache
from django.db import connection
from django.db.models import Count

from games.daily.models import Daily
from games.daily.streaks import DailyHistory
from games.engine.variant import Variant
from games.engine.variants import VARIANTS, full_games, sizes_of
from games.players.models import Player

FIRST_SPRINT = sizes_of(full_games()[0])[0]
"""Where a newcomer starts."""
# As a queryset, this was a tenth of a new guest's home page.
_RECENT_GAMES = """
    SELECT slug FROM attempts_attempt WHERE player_id = %s ORDER BY started_at DESC LIMIT 10
"""
_KEPT_SECONDS = 60


def usual_game(player: Player | None) -> Variant | None:
    """The one that they have played most of late. Of two, the later."""
    if player is None:
        return None
    with connection.cursor() as cursor:
        cursor.execute(_RECENT_GAMES, [player.pk])
        recent = [slug for [slug] in cursor.fetchall()]
    return next((VARIANTS[slug] for slug, _ in Counter(recent).most_common(1)), None)


def usual_daily(history: DailyHistory, today: date) -> Variant:
    """That of their last daily; else their usual game; else the one with the most results."""
    return history.last_variant() or usual_game(history.player) or _busiest_daily(today)


def _busiest_daily(day: date) -> Variant:
    """Every new visitor asks, so it is kept."""

    def slug() -> str | None:
        dailies = Daily.objects.filter(day=day)
        counted = dailies.annotate(results=Count("deal__standing")).filter(results__gt=0)
        return counted.order_by("-results", "slug").values_list("slug", flat=True).first()

    busiest = cache.get_or_set(f"busiest_daily:{day}", slug, _KEPT_SECONDS)
    return VARIANTS[busiest] if busiest else FIRST_SPRINT
