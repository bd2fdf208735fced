"""A player's profile."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from pydantic import BaseModel

from games.attempts.models import State
from games.engine.variants import find_variant
from games.pages.choices import games_and_sizes
from games.pages.profile_charts import cards_chart, ratings_chart, times_chart
from games.pages.queries import read_query
from games.players.models import Player
from games.players.sessions import visitor
from games.reports.head_to_head import head_to_head
from games.reports.paging import PageNumber, PageWanted
from games.reports.profiles import Profile, find_player, history_of, latest_ratings, profile_of
from games.reports.progress import RECENT_GAMES, progress_of

_COMPARED_RACES = 100
"""The API compares them all. The page reads only so many, or it would slow as they play."""


class ProfileWanted(BaseModel):
    variant: str | None = None
    page: PageNumber = 1
    rivals: PageNumber = 1


def profile_page(request: HttpRequest, player_id: int) -> HttpResponse:
    wanted, player = read_query(request, ProfileWanted), find_player(player_id)
    if player.pk != player_id:
        return redirect(f"/players/{player.pk}?{request.GET.urlencode()}".rstrip("?"))
    profile = profile_of(player)
    rivals_wanted = PageWanted(page=wanted.rivals, size=10)
    rivals = head_to_head(player, rivals_wanted, visitor(request), _COMPARED_RACES)
    races = sum(each.races for each in profile.variants)
    you = [rivals.you] if rivals.you and rivals.you not in rivals.rows else []
    context = {
        "profile": profile,
        "own": player == request.user,
        "history": history_of(player, PageWanted(page=wanted.page, size=10), count_all=False),
        "rivals": rivals,
        "compared_races": _COMPARED_RACES if races > _COMPARED_RACES else None,
        "rival_rows": [*rivals.rows, *you],
        **(_progress(player, profile, wanted.variant) if profile.variants else {}),
    }
    return render(request, "profiles/profile.html", context)


def _progress(player: Player, profile: Profile, slug: str | None) -> dict[str, Any]:
    """At the game asked for, or else at the one that they play most."""
    asked = slug and find_variant(slug).slug
    figures = max(profile.variants, key=lambda each: (each.variant == asked, each.first_tries))
    variant = find_variant(figures.variant)
    played = {find_variant(each.variant): each.first_tries for each in profile.variants}
    progress = progress_of(player, variant)
    ratings = latest_ratings(player, variant, RECENT_GAMES)
    return {
        **games_and_sizes(variant, played, lambda each: f"?variant={each.slug}"),
        "variant": variant,
        "figures": figures,
        "progress": progress,
        "ratings": ratings,
        "cards_chart": cards_chart(progress, variant),
        "times_chart": times_chart(progress),
        "ratings_chart": ratings_chart(ratings),
        "any_recent": {
            "unsolved": any(game.state != State.CLEARED for game in progress.recent),
            "helped": any(game.helped for game in progress.recent),
            "head_start": any(game.head_start for game in progress.recent),
        },
    }
