"""The variants on offer, in the order that pages list them."""

from games.engine.variant import Variant
from games.engine.variants.aces_and_kings import ACES_AND_KINGS
from games.engine.variants.box_kite import BOX_KITE
from games.engine.variants.deuces_and_queens import DEUCES_AND_QUEENS
from games.engine.variants.double_aces_and_kings import DOUBLE_ACES_AND_KINGS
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
        ACES_AND_KINGS,
        DOUBLE_ACES_AND_KINGS,
    )
}


def find_variant(text: str) -> Variant:
    """The variant that someone means by its slug, in any case and with spaces for hyphens."""
    variant = VARIANTS.get(fold(text).replace(" ", "-").replace("_", "-"))
    if variant is None:
        raise NotFound(f"Unknown variant {quote(text)}. The variants are {', '.join(VARIANTS)}.")
    return variant
