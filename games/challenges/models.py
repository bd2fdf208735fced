from django.db import models

from games import clock
from games.deals.models import Deal
from games.players.models import Player


class Challenge(models.Model):
    """A deal that anyone with the code may try once, until the deal's `closes_at`."""

    deal = models.OneToOneField(Deal, models.CASCADE, primary_key=True, related_name="challenge")
    code = models.CharField(max_length=12, unique=True)
    maker = models.ForeignKey(Player, models.SET_NULL, null=True, related_name="challenges")
    created_at = models.DateTimeField(default=clock.now)
    cut_short = models.BooleanField(default=False)
    """Ended early, or about to be: no further try starts."""

    class Meta:
        db_table = "daily_challenge"

    def __str__(self) -> str:
        return self.code

    def get_absolute_url(self) -> str:
        return f"/challenges/{self.code}"

    @property
    def shown_maker(self) -> Player | None:
        """Nobody, once they are deleted or banned. The challenge goes on for the others."""
        return self.maker if self.maker and self.maker.is_active and not self.maker.banned else None
