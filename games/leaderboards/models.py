from typing import Literal, get_args

from django.db import models

from games.attempts.models import Attempt
from games.players.models import Player

Sort = Literal["wins", "race_wins", "win_rate", "time", "mean_time", "rating"]


class Leaderboard(models.Model):
    """One variant's totals for a period and a difficulty."""

    name = models.CharField(max_length=80, unique=True)
    expires = models.DateField(null=True, blank=True, db_index=True)
    """The first day after its period; null if it is kept for good."""

    class Meta:
        db_table = "leaderboards_board"


class Total(models.Model):
    """A player's figures on one leaderboard."""

    pk = models.CompositePrimaryKey("player_id", "board_id")
    # Checking a constraint would lock the player's row after their totals, and a ban takes those
    # two locks in the other order.
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    board = models.ForeignKey(
        Leaderboard, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )

    played = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    races = models.IntegerField(default=0)
    race_wins = models.IntegerField(default=0)
    timed_wins = models.IntegerField(default=0)
    """Wins but for those whose times rank only in their deal's own standings."""
    total_ms = models.BigIntegerField(default=0)
    best_ms = models.IntegerField(null=True)
    best_attempt = models.BigIntegerField(null=True)
    best_deal = models.BigIntegerField(null=True)
    rated_races = models.IntegerField(default=0)
    """With `mu` and `sigma`, the player's skill after the latest rated race counted here."""
    mu = models.FloatField(default=0)
    sigma = models.FloatField(default=0)

    # A score for each `Sort`. The lowest leads; null where that order does not list the player.
    by_wins = models.BigIntegerField(null=True)
    by_race_wins = models.BigIntegerField(null=True)
    by_win_rate = models.BigIntegerField(null=True)
    by_time = models.BigIntegerField(null=True)
    by_mean_time = models.BigIntegerField(null=True)
    by_rating = models.BigIntegerField(null=True)

    class Meta:
        indexes = [
            models.Index(
                fields=["board", f"by_{sort}", "player"],
                condition=models.Q(**{f"by_{sort}__isnull": False}),
                name=f"totals_by_{sort}",
            )
            for sort in get_args(Sort)
        ]

    @property
    def mean_ms(self) -> int | None:
        return self.total_ms // self.timed_wins if self.timed_wins else None


class PersonalTotal(models.Model):
    """A player's own figures in one variant: see personal.py."""

    pk = models.CompositePrimaryKey("player_id", "slug")
    # No constraints, for the same reason as in `Total`.
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )
    slug = models.CharField(max_length=40)

    played = models.IntegerField(default=0)
    solved = models.IntegerField(default=0)
    """With no help and no head start. The next two count the other solves."""
    helped = models.IntegerField(default=0)
    from_head_start = models.IntegerField(default=0)
    contested_races = models.IntegerField(default=0)

    best = models.IntegerField(default=0)
    best_ms = models.IntegerField(default=0)
    best_game = models.ForeignKey(
        Attempt, models.DO_NOTHING, null=True, related_name="+", db_index=False, db_constraint=False
    )


class RatedAttempt(models.Model):
    """A person's part in a rated race. Ids give the order in which races were rated."""

    attempt = models.OneToOneField(
        Attempt, models.CASCADE, related_name="rated", db_constraint=False
    )
    deal = models.BigIntegerField(db_index=True)
    place = models.SmallIntegerField()
    entry_mu = models.FloatField()
    entry_sigma = models.FloatField()
    """The skill that their rivals were rated against. A fact of the race, so it never changes."""
    number = models.IntegerField()
    """Among the player's rated races of this variant; 0 if this one no longer counts."""
    mu = models.FloatField()
    sigma = models.FloatField()

    class Meta:
        db_table = "leaderboards_ratedrun"
