"""A time to aim at, for a daily that nobody has finished."""

import random
from statistics import median

from django.core.cache import cache

from games.deals.models import Deal
from games.engine.variant import Variant
from games.solver.bots import pace

_DEALS = 5
_ROUNDED_TO_MS = 10_000
_KEPT_SECONDS = 3600
_DRY_POOL_SECONDS = 60


def usual_bot_time(variant: Variant) -> int | None:
    """How long a novice bot takes over a winning line, in milliseconds. None if the pool is dry.

    A date's deal is chosen only when someone starts it, so this is the median of a few that wait
    in the pool. It therefore tells nothing about the daily's own cards.
    """
    key = f"bot_time:{variant.slug}"
    if (ms := cache.get(key)) is None:
        deals = Deal.objects.filter(pooled=True, slug=variant.slug).order_by("pk")[:_DEALS]
        rng = random.Random(variant.slug)
        times = [pace(variant, deal.opening, deal.solution, "novice", rng)[-1] for deal in deals]
        ms = round(median(times) / _ROUNDED_TO_MS) * _ROUNDED_TO_MS if times else 0
        if ms or not variant.featured:  # A featured game's pool is dry only for a moment.
            cache.set(key, ms, _KEPT_SECONDS if ms else _DRY_POOL_SECONDS)
    return ms or None
