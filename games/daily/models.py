from django.db import models

from games.deals.models import Deal, OfVariant


class Daily(OfVariant):
    """One variant's deal for one date. The first player to start it claims the deal."""

    deal = models.OneToOneField(Deal, models.PROTECT, primary_key=True, related_name="daily")
    day = models.DateField()

    class Meta:
        verbose_name_plural = "dailies"
        constraints = [models.UniqueConstraint(fields=["day", "slug"], name="one_daily_a_day")]


class Numbering(models.Model):
    """At most one row, for all games."""

    first_day = models.DateField()
    """The date of the site's daily number 1."""
