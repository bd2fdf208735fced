"""A player's dailies, read from their attempts, and the one streak that any game's daily keeps."""

from collections import defaultdict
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
_DAY = timedelta(days=1)


class _Row(NamedTuple):
    day: date
    unranked: str
    attempt: int
    slug: str
    state: str


class Played(NamedTuple):
    attempt: int
    state: str
    in_a_row: int
    """On how many dates in a row they played any daily, up to this one."""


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

    def streak(self) -> Streak:
        """Playing keeps it, win or lose. It lasts while its next date can still be started.

        So a date played early, which begins a second run, does not end the first.
        """
        oldest_open = oldest_today()
        alive = [length for day, length in self._runs.items() if oldest_open - day <= _DAY]
        return Streak(current=max(alive, default=0), best=max(self._runs.values(), default=0))

    def played_on(self, day: date) -> bool:
        """Whether they played the daily of any game."""
        return day in self._runs

    def left_over(self, variant: Variant, today: date) -> LeftOver | None:
        day = today - _DAY
        if (game := self.days(variant).get(day)) and game.state == State.PLAYING:
            return LeftOver(variant, day, game.attempt)
        breaks_streak = self.played_on(day - _DAY) and not self.played_on(day)
        return LeftOver(variant, day, None) if breaks_streak and is_today_somewhere(day) else None

    def last_variant(self) -> Variant | None:
        """That of the daily that they began last."""
        return VARIANTS[max(self._rows, key=lambda row: row.attempt).slug] if self._rows else None

    @cached_property
    def _rows(self) -> list[_Row]:
        """By date. Within one, repeats come last."""
        if self.player is None:
            return []
        with connection.cursor() as cursor:
            cursor.execute(_DAILIES_PLAYED, [self.player.pk, Mode.DAILY.value])
            rows = map(_Row._make, cursor.fetchall())
        return sorted(rows, key=lambda row: (row.day, row.unranked in SET_ASIDE, row.attempt))

    @cached_property
    def _runs(self) -> dict[date, int]:
        """For each date played, how many in a row end on it."""
        runs: dict[date, int] = {}
        for row in self._rows:
            runs[row.day] = runs.get(row.day - _DAY, 0) + 1
        return runs

    @cached_property
    def _played(self) -> dict[str, dict[date, Played]]:
        played: dict[str, dict[date, Played]] = defaultdict(dict)
        for day, _, attempt, slug, state in self._rows:
            played[slug].setdefault(day, Played(attempt, state, self._runs[day]))
        return played
