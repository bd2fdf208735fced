from itertools import accumulate, pairwise

from django.db import models

from games import clock
from games.engine.moves import Move, unpack_moves
from games.engine.shuffle import Opening
from games.engine.variant import Variant
from games.engine.variants import VARIANTS


class OfVariant(models.Model):
    slug = models.CharField("variant", max_length=40)

    class Meta:
        abstract = True

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.slug]


class Deal(OfVariant):
    seed = models.CharField(max_length=64)
    cards = models.BinaryField()
    """The opening's piles, one after another."""
    line = models.BinaryField(default=b"")
    """A winning line that the engine has replayed; empty if none is known for a chosen seed."""
    difficulty = models.CharField(max_length=6, blank=True)
    """Empty if ungraded."""
    bot_games = models.JSONField(null=True, blank=True)
    """For each strength, that bot's packed moves in hex; null if not worked out."""
    pooled = models.BooleanField(default=False)
    """Waiting to be claimed."""
    kept_for_daily = models.BooleanField(default=False, db_default=False)
    """In the pool, but out of everyone else's reach, so that a drained pool spoils no daily."""
    closes_at = models.DateTimeField(null=True, blank=True)
    """When it stops being secret; null while that is not known."""

    class Meta:
        indexes = [
            models.Index(
                fields=["slug", "difficulty"], condition=models.Q(pooled=True), name="pool"
            ),
            models.Index(fields=["seed", "slug", "id"], name="deals_by_seed"),
        ]

    @property
    def opening(self) -> Opening:
        sizes = (pile.dealt + (pile.base is not None) for pile in self.variant.piles)
        cards = bytes(self.cards)
        return tuple(cards[start:end] for start, end in pairwise(accumulate(sizes, initial=0)))

    @property
    def solution(self) -> list[Move]:
        return unpack_moves(bytes(self.line))

    @property
    def proven(self) -> bool:
        return bool(self.line)

    @property
    def secret(self) -> bool:
        return self.closes_at is None or clock.now() < self.closes_at


class WantedVariant(models.Model):
    """A variant that someone has asked for, so the pool keeps deals of it."""

    slug = models.CharField(max_length=40, primary_key=True)
