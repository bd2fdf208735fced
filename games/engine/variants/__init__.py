"""The variants on offer, in the order that pages list them."""

from games.engine.variant import Variant
from games.engine.variants.aces_and_kings import ACES_AND_KINGS
from games.engine.variants.box_kite import BOX_KITE, BOX_KITE_SPRINT
from games.engine.variants.deuces_and_queens import DEUCES_AND_QUEENS, DEUCES_AND_QUEENS_SPRINT
from games.engine.variants.double_aces_and_kings import DOUBLE_ACES_AND_KINGS
from games.engine.variants.freecell import FREECELL
from games.engine.variants.klondike import KLONDIKE, KLONDIKE_3
from games.errors import NotFound
from games.typed_text import fold, quote

VARIANTS = {
    variant.slug: variant
    for variant in (
        BOX_KITE,
        DEUCES_AND_QUEENS,
        KLONDIKE,
        KLONDIKE_3,
        FREECELL,
        ACES_AND_KINGS,
        DOUBLE_ACES_AND_KINGS,
        BOX_KITE_SPRINT,
        DEUCES_AND_QUEENS_SPRINT,
    )
}


def full_games() -> list[Variant]:
    """One variant for each game, whatever sizes it comes in."""
    return [variant for variant in VARIANTS.values() if variant.size_of is None]


def sizes_of(variant: Variant) -> list[Variant]:
    """Every size of the variant's game, smallest first."""
    sizes = (each for each in VARIANTS.values() if each.game is variant.game)
    return sorted(sizes, key=lambda each: each.cards)


def find_variant(text: str) -> Variant:
    """The variant that someone means by its slug, in any case and with spaces for hyphens."""
    variant = VARIANTS.get(fold(text).replace(" ", "-").replace("_", "-"))
    if variant is None:
        raise NotFound("no_such_variant", text=quote(text), variants=", ".join(VARIANTS))
    return variant
