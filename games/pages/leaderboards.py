"""The leaderboards, as plain links and one search form."""

from typing import Any
from urllib.parse import urlencode

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

from games.engine.variant import Variant
from games.engine.variants import VARIANTS, find_variant, sizes_of
from games.leaderboards.ratings import PROVISIONAL_RACES
from games.leaderboards.totals import GAMES_FOR_A_WIN_RATE, WINS_FOR_A_MEAN_TIME
from games.pages.choices import Choice, games_and_sizes
from games.pages.queries import read_query
from games.players.sessions import visitor
from games.reports.leaderboard_menus import Menus, variants_with_rows
from games.reports.leaderboards import MAX_MATCHES, LeaderboardWanted, leaderboard_of
from games.reports.usual_game import FIRST_SPRINT, usual_game

_FEW = 10
"""A list this short has the search below it."""
LABELS = {
    "by": {
        "wins": _("Deals solved"),
        "race_wins": _("Races won"),
        "time": _("Best time"),
        "mean_time": _("Average time"),
        "win_rate": _("Solve rate"),
        "rating": _("Rating"),
    },
    "period": {
        "today": _("Today"),
        "week": _("This week"),
        "month": _("This month"),
        "all": _("All time"),
    },
    "difficulty": {
        "any": _("All deals"),
        "easy": pgettext_lazy("difficulty", "Easy"),
        "medium": pgettext_lazy("difficulty", "Medium"),
        "hard": pgettext_lazy("difficulty", "Hard"),
    },
    "among": {"everyone": _("Everyone"), "rivals": _("People I have raced")},
}
_WHO_IS_LISTED = {
    "wins": (_("A deal counts if you solve it with no help."), 0),
    "race_wins": (_("To win a race, finish ahead of every other person. Bots do not count."), 0),
    "win_rate": (_("You are listed after %(number)s games."), GAMES_FOR_A_WIN_RATE),
    "time": (_("Dailies and challenges do not count here."), 0),
    "mean_time": (
        _("You are listed after solving %(number)s deals. Dailies and challenges do not count."),
        WINS_FOR_A_MEAN_TIME,
    ),
    "rating": (
        _("A rating goes up when you beat people in a race. It is new until race %(number)s."),
        PROVISIONAL_RACES,
    ),
}


def leaderboard(request: HttpRequest, slug: str) -> HttpResponse:
    variant, viewer = find_variant(slug), visitor(request)
    menus = Menus(variant, read_query(request, LeaderboardWanted), viewer)
    wanted = menus.wanted
    shown = leaderboard_of(variant, wanted, viewer, menus.rivals)
    if shown.page > shown.pages:
        return redirect(_href(variant, wanted, page=shown.pages))
    offered, played = menus.offered(shown), [*variants_with_rows(), *sizes_of(variant)]
    # Each game leads to a size that has results, and to this size if both or neither have.
    preferred = {
        each: 2 * (each in played) + (each.short_name == variant.short_name)
        for each in VARIANTS.values()
    }
    searched, (who_is_listed, number) = bool(wanted.q.strip()), _WHO_IS_LISTED[wanted.by]
    context = {
        "variant": variant,
        "wanted": wanted,
        "board": shown,
        "menus": {
            field: [
                Choice(
                    str(label),
                    _href(variant, offered[field][value]),
                    value == getattr(wanted, field),
                )
                for value, label in labels.items()
                if value in offered[field]
            ]
            for field, labels in LABELS.items()
        },
        "figure": LABELS["by"][wanted.by],
        **games_and_sizes(variant, preferred, lambda each: _href(each, wanted)),
        "kept": _query(wanted),
        "filtered": _query(wanted).keys() - {"q"},
        "chosen": [
            labels[getattr(wanted, field)]
            for field, labels in LABELS.items()
            if field in _query(wanted)
        ],
        "searched": searched,
        "search_first": searched or shown.count > _FEW,
        "you_elsewhere": shown.you not in shown.rows,
        "unsearched": _href(variant, wanted, q=None),
        "your_page": shown.your_page and _href(variant, wanted, q=None, page=shown.your_page),
        "who_is_listed": who_is_listed % {"number": number},
        "needs_rivals": wanted.by in ("race_wins", "rating") or wanted.among == "rivals",
        "too_many_matches": searched and shown.count >= MAX_MATCHES,
    }
    return render(request, "leaderboards/leaderboard.html", context)


def first_leaderboard(request: HttpRequest) -> HttpResponse:
    variant = usual_game(visitor(request)) or next(iter(variants_with_rows()), FIRST_SPRINT)
    return redirect("leaderboard", slug=variant.slug)


def _query(wanted: LeaderboardWanted) -> dict[str, Any]:
    return wanted.model_dump(exclude_defaults=True, exclude={"page"})


def _href(variant: Variant, wanted: LeaderboardWanted, **changes: object) -> str:
    query = urlencode({name: value for name, value in (_query(wanted) | changes).items() if value})
    return f"/leaderboards/{variant.slug}?{query}".rstrip("?")
