"""How to play, on one page for all sizes of a game. Its text and its lesson are optional."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.engine.cards import NAMES
from games.engine.variants import find_variant, full_games, sizes_of
from games.pages.lessons import lesson_for, sample_opening


def index(request: HttpRequest) -> HttpResponse:
    return render(request, "rules/index.html", {"games": full_games()})


def rules(request: HttpRequest, slug: str) -> HttpResponse:
    variant = find_variant(slug).game
    if slug != variant.slug:
        return redirect("rules", slug=variant.slug)
    lesson = lesson_for(variant)
    piles = zip(variant.piles, sample_opening(variant, lesson), strict=True)
    sample = {
        "variant": slug,
        "opening": {pile.name: [NAMES[card] for card in cards] for pile, cards in piles},
        "steps": lesson.model_dump()["steps"] if lesson else [],
    }
    context = {
        "variant": variant,
        "lesson": lesson,
        "has_lesson": lesson is not None,
        "sample": sample,
        "sizes": tuple(sizes_of(variant)),
    }
    return render(request, [f"rules/games/{slug}.html", "rules/page.html"], context)
