"""A player's dailies, read from their attempts, and the streaks that they make."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from django.db.models import Case, When
from pydantic import BaseModel

from games.attempts.models import Attempt, Mode, Unranked
from games.daily.days import oldest_today
from games.daily.models import Daily
from games.engine.variant import Variant
from games.engine.variants import VARIANTS
from games.players.models import Player


class Played(NamedTuple):
    attempt: int
    state: str


class Streak(BaseModel):
    current: int
    best: int


class DailyHistory:
    """A visitor's dailies. Each thing is read from the database once, when first needed."""

    def __init__(self, player: Player | None) -> None:
        self._player = player

    def days(self, variant: Variant) -> dict[date, Played]:
        """For each day played, the attempt that stands."""
        return self._played[variant.slug]

    def streak(self, variant: Variant) -> Streak:
        return streak_of(self.days(variant), oldest_today())

    def usual_variant(self) -> Variant:
        """That of the longest streak now; else the one last played; else the site's first."""
        return max(
            VARIANTS.values(),
            key=lambda each: (self.streak(each).current, max(self.days(each), default=date.min)),
        )

    @cached_property
    def first_day(self) -> date | None:
        """The day of this site's daily number 1."""
        return Daily.objects.order_by("day").values_list("day", flat=True).first()

    @cached_property
    def _played(self) -> dict[str, dict[date, Played]]:
        played: dict[str, dict[date, Played]] = defaultdict(dict)
        if self._player is not None:
            attempts = Attempt.objects.filter(player=self._player, mode=Mode.DAILY)
            rows = attempts.values_list("pk", "slug", "state", "deal__daily__day")
            repeats_last = Case(When(unranked=Unranked.REPEAT, then=1), default=0)
            for pk, slug, state, day in rows.order_by(repeats_last, "pk"):
                played[slug].setdefault(day, Played(pk, state))
        return played


def streak_lengths(days: Collection[date]) -> dict[date, int]:
    """For each day played, how many in a row it ended."""
    length: dict[date, int] = {}
    for day in sorted(days):
        length[day] = length.get(day - timedelta(days=1), 0) + 1
    return length


def streak_of(days: Collection[date], oldest_open: date) -> Streak:
    """Playing keeps a streak, win or lose. It lasts while its next date can still be started."""
    lengths, latest = streak_lengths(days), max(days, default=date.min)
    current = lengths[latest] if (oldest_open - latest).days <= 1 else 0
    return Streak(current=current, best=max(lengths.values(), default=0))
