from django.db import models

from games.players.models import Player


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
    used_by = models.CharField(max_length=64, blank=True, db_default="")
    """The secret of the form that used it, which alone may use it again."""
