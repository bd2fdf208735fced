"""A player's profile."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from pydantic import BaseModel

from games.engine.variants import find_variant
from games.pages.choices import games_and_sizes
from games.pages.queries import read_query
from games.players.sessions import visitor
from games.reports.head_to_head import head_to_head
from games.reports.paging import PageNumber, PageWanted
from games.reports.profiles import (
    RatingPoint,
    find_player,
    history_of,
    profile_of,
    ratings_of,
)

_CHARTED_RACES = 100
_GRID_STEP = 50


class ProfileWanted(BaseModel):
    variant: str | None = None
    page: PageNumber = 1
    rivals: PageNumber = 1


def profile_page(request: HttpRequest, player_id: int) -> HttpResponse:
    wanted, player = read_query(request, ProfileWanted), find_player(player_id)
    if player.pk != player_id:
        return redirect(f"/players/{player.pk}?{request.GET.urlencode()}".rstrip("?"))
    profile = profile_of(player)
    context: dict[str, Any] = {
        "profile": profile,
        "own": player == request.user,
        "history": history_of(player, PageWanted(page=wanted.page, size=10)),
        "rivals": head_to_head(player, PageWanted(page=wanted.rivals, size=10), visitor(request)),
    }
    if profile.variants:
        asked = wanted.variant and find_variant(wanted.variant).slug
        shown = max(profile.variants, key=lambda each: (each.variant == asked, each.played))
        variant = find_variant(shown.variant)
        ratings = ratings_of(player, variant, PageWanted(size=_CHARTED_RACES))
        played = {find_variant(each.variant): each.played for each in profile.variants}
        context |= games_and_sizes(variant, played, lambda each: f"?variant={each.slug}")
        context |= {"variant": variant, "figures": shown, "chart": _chart(ratings.rows[::-1])}
    return render(request, "profiles/profile.html", context)


def _chart(points: list[RatingPoint]) -> dict[str, Any] | None:
    """A line through the ratings, in a box of 100 by 100."""
    if len(points) < 2:
        return None
    ratings = [point.rating for point in points]
    low = min(ratings) // _GRID_STEP * _GRID_STEP
    high = (max(ratings) // _GRID_STEP + 1) * _GRID_STEP
    line = " ".join(
        f"{100 * n / (len(ratings) - 1):.1f},{100 * (high - rating) / (high - low):.1f}"
        for n, rating in enumerate(ratings)
    )
    return {
        "line": line,
        "levels": [high, (high + low) // 2, low],
        "first": points[0],
        "last": points[-1],
        "peak": max(ratings),
        "races": len(points),
    }
