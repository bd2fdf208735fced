"""Who is coming to the next race night.

An answer names the night's start, so it lapses by itself when that night has passed or is moved.
"""

from datetime import UTC, datetime

from django.db import transaction

from games.clubs.access import check_member, lock_club
from games.clubs.models import Club, Membership
from games.clubs.race_night import next_night
from games.errors import Conflict, NotFound
from games.players.models import Player


@transaction.atomic
def say_coming(club: Club, player: Player, night: datetime, *, coming: bool) -> None:
    """`night` is the start that they were shown, so that nobody agrees to a time unseen."""
    lock_club(club)
    stay = check_member(club, player)
    if (start := _start(club)) is None:
        raise NotFound("no_weekly_time")
    if night != start:
        raise Conflict("night_changed")
    stay.coming_at = start if coming else None
    stay.save(update_fields=["coming_at"])


def who_is_coming(club: Club) -> list[int]:
    if (start := _start(club)) is None:
        return []
    return list(club.members().filter(coming_at=start).values_list("player", flat=True))


def pass_on_answer(dropped: Membership, kept: Membership) -> None:
    """When two stays in one club become one, a yes from either holds."""
    if dropped.coming_at and dropped.coming_at == _start(dropped.club):
        Membership.objects.filter(pk=kept.pk).update(coming_at=dropped.coming_at)


def _start(club: Club) -> datetime | None:
    # In UTC, as a zoned time in the hour of a change of clocks equals none in another zone.
    night = next_night(club)
    return night.astimezone(UTC) if night else None
