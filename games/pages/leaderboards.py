"""The leaderboards, as plain links and one search form."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.engine.variant import Variant
from games.engine.variants import VARIANTS, find_variant, sizes_of
from games.leaderboards.ratings import PROVISIONAL_RACES
from games.leaderboards.totals import GAMES_FOR_A_WIN_RATE, WINS_FOR_A_MEAN_TIME
from games.pages.choices import Choice, games_and_sizes
from games.pages.queries import read_query
from games.players.sessions import visitor
from games.reports.leaderboard_menus import Menus, variants_with_rows
from games.reports.leaderboards import MAX_MATCHES, LeaderboardWanted, leaderboard_of

_FEW = 10
"""A list this short needs no search."""
_LABELS = {
    "by": {
        "wins": "Deals solved",
        "race_wins": "Races won",
        "time": "Best time",
        "mean_time": "Average time",
        "win_rate": "Solve rate",
        "rating": "Rating",
    },
    "period": {"today": "Today", "week": "This week", "month": "This month", "all": "All time"},
    "difficulty": {"any": "All deals", "easy": "Easy", "medium": "Medium", "hard": "Hard"},
    "among": {"everyone": "Everyone", "rivals": "People I have raced"},
}
_WHO_IS_LISTED = {
    "wins": "A deal counts if you solve it without a hint: alone, in a race or in the daily.",
    "race_wins": "You win a race by finishing ahead of every other person. Bots don't count.",
    "win_rate": f"This is the share of deals solved, listed after {GAMES_FOR_A_WIN_RATE} games.",
    "time": "Press a time to watch that game. A daily's time counts only in that daily.",
    "mean_time": f"An average is listed after {WINS_FOR_A_MEAN_TIME} deals solved, dailies aside.",
    "rating": "Your rating goes up when you beat people in a race. It is marked new until you "
    f"have run {PROVISIONAL_RACES}.",
}


def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    variant, viewer = find_variant(slug), visitor(request)
    menus = Menus(variant, read_query(request, LeaderboardWanted), viewer)
    wanted = menus.wanted
    shown = leaderboard_of(variant, wanted, viewer)
    if shown.page > shown.pages:
        return redirect(_href(variant, wanted, page=shown.pages))
    offered, played = menus.offered(shown), [*variants_with_rows(), *sizes_of(variant)]
    same_size = {each: int(each.short_name == variant.short_name) for each in played}
    context = {
        "variant": variant,
        "wanted": wanted,
        "board": shown,
        "menus": {
            field: [
                Choice(
                    label, _href(variant, offered[field][value]), value == getattr(wanted, field)
                )
                for value, label in labels.items()
                if value in offered[field]
            ]
            for field, labels in _LABELS.items()
        },
        "figure": _LABELS["by"][wanted.by],
        **games_and_sizes(variant, same_size, lambda each: f"/leaderboards/{each.slug}"),
        "kept": _query(wanted),
        "filtered": _query(wanted).keys() - {"q"},
        "searchable": wanted.q.strip() or shown.count > _FEW,
        "you_elsewhere": shown.you not in shown.rows,
        "unsearched": _href(variant, wanted, q=None),
        "your_page": shown.your_page and _href(variant, wanted, q=None, page=shown.your_page),
        "who_is_listed": _WHO_IS_LISTED[wanted.by],
        "needs_rivals": wanted.by in ("race_wins", "rating") or wanted.among == "rivals",
        "too_many_matches": wanted.q.strip() and shown.count >= MAX_MATCHES,
    }
    return render(request, "leaderboards/leaderboard.html", context)


def first_leaderboard(request: HttpRequest) -> HttpResponse:
    return redirect("leaderboard", slug=next(iter(variants_with_rows() or VARIANTS.values())).slug)


def _query(wanted: LeaderboardWanted) -> dict[str, Any]:
    return wanted.model_dump(exclude_defaults=True, exclude={"page"})


def _href(variant: Variant, wanted: LeaderboardWanted, **changes: object) -> str:
    query = urlencode({name: value for name, value in (_query(wanted) | changes).items() if value})
    return f"/leaderboards/{variant.slug}?{query}".rstrip("?")
