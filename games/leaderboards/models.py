from typing import ClassVar

from django.db import models

from games.attempts.models import Attempt
from games.players.models import Player


def _player() -> "models.ForeignKey[Player, Player]":
    # Checking a constraint would lock the player's row while the boards are locked, and whoever
    # bans or deletes a player takes those two locks in the other order.
    return models.ForeignKey(
        Player, models.CASCADE, related_name="+", db_index=False, db_constraint=False
    )


def _ladder_index(column: str) -> models.Index:
    listed = models.Q(**{f"{column}__isnull": False})
    return models.Index(fields=["board", column], condition=listed, name=f"ladder_{column}")


class Board(models.Model):
    """One variant's totals for a period and a difficulty, or one daily's standings."""

    name = models.CharField(max_length=80, unique=True)
    expires = models.DateField(null=True, blank=True, db_index=True)
    """The first day after its period; null if it is kept for good."""
    spans = models.JSONField(default=dict)
    """For each of its ladders, how many keys lie where: see ladders.py."""


class BoardRow(models.Model):
    """A player on a board, with a key for each ladder there: null where they are not listed."""

    LADDERS: ClassVar[tuple[str, ...]]

    pk = models.CompositePrimaryKey("player_id", "board_id")
    player = _player()
    board = models.ForeignKey(
        Board, models.DO_NOTHING, related_name="+", db_index=False, db_constraint=False
    )

    class Meta:
        abstract = True

    def keys(self) -> tuple[int | None, ...]:
        return tuple(getattr(self, column) for column in self.LADDERS)


_SORTS = ("by_wins", "by_race_wins", "by_win_rate", "by_time", "by_mean_time", "by_rating")


class Total(BoardRow):
    LADDERS = _SORTS

    played = models.IntegerField(default=0)
    wins = models.IntegerField(default=0)
    races = models.IntegerField(default=0)
    race_wins = models.IntegerField(default=0)
    timed_wins = models.IntegerField(default=0)
    """Wins outside the daily, whose times rank only in its own standings."""
    total_ms = models.BigIntegerField(default=0)
    best_ms = models.IntegerField(null=True)
    best_attempt = models.BigIntegerField(null=True)
    best_deal = models.BigIntegerField(null=True)
    rated_races = models.IntegerField(default=0)
    """With `mu` and `sigma`, the player's skill after the latest rated race counted here."""
    mu = models.FloatField(default=0)
    sigma = models.FloatField(default=0)

    by_wins = models.BigIntegerField(null=True)
    by_race_wins = models.BigIntegerField(null=True)
    by_win_rate = models.BigIntegerField(null=True)
    by_time = models.BigIntegerField(null=True)
    by_mean_time = models.BigIntegerField(null=True)
    by_rating = models.BigIntegerField(null=True)

    class Meta:
        indexes = [_ladder_index(column) for column in _SORTS]

    @property
    def mean_ms(self) -> int | None:
        return self.total_ms // self.timed_wins if self.timed_wins else None


class DailyResult(BoardRow):
    LADDERS = ("by_result",)

    attempt = models.BigIntegerField()
    best = models.SmallIntegerField()
    best_ms = models.IntegerField()
    by_result = models.BigIntegerField()

    class Meta:
        indexes = [models.Index(fields=["board", "by_result"], name="ladder_by_result")]


class RatedRun(models.Model):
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


class NameEnding(models.Model):
    """Every ending of a listed player's folded name, so that an index finds any part of it."""

    pk = models.CompositePrimaryKey("ending", "player_id")
    ending = models.BinaryField()
    """The first few bytes in UTF-8, which sort alike in every database and locale."""
    player = _player()

    class Meta:
        indexes = [models.Index(fields=["player"], name="endings_of_player")]
