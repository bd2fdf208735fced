"""Menus of links."""

from collections.abc import Callable
from typing import NamedTuple

from django.utils.translation import gettext

from games.engine.variant import Variant
from games.engine.variants import full_games, sizes_of


class Choice(NamedTuple):
    label: str
    href: str
    chosen: bool


def games_and_sizes(
    shown: Variant, offered: dict[Variant, int], href: Callable[[Variant], str]
) -> dict[str, list[Choice]]:
    """Each game, leading to its size with the highest number; and the sizes of the one shown."""
    sizes = {game: [size for size in sizes_of(game) if size in offered] for game in full_games()}
    games = [
        Choice(gettext(game.name), href(max(some, key=offered.__getitem__)), game is shown.game)
        for game, some in sizes.items()
        if some
    ]
    switch = [
        Choice(gettext(size.short_name), href(size), size is shown) for size in sizes[shown.game]
    ]
    return {"games": games, "sizes": switch}
