"""Choosing a game and its size, and the offer to learn it."""

import json
from functools import cache
from typing import Any

from django import template
from django.utils.safestring import SafeString
from django.utils.translation import get_language, gettext

from games.engine.variant import Variant
from games.engine.variants import VARIANTS, full_games, sizes_of
from games.pages.fragments import render_cached
from games.pages.lessons import lesson_file

register = template.Library()


@register.inclusion_tag("parts/game_picker.html")
def game_picker(chosen: Variant | None = None, *, tiles: bool = False) -> dict[str, Any]:
    """Its form gets the slug as `variant`. With `tiles`, the games are pictures and not a list."""
    chosen = chosen or full_games()[0]
    games = full_games()
    smallest_first = sorted(VARIANTS.values(), key=lambda each: each.size_of is None)
    return {
        "chosen": chosen,
        "tiles": tiles,
        "games": games,
        "leading": [game for game in games if game.featured or game.well_known],
        "others": [game for game in games if not (game.featured or game.well_known)],
        "sizes": list(dict.fromkeys(each.short_name for each in smallest_first)),
        "names": json.dumps({slug: gettext(each.name) for slug, each in VARIANTS.items()}),
        "slugs": json.dumps(
            {game.slug: {size.short_name: size.slug for size in sizes_of(game)} for game in games}
        ),
    }


@register.simple_tag
def practice_offer() -> SafeString:
    """The dialog that js/practice/offer.js opens."""
    return render_cached("parts/practice_offer.html", games=_games_with_lessons(get_language()))


@cache
def _games_with_lessons(_language: str) -> str:
    taught = (each for each in VARIANTS.values() if lesson_file(each.game).exists())
    games = {
        each.slug: {"slug": each.game.slug, "name": gettext(each.game.name)} for each in taught
    }
    return json.dumps(games)
