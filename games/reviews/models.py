from django.db import models

from games.attempts.models import Attempt

VISITORS = 0
"""All who are not signed in are one asker."""


class Review(models.Model):
    """A finished attempt's review: a job for the worker until it has its summary."""

    attempt = models.OneToOneField(Attempt, models.CASCADE, primary_key=True, related_name="review")
    asker = models.BigIntegerField(default=VISITORS, db_default=VISITORS)
    """The id of the player whose turn it uses."""
    asked_at = models.DateTimeField()
    """Its place in the queue. It goes to the back whenever its asker has had a turn."""
    by_its_player = models.BooleanField()
    """Those go first among one asker's."""
    claimed_at = models.DateTimeField(null=True, blank=True)
    summary = models.JSONField(null=True, blank=True)
    """From `summarize`, secrets included."""
    solver_version = models.PositiveSmallIntegerField(default=0, db_default=0)
    """Of the solver that wrote the summary."""

    class Meta:
        indexes = [
            models.Index(
                fields=["asked_at"],
                condition=models.Q(summary__isnull=True),
                name="reviews_to_do",
            )
        ]
