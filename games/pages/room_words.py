"""What a room's page needs to show a `room` frame in its reader's language."""

from collections.abc import Mapping

from django.utils.translation import gettext

from games.attempts.models import CAVEATS
from games.engine.variants import VARIANTS
from games.players.made_up_names import STRENGTH_NAMES, WORDED_NAMES


def room_words() -> dict[str, Mapping[str, object]]:
    return {
        "games": {slug: gettext(variant.name) for slug, variant in VARIANTS.items()},
        "names": {name: gettext(name) for name in sorted(WORDED_NAMES)},
        "strengths": STRENGTH_NAMES,
        "caveats": CAVEATS,
    }
