"""What each technique is called, in hints, in reviews and on the rules pages."""

from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_noop as _

from games.engine.variant import Variant
from games.solver.techniques import Technique

_NAMES = {
    Technique.TURN_UP: _("Turn up cards first"),
    Technique.CHAIN: _("Send cards home in a chain"),
    Technique.RESERVES_FIRST: _("Play the reserves first"),
    Technique.SPOTS_FIRST: _("Play the spots before the stock"),
    Technique.WASTE_FIRST: _("Check the waste before you cover it"),
    Technique.WAIT: _("Save places at home for the stock"),
    Technique.PARK: _("Move cards out of the way"),
    Technique.CELLS: _("Use a cell only for a moment"),
    Technique.WASTE_CARD: _("Make a place with a waste card"),
    Technique.EMPTY_COLUMN: _("Use an empty column"),
    Technique.SPREAD: _("Keep foundations on different ranks"),
    Technique.BORROW: _("Borrow a card from home"),
    Technique.PASS: _("Pass cards between foundations"),
    Technique.LAST_CARD: _("Keep an Ace or King for last"),
}


def link_to(technique: Technique, variant: Variant) -> dict[str, str]:
    """Its slug, its name in the reader's language, and the address of its explanation."""
    page = reverse("rules", args=[variant.game.slug])
    return {"slug": technique, "name": gettext(_NAMES[technique]), "url": f"{page}#{technique}"}
