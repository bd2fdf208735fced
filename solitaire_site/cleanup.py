"""Deleting what nobody will ask for again. Every server does it hourly; no result is touched."""

import logging
import time
from datetime import timedelta
from typing import Any

from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet

from games import clock
from games.accounts.models import DeviceLink
from games.attempts.models import Attempt
from games.challenges.models import Challenge
from games.clubs.lifecycle import delete_empty_clubs
from games.clubs.models import Membership
from games.deals.models import Deal
from games.leaderboards.models import Leaderboard, Total
from games.players.models import Player
from games.races.models import Room, Seat

logger = logging.getLogger(__name__)

EXPIRED_ROOM_LIFE = timedelta(days=30)
"""Until then its link says that it expired, and not that it never was."""
UNUSED_GUEST_LIFE = timedelta(days=90)
_BATCH = 200
"""Rows deleted in one transaction, as on SQLite every move waits behind it."""


def clean_up() -> None:
    now = clock.now()
    sessions = _delete(Session.objects.filter(expire_date__lt=now))
    delete_empty_clubs()
    rooms = _delete(Room.objects.filter(expired=True, active_at__lt=now - EXPIRED_ROOM_LIFE))
    _delete(DeviceLink.objects.filter(expires_at__lt=now))
    unplayed = ~Exists(Attempt.objects.filter(deal=OuterRef("pk")))
    over = Challenge.objects.filter(deal__closes_at__lt=now - EXPIRED_ROOM_LIFE)
    _delete(Deal.objects.filter(unplayed, pk__in=over.values("deal")))
    guests = _delete(
        Player.objects.filter(
            ~Exists(Attempt.objects.filter(player=OuterRef("pk"))),
            ~Exists(Seat.objects.filter(player=OuterRef("pk"))),
            ~Exists(Membership.objects.filter(player=OuterRef("pk"), left_on=None)),
            username=None,
            bot="",
            banned=False,
            merged_into=None,
            seen_at__lt=now - UNUSED_GUEST_LIFE,
        )
    )
    # A day's grace, since another process's clock may be a little behind.
    past = Leaderboard.objects.filter(expires__lt=now.date())
    _delete(Total.objects.filter(board__in=list(past)))
    past.delete()
    if sessions or rooms or guests:
        logger.info("Cleaned up %s sessions, %s rooms and %s guests", sessions, rooms, guests)


def _delete(unwanted: QuerySet[Any]) -> int:
    keys, deleted = unwanted.order_by("pk").values_list("pk", flat=True), 0
    batch = list(keys[:_BATCH])
    while batch:
        began = time.monotonic()
        with transaction.atomic():
            # Asked again under the lock: a guest may have come back, or another process be here.
            still = unwanted.filter(pk__in=batch).select_for_update(skip_locked=True)
            locked = unwanted.model.objects.filter(pk__in=list(still.values_list("pk", flat=True)))
            deleted += locked.delete()[1].get(unwanted.model._meta.label, 0)
        time.sleep(time.monotonic() - began)  # SQLite's lock keeps no queue, so leave it free.
        batch = list(keys.filter(pk__gt=batch[-1])[:_BATCH])
    return deleted
