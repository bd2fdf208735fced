"""A table is a sum of rounds: a series' or a league's."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from django.db.models import Q

from games.players.models import Player
from games.rounds.scoring import places_of

Points = tuple[int, int, int]
"""A player, a round's deal, and their points in it."""


@dataclass
class TableRow:
    player: int
    rank: int
    points: int
    rounds: int
    by_deal: dict[int, int] = field(default_factory=dict)
    """The points of each round."""


def add_up(earned: Iterable[Points], best_of: int | None = None) -> list[TableRow]:
    """Best first; equal points share a rank. With `best_of`, only so many rounds count."""
    by_player: defaultdict[int, dict[int, int]] = defaultdict(dict)
    for player, deal, points in earned:
        by_player[player][deal] = points
    return ranked(
        TableRow(player, 0, sum(sorted(won.values(), reverse=True)[:best_of]), len(won), won)
        for player, won in by_player.items()
    )


def ranked(rows: Iterable[TableRow]) -> list[TableRow]:
    table = sorted(rows, key=lambda row: (-row.points, row.player))
    for row, rank in zip(table, places_of(row.points for row in table), strict=True):
        row.rank = rank
    return table


def champions_of(table: list[TableRow]) -> list[int]:
    return [row.player for row in table if row.rank == 1 and row.points]


class Fates:
    """What has become of a table's players since they earned its points."""

    def __init__(self, players: Collection[int]) -> None:
        changed = Player.objects.filter(Q(banned=True) | ~Q(merged_into=None), pk__among=players)
        rows = list(changed.values_list("pk", "banned", "merged_into", "merged_into__banned"))
        self._merged = {pk: account for pk, _, account, _ in rows if account}
        self._banned = {pk for pk, banned, _, account_banned in rows if banned or account_banned}

    def now(self, player: int) -> int:
        return self._merged.get(player, player)

    def shown(self, table: list[TableRow]) -> list[TableRow]:
        """A ban hides a row, and those below move up. Of a merged player's rows, the best stays."""
        hidden = [row.rank for row in table if row.player in self._banned]
        rows: dict[int, TableRow] = {}
        for row in table:
            if row.player not in self._banned and (player := self.now(row.player)) not in rows:
                moved_up = sum(rank < row.rank for rank in hidden)
                rows[player] = TableRow(
                    player, row.rank - moved_up, row.points, row.rounds, row.by_deal
                )
        return list(rows.values())


def as_shown(table: list[TableRow]) -> list[TableRow]:
    return Fates([row.player for row in table]).shown(table)
