"""The rules of each variant, as data."""

from typing import Any

from django.http import HttpRequest
from ninja import Router

from games.engine.variants import find_variant
from games.locales import translated_table

router = Router(tags=["Variants"])


@router.get("/variants/{slug}", response=dict[str, Any])
def variant_table(request: HttpRequest, slug: str) -> dict[str, Any]:
    """The variant's piles, the cards that each takes on each top card, and its layouts."""
    return translated_table(find_variant(slug))
