"""The names that the server makes up.

A guest's suits every language. The others are stored in English, and `shown_name` words them.
"""

import secrets
from typing import Protocol

from django.utils.translation import gettext, gettext_noop, pgettext_lazy

from games.solver.bots import Strength

BOT_NAMES: dict[Strength, tuple[str, ...]] = {
    "novice": (
        # Translators: Each bot is named after a bird; any with a short name will do. Put your
        # word for "Bot" before or after it, with no hyphen.
        gettext_noop("Wren Bot"),
        gettext_noop("Finch Bot"),
        gettext_noop("Robin Bot"),
    ),
    "regular": (gettext_noop("Magpie Bot"), gettext_noop("Heron Bot"), gettext_noop("Plover Bot")),
    "expert": (gettext_noop("Falcon Bot"), gettext_noop("Osprey Bot"), gettext_noop("Raven Bot")),
}
STRENGTH_NAMES = {
    "novice": pgettext_lazy("how well a bot plays", "Novice"),
    "regular": pgettext_lazy("how well a bot plays", "Regular"),
    "expert": pgettext_lazy("how well a bot plays", "Expert"),
}
DELETED = gettext_noop("Deleted player")
# Translators: In place of a name, for a game that someone also played in another browser.
MERGED = gettext_noop("Second try")
"""A merged guest is shown only where both played a daily or a challenge that had closed."""

WORDED_NAMES = frozenset({DELETED, MERGED}.union(*BOT_NAMES.values()))


class HasName(Protocol):
    @property
    def name(self) -> str: ...
    @property
    def bot(self) -> str: ...
    @property
    def is_active(self) -> bool: ...


def guest_name() -> str:
    return f"♠ {1000 + secrets.randbelow(9000)}"


def is_worded(player: HasName) -> bool:
    """A person who calls themselves "Deleted player" keeps that name in every language."""
    return player.name in WORDED_NAMES and (bool(player.bot) or not player.is_active)


def shown_name(player: HasName) -> str:
    return gettext(player.name) if is_worded(player) else player.name
