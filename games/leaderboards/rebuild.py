"""Working the boards out again from the attempts."""

import time
from collections.abc import Callable, Iterable

from django.db import connection, transaction

from games.attempts.models import Attempt
from games.leaderboards.counting import count_dailies, count_totals, results_among
from games.leaderboards.ladders import StoredLadder
from games.leaderboards.models import Board, DailyResult, Total
from games.leaderboards.name_search import index_names
from games.leaderboards.ratings import rate_again, rate_unrated_races
from games.leaderboards.storage import lock_boards, save_spans
from games.players.models import Player

_PLAYERS_AT_ONCE = 100

Batches = list[list[int]]


@transaction.atomic(savepoint=False)
def rebuild_players(player_ids: Iterable[int]) -> None:
    """Bring these players' totals, ratings and daily standings up to date.

    Call it last in the transaction that voided, unranked or moved their attempts, or that banned,
    unbanned or deleted them. It locks the boards, as ending a ranked attempt does, and waiting
    for a room or an attempt after that could deadlock: so withdraw a player before the
    transaction begins.
    """
    players = list(player_ids)
    lock_boards()
    rate_again(players)
    recount_players(players)


def recount_players(players: list[int]) -> None:
    """The boards must be locked."""
    results = results_among(Attempt.objects.filter(player__in=players))
    count_totals(results, afresh_for=players)
    count_dailies(results, afresh_for=players)
    index_names(players)


def rebuild_all(progress: Callable[[Batches], Iterable[list[int]]] = iter) -> None:
    """Rebuild everything, in short transactions, so that play can go on meanwhile."""
    rate_unrated_races()
    for board_id in list(Board.objects.values_list("pk", flat=True)):
        _recount_ladders(board_id)
    people = list(Player.objects.filter(bot="").order_by("pk").values_list("pk", flat=True))
    starts = range(0, len(people), _PLAYERS_AT_ONCE)
    for batch in progress([people[start : start + _PLAYERS_AT_ONCE] for start in starts]):
        rebuild_players(batch)
        if connection.vendor == "sqlite" and batch[-1] != people[-1]:
            time.sleep(0.1)  # A server's moves look for the lock this often, and keep no queue.


@transaction.atomic
def _recount_ladders(board_id: int) -> None:
    lock_boards()
    boards = list(Board.objects.filter(pk=board_id))
    for board in boards:
        for rows in (Total, DailyResult):
            for column in rows.LADDERS:
                StoredLadder(board, rows, column).recount()
    save_spans(boards)
