"""A leaderboard in one of its orders: who is listed, and at what rank."""

from bisect import bisect_left
from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise
from typing import get_args

from django.db import connection
from django.db.models import Count, Exists, OuterRef, Subquery, Value
from django.db.models.functions import StrIndex

from games.leaderboards.models import Leaderboard, Sort, Total
from games.leaderboards.periods import LeaderboardName
from games.players.models import Player
from games.typed_text import fold, without_accents

Entry = tuple[int, int]
"""A score and a player's id, which sort as the leaderboard lists them."""

COMMON = 1000
"""A text found in this many names is met sooner by reading the leaderboard from the top."""
_BEYOND = 2**62

# One pass along the index for any number of ranks, where a `count()` for each would start from
# the top every time. The ORM cannot select from a list of values.
_COUNT_RANGES = """
    WITH ranges (low, high) AS (VALUES {ranges})
    SELECT (
        SELECT count(*) FROM leaderboards_total
        WHERE board_id = %s AND {column} >= low AND {column} < high
    ) FROM ranges ORDER BY high
"""


class NameSearch:
    """The players who have a text in their name, whatever its case and accents."""

    def __init__(self, typed: str) -> None:
        text = Value(without_accents(fold(typed)))
        # On SQLite this takes half as long as LIKE.
        self.players = Player.objects.alias(at=StrIndex("plain_name", text)).filter(at__gt=0)

    @cached_property
    def first_ids(self) -> list[int]:
        """All of them, unless the text is `COMMON`."""
        return list(self.players.values_list("pk", flat=True)[:COMMON])


class Ranking:
    """Everyone on the leaderboard."""

    def __init__(self, name: LeaderboardName, by: Sort) -> None:
        self._id = Leaderboard.objects.filter(name=name.name).values_list("pk", flat=True).first()
        self._column = column = f"by_{by}"
        self.totals = Total.objects.filter(board=self._id or 0)
        self._entries = self.totals.values_list(column, "player")
        self._listed = self._entries.filter(**{f"{column}__isnull": False}).order_by(
            column, "player"
        )

    def page(self, start: int, size: int) -> list[Entry]:
        return list(self._listed[start : start + size])

    def entries_of(self, players: Collection[int]) -> list[Entry]:
        # Filtering or sorting in SQL would tempt the planner to walk the whole leaderboard's index.
        entries = self._entries.filter(player__in=players)
        return sorted(entry for entry in entries if entry[0] is not None)

    def search(self, named: NameSearch, most: int) -> list[Entry]:
        """The best of those players."""
        if len(named.first_ids) < COMMON:
            return self.entries_of(named.first_ids)[:most]
        return list(self._listed.filter(Exists(named.players.filter(pk=OuterRef("player"))))[:most])

    def ranks(self, scores: Iterable[int]) -> tuple[dict[int, int], int]:
        """Each score's rank, which equal scores share; and how many players are listed."""
        bounds = [*sorted(set(scores)), _BEYOND]
        ranges = ",".join(f"({low:d},{high:d})" for low, high in pairwise([-_BEYOND, *bounds]))
        with connection.cursor() as cursor:
            cursor.execute(_COUNT_RANGES.format(ranges=ranges, column=self._column), [self._id])
            *ahead, listed = accumulate(count for (count,) in cursor.fetchall())
        return {score: count + 1 for score, count in zip(bounds, ahead, strict=False)}, listed

    def tied_before(self, entry: Entry) -> int:
        """How many with the same score are listed first."""
        return self.totals.filter(**{self._column: entry[0]}, player__lt=entry[1]).count()


class RankingAmong(Ranking):
    """A few players, ranked among themselves."""

    def __init__(self, name: LeaderboardName, by: Sort, players: Collection[int]) -> None:
        super().__init__(name, by)
        self._few = super().entries_of(players)

    def page(self, start: int, size: int) -> list[Entry]:
        return self._few[start : start + size]

    def entries_of(self, players: Collection[int]) -> list[Entry]:
        return [entry for entry in self._few if entry[1] in players]

    def search(self, named: NameSearch, most: int) -> list[Entry]:
        found = named.players.filter(pk__in=[pk for _, pk in self._few])
        return self.entries_of(set(found.values_list("pk", flat=True)))[:most]

    def ranks(self, scores: Iterable[int]) -> tuple[dict[int, int], int]:
        return {score: bisect_left(self._few, (score,)) + 1 for score in scores}, len(self._few)

    def tied_before(self, entry: Entry) -> int:
        return bisect_left(self._few, entry) - bisect_left(self._few, entry[:1])


def orders_with_rows(
    names: Iterable[str], sorts: Sequence[Sort] = get_args(Sort)
) -> dict[str, list[Sort]]:
    """By leaderboard's name, the orders that list anyone."""
    totals = Total.objects.filter(board=OuterRef("pk"))
    # The leader's score, since for an EXISTS PostgreSQL would rather scan the table.
    leaders = [
        Subquery(
            totals.filter(**{f"by_{by}__isnull": False}).order_by(f"by_{by}").values(f"by_{by}")[:1]
        )
        for by in sorts
    ]
    return {
        name: [by for by, score in zip(sorts, scores, strict=True) if score is not None]
        for name, *scores in Leaderboard.objects.filter(name__in=list(names)).values_list(
            "name", *leaders
        )
    }


def orders_listing(names: Iterable[str], players: Collection[int]) -> dict[str, list[Sort]]:
    """By leaderboard's name, the orders that list any of these players."""
    boards = dict(Leaderboard.objects.filter(name__in=list(names)).values_list("pk", "name"))
    totals = Total.objects.filter(player__in=players, board__in=list(boards)).values_list("board")
    sorts: Sequence[Sort] = get_args(Sort)
    return {
        boards[board]: [by for by, count in zip(sorts, counts, strict=True) if count]
        for board, *counts in totals.annotate(*(Count(f"by_{by}") for by in sorts))
    }
