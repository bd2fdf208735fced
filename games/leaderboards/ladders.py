"""Ranks and deep pages without counting a whole board.

A ladder is a board in one order. Each listed player has a key there, an integer made of their
score and their id, and the lowest key leads. The board's row cuts the keys into spans of a few
hundred and holds each span's size, so any rank or page is a sum plus a short walk along an index.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable
from itertools import accumulate
from typing import Protocol

from django.db import connection
from django.db.models import QuerySet

from games.leaderboards.models import Board, BoardRow

SPAN = 400
"""Keys in a new span. One is cut again when it has doubled."""
_PLAYER_BITS = 28
PLAYER_MASK = (1 << _PLAYER_BITS) - 1
_LOWEST, _HIGHEST = -(2**63) + 1, 2**63 - 1

_COUNT_RANGES = """
    WITH ranges (low, high) AS (VALUES {ranges})
    SELECT high, (
        SELECT count(*) FROM {table} WHERE board_id = %s AND {column} >= low AND {column} < high
    ) FROM ranges
"""


def key_of(score: int, player_id: int = 0) -> int:
    """With no player, the bound below which lie exactly the better scores."""
    return (score << _PLAYER_BITS) + player_id


def score_in(key: int) -> int:
    return key >> _PLAYER_BITS


def player_in(key: int) -> int:
    return key & PLAYER_MASK


class Ladder(Protocol):
    def __len__(self) -> int: ...

    def keys_at(self, start: int, count: int) -> list[int]: ...

    def count_below(self, bounds: Iterable[int]) -> dict[int, int]: ...


def ranks_on(ladder: Ladder, keys: Iterable[int]) -> dict[int, int]:
    """Each key's rank. Equal scores share one."""
    bounds = {key: key_of(score_in(key)) for key in keys}
    better = ladder.count_below(bounds.values())
    return {key: better[bound] + 1 for key, bound in bounds.items()}


class ShortLadder:
    """A few keys, held in memory."""

    def __init__(self, keys: Iterable[int]) -> None:
        self._keys = sorted(keys)

    def __len__(self) -> int:
        return len(self._keys)

    def keys_at(self, start: int, count: int) -> list[int]:
        return self._keys[start : start + count]

    def count_below(self, bounds: Iterable[int]) -> dict[int, int]:
        return {bound: bisect_left(self._keys, bound) for bound in bounds}


class StoredLadder:
    """One key column of a board. Changes are made to `board.spans`, for the caller to save."""

    def __init__(self, board: Board, rows: type[BoardRow], column: str) -> None:
        self._board, self._rows, self._column = board, rows, column
        self._firsts: list[int]
        self._sizes: list[int]
        self._firsts, self._sizes = board.spans.setdefault(column, [[_LOWEST], [0]])

    def __len__(self) -> int:
        return sum(self._sizes)

    def keys_at(self, start: int, count: int) -> list[int]:
        if start >= len(self):
            return []
        before = list(accumulate(self._sizes, initial=0))
        span = bisect_right(before, start) - 1
        skipped = start - before[span]
        return list(self._keys(self._firsts[span], _HIGHEST)[skipped : skipped + count])

    def count_below(self, bounds: Iterable[int]) -> dict[int, int]:
        # Bounds in one span are counted each from the last, so no key is walked twice.
        lows, last = {}, _LOWEST
        for bound in sorted(set(bounds)):
            lows[bound], last = max(last, self._firsts[self._span_of(bound)]), bound
        if not lows:
            return {}
        ranges = ",".join(f"({low:d},{high:d})" for high, low in lows.items())
        table = self._rows._meta.db_table
        with connection.cursor() as cursor:
            query = _COUNT_RANGES.format(ranges=ranges, table=table, column=self._column)
            cursor.execute(query, [self._board.pk])
            between = dict(cursor.fetchall())
        below = dict(zip(self._firsts, accumulate(self._sizes, initial=0), strict=False))
        for bound, low in lows.items():
            below[bound] = below[low] + between[bound]
        return {bound: below[bound] for bound in lows}

    def move(self, old: int | None, new: int | None) -> None:
        if old is not None:
            self._sizes[self._span_of(old)] -= 1
        if new is not None:
            self._sizes[self._span_of(new)] += 1

    def tidy(self) -> None:
        """Cut long spans and drop empty ones, once the moved keys are stored."""
        for span in reversed(range(len(self._sizes))):
            if self._sizes[span] > 2 * SPAN:
                self._cut(span)
            elif span and not self._sizes[span]:
                del self._firsts[span], self._sizes[span]

    def recount(self) -> None:
        self._firsts[:], self._sizes[:] = [_LOWEST], [0]
        self._cut(0)

    def _cut(self, span: int) -> None:
        low, high = [*self._firsts, _HIGHEST][span : span + 2]
        keys = list(self._keys(low, high))
        starts = range(0, len(keys) or 1, SPAN)
        self._firsts[span : span + 1] = [low, *keys[SPAN::SPAN]]
        self._sizes[span : span + 1] = [min(SPAN, len(keys) - start) for start in starts]

    def _span_of(self, key: int) -> int:
        return bisect_right(self._firsts, key) - 1

    def _keys(self, low: int, high: int) -> "QuerySet[BoardRow, int]":
        column = self._column
        within = {"board_id": self._board.pk, f"{column}__gte": low, f"{column}__lt": high}
        rows = self._rows._default_manager.filter(**within)
        return rows.order_by(column).values_list(column, flat=True)
