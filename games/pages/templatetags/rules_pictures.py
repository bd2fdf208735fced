"""The small pictures of cards on the rules pages."""

from typing import Any

from django import template

from games.engine.cards import FACE_DOWN, NAMES, SYMBOLS, parse_card
from games.engine.variant import Variant
from games.sentences.techniques import link_to
from games.solver.techniques import techniques_of

register = template.Library()

_SIGNS = {"…": "more", ">": "goes", "x": "refused"}
_EMPTY = "_"


@register.inclusion_tag("rules/picture.html")
def picture(drawing: str, caption: str) -> dict[str, Any]:
    """Piles and signs in a row, as in `7H > ?/8S`. The caption must say all that it shows.

    A pile lists its cards from the bottom up, and `_` is an empty one. The signs are `>` (may go
    on), `x` (may not) and `…`.
    """
    parts = [
        {"sign": _SIGNS[word]} if word in _SIGNS else {"pile": list(map(_card, word.split("/")))}
        for word in drawing.split()
    ]
    return {"parts": parts, "caption": caption}


def _card(word: str) -> dict[str, str]:
    """With the text that stands in until, or unless, a script draws it."""
    if word in (FACE_DOWN, _EMPTY):
        return {"face": word, "text": ""}
    card = parse_card(word)
    return {"face": NAMES[card], "text": SYMBOLS[card]}


@register.simple_tag
def techniques(variant: Variant) -> list[dict[str, str]]:
    return [link_to(each, variant) for each in techniques_of(variant)]
