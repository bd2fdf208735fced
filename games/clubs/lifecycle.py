"""What becomes of clubs when a player is merged, deleted or banned, and when nobody is left."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from typing import Any

from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games import clock
from games.clubs.finding import lock_club
from games.clubs.joining import ensure_leader, leave_club
from games.clubs.league import forget_settled_days, store_finished_months
from games.clubs.models import Club, Membership
from games.players.models import Player
from games.races.changes import advance_room
from games.races.loading import lock_room

EMPTY_CLUB_LIFE = timedelta(days=30)
"""Until then its link works, and whoever joins first runs it."""


@contextmanager
def changing_members(*players: Player) -> Iterator[None]:
    """Around a change to locked players: their clubs' past is stored first, and keeps a leader."""
    clubs = list(_ever_joined(*players).select_for_update(no_key=True))
    for club in clubs:
        store_finished_months(club)
    yield
    for club in clubs:
        lock_club(club)
        ensure_leader(club)
        forget_settled_days(club)


def hand_over_clubs(guest: Player, account: Player) -> None:
    """Where both are members, the earlier stay stands; where both were placed, the better."""
    with changing_members(guest, account):
        stays = Membership.objects.filter(player__in=[guest, account], left_on=None)
        _keep_first_of_each(stays.order_by("joined_on", "pk"), "club")
        placings = guest.placings.all() | account.placings.all()
        _keep_first_of_each(placings.order_by("rank"), "club", "month")
        guest.memberships.update(player=account)
        guest.placings.update(player=account)
        Club.objects.filter(leader=guest).update(leader=account)


def leave_all_clubs(player: Player) -> None:
    for club in _ever_joined(player):
        leave_club(club, player.pk)


@transaction.atomic
def delete_club(club: Club) -> None:
    """Its room becomes an ordinary one, and expires as they do."""
    lock_club(club)
    room = lock_room(club.room_id)
    club.delete()
    room.for_club = False
    advance_room(room)


def delete_empty_clubs() -> None:
    members = Membership.objects.filter(club=OuterRef("pk"), left_on=None)
    empty = Club.objects.filter(~Exists(members), changed_at__lt=clock.now() - EMPTY_CLUB_LIFE)
    for club_id in list(empty.values_list("pk", flat=True)):
        with transaction.atomic():
            if club := empty.filter(pk=club_id).select_for_update(skip_locked=True).first():
                delete_club(club)


def _ever_joined(*players: Player) -> QuerySet[Club]:
    stays = Membership.objects.filter(player__in=players)
    return Club.objects.filter(pk__in=stays.values("club")).order_by("pk")


def _keep_first_of_each(rows: QuerySet[Any], *fields: str) -> None:
    first = {tuple(key): pk for pk, *key in reversed(list(rows.values_list("pk", *fields)))}
    rows.exclude(pk__in=first.values()).delete()
