"""A player's dailies, read from their attempts, and the streaks that they make."""

from collections import defaultdict
from collections.abc import Mapping
from datetime import date, timedelta
from functools import cached_property
from typing import NamedTuple

from django.db import connection
from pydantic import BaseModel

from games.attempts.models import SET_ASIDE, Mode, State
from games.daily.days import is_today_somewhere, oldest_today
from games.engine.variant import Variant
from games.engine.variants import VARIANTS
from games.players.models import Player

# As a queryset, this was a fifteenth of the daily's page.
_DAILIES_PLAYED = """
    SELECT day, unranked, attempt.id, attempt.slug, state FROM attempts_attempt attempt
    JOIN daily_daily USING (deal_id) WHERE player_id = %s AND mode = %s
"""


class Played(NamedTuple):
    attempt: int
    state: str
    in_a_row: int
    """How many dates in a row were played, up to this one."""


class LeftOver(NamedTuple):
    """Yesterday's daily, while it is worth going back to."""

    variant: Variant
    day: date
    attempt: int | None
    """The game to finish. Without one, starting it would keep a streak."""


class Streak(BaseModel):
    current: int
    best: int


class DailyHistory:
    """A visitor's dailies. Each thing is read from the database once, when first needed."""

    def __init__(self, player: Player | None) -> None:
        self.player = player

    def days(self, variant: Variant) -> dict[date, Played]:
        """For each day played, the attempt that stands."""
        return self._played[variant.slug]

    def streak(self, variant: Variant) -> Streak:
        return streak_of(self.days(variant), oldest_today())

    def left_over(self, variant: Variant, today: date) -> LeftOver | None:
        played, day = self.days(variant), today - timedelta(days=1)
        if game := played.get(day):
            return LeftOver(variant, day, game.attempt) if game.state == State.PLAYING else None
        saves_streak = is_today_somewhere(day) and day - timedelta(days=1) in played
        return LeftOver(variant, day, None) if saves_streak else None

    def usual_variant(self) -> Variant:
        """That of the longest streak now; else the one last played; else the site's first."""
        return max(
            filter(self.days, VARIANTS.values()),
            key=lambda each: (self.streak(each).current, max(self.days(each))),
            default=next(iter(VARIANTS.values())),
        )

    @cached_property
    def _played(self) -> dict[str, dict[date, Played]]:
        played: dict[str, dict[date, Played]] = defaultdict(dict)
        if self.player is not None:
            with connection.cursor() as cursor:
                cursor.execute(_DAILIES_PLAYED, [self.player.pk, Mode.DAILY.value])
                rows = cursor.fetchall()
            repeats_last = sorted(rows, key=lambda row: (row[0], row[1] in SET_ASIDE, row[2]))
            for day, _, pk, slug, state in repeats_last:
                before = played[slug].get(day - timedelta(days=1))
                played[slug].setdefault(
                    day, Played(pk, state, before.in_a_row + 1 if before else 1)
                )
        return played


def streak_of(days: Mapping[date, Played], oldest_open: date) -> Streak:
    """Playing keeps a streak, win or lose. It lasts while its next date can still be started.

    So a date played early, which begins a second run, does not end the first.
    """
    alive = [each.in_a_row for day, each in days.items() if (oldest_open - day).days <= 1]
    best = max((each.in_a_row for each in days.values()), default=0)
    return Streak(current=max(alive, default=0), best=best)
