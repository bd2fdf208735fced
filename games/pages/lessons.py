"""A variant's guided practice. It is a TOML file beside the variant's rules text."""

import tomllib
from pathlib import Path

from django.conf import settings
from django.utils.translation import gettext
from pydantic import BaseModel, field_serializer

from games.engine.cards import parse_card
from games.engine.shuffle import Opening, deal_cards
from games.engine.variant import Variant


class Step(BaseModel, extra="forbid"):
    say: str
    move: str | None = None
    times: int = 1
    """More than once teaches taking a card from deeper in a pile."""
    hold: str | None = None
    """A pile to press and hold, in place of a move."""

    @field_serializer("say")
    def _translate(self, say: str) -> str:
        return gettext(say)


class Lesson(BaseModel, extra="forbid"):
    tops: dict[str, str]
    """The cards that the steps need on each pile, from its top down."""
    steps: list[Step]
    closing: str


def lesson_file(variant: Variant) -> Path:
    return settings.FRONTEND_DIR / "templates/rules/games" / f"{variant.slug}.toml"


def lesson_for(variant: Variant) -> Lesson | None:
    file = lesson_file(variant)
    return Lesson(**tomllib.loads(file.read_text(encoding="utf-8"))) if file.exists() else None


def sample_opening(variant: Variant, lesson: Lesson | None) -> Opening:
    """A deal like any other, but with the lesson's cards on top."""
    shuffled = deal_cards(variant, "practice")
    tops = lesson.tops if lesson else {}
    bases = [bytes([] if pile.base is None else [pile.base]) for pile in variant.piles]
    wanted = [bytes(map(parse_card, tops.get(pile.name, "").split())) for pile in variant.piles]
    spare = bytearray(b"".join(shuffled))
    for card in b"".join(bases + wanted):
        spare.remove(card)
    return tuple(
        base + bytes(spare.pop() for _ in range(len(cards) - len(base + top))) + top[::-1]
        for cards, base, top in zip(shuffled, bases, wanted, strict=True)
    )
