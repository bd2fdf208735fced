from datetime import timedelta

from django.db import models

from games import clock
from games.players.models import Player


class Submission(models.Model):
    """The last form that was sent from one copy of a page."""

    KEPT = timedelta(minutes=1)

    digest = models.CharField(primary_key=True, max_length=64)
    """Of its address and fields."""
    page = models.CharField(max_length=64)
    """A digest of the CSRF token, which is masked afresh for each copy of a page."""
    sent_at = models.DateTimeField(default=clock.now, db_index=True)
    answer = models.TextField(blank=True)
    """Sealed with the fields, as it may hold a session's cookie. Empty until there is one."""


class ReplacedName(models.Model):
    """A name that an operator took from this player, who may not choose it again."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    digest = models.CharField(max_length=64, db_index=True)
    """Not the name itself, which must not outlast its player's deletion."""


class DeviceLink(models.Model):
    """An offer to sign one more browser in as this player."""

    token = models.CharField(primary_key=True, max_length=22)
    player = models.ForeignKey(Player, models.CASCADE, related_name="+")
    session_key = models.CharField(max_length=40, db_index=True)
    password = models.CharField(max_length=128)
    """The player's hash when it was made. Changing it ends the session, and so the link."""
    expires_at = models.DateTimeField()
