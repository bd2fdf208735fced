from django.db import models


class Score(models.Model):
    """The points that one attempt earned towards a table. They are written once."""

    # No constraints: checking one would take a lock out of its order.
    attempt = models.ForeignKey(
        "attempts.Attempt", models.CASCADE, related_name="+", db_constraint=False
    )
    deal = models.ForeignKey(
        "deals.Deal", models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )
    """Names the round."""
    player = models.ForeignKey(
        "players.Player", models.CASCADE, related_name="+", db_constraint=False
    )
    """A merge moves it only while its table is open, so that no sum of two takes a title."""
    points = models.PositiveSmallIntegerField(null=True)
    """Null until the round is over."""
    hidden = models.BooleanField(default=False)
    """It was voided, or its player has another that stands in this round."""

    class Meta:
        abstract = True
