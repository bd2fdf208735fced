"""The way from a result back to the clubs that it was played for. Only members are shown it."""

from datetime import date
from typing import NamedTuple

from games.clubs.access import clubs_of
from games.clubs.models import Club
from games.engine.variant import Variant
from games.players.models import Player
from games.zones import reader_today

_MOST = 3


class ClubLink(NamedTuple):
    name: str
    path: str


def links_from_daily(player: Player | None, variant: Variant, day: date) -> tuple[ClubLink, ...]:
    """A club's own page shows today's results. Another date's have a page of their own."""
    if player is None:
        return ()
    stays = player.memberships.current().filter(joined_on__lte=day).select_related("club")
    clubs = [stay.club for stay in stays.order_by("club") if stay.club.variant_on(day) == variant]
    page = "" if day == reader_today() else f"/today?day={day}"
    return tuple(_link(club, page) for club in clubs[:_MOST])


def links_from_series(player: Player | None, series_id: int | None) -> tuple[ClubLink, ...]:
    clubs = clubs_of(player).filter(room__series=series_id) if player and series_id else ()
    return tuple(map(_link, clubs))


def _link(club: Club, page: str = "") -> ClubLink:
    return ClubLink(club.name, club.members_path + page)
