"""Moving a member's points and titles to their new browser, and back. The games never move.

In a table that is still open, the two become one row, in which each round counts once. A finished
table keeps its rows, or two halves could add up to another's title: the newcomer has the better.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from typing import Any, TypedDict

from django.db.models import Case, QuerySet, Sum, When
from django.db.models.functions import TruncMonth

from games.attempts.models import Unranked
from games.clubs.league import store_month
from games.clubs.models import Club, Placing
from games.players.models import Player
from games.players.operations import identities_of
from games.races.models import SeriesScore
from games.rounds.spares import hide_spare_scores

Swaps = list[tuple[int, list[Any]]]
"""Players, each with the finished tables in which they swapped rows with the newcomer."""


class MovedPoints(TypedDict):
    months: Swaps
    series: Swaps
    open_month: str
    league_games: list[int]
    series_games: list[int]
    hidden_games: list[int]


def move_points(club: Club, former: Player, newcomer: Player) -> MovedPoints:
    """In a locked club and room, after `keep_open_scores` for both."""
    formers = identities_of(former)
    both = [*formers, *identities_of(newcomer)]
    placings = club.placings.filter(player__in=both).values_list("month", "player", "points")
    finished = _series_scores(club).exclude(series__finished_at=None)
    totals = finished.filter(player__in=both, hidden=False).values_list("series", "player")
    league, series = (scores.filter(player=former) for scores in _open_scores(club))
    moved = MovedPoints(
        months=_better_rows(placings, formers),
        series=_better_rows(totals.annotate(total=Sum("points")), formers),
        open_month=str(club.open_month),
        league_games=list(league.values_list("attempt", flat=True)),
        series_games=list(series.values_list("attempt", flat=True)),
        hidden_games=[],
    )
    _swap_finished_rows(club, moved, newcomer.pk)
    for scores in _open_scores(club):
        scores.filter(player=former).update(player=newcomer)
        moved["hidden_games"] += hide_spare_scores(scores.filter(player=newcomer))
    return moved


def move_points_back(club: Club, former: Player, newcomer: Player, moved: MovedPoints) -> None:
    """The newcomer keeps what they played for, before and since."""
    _swap_finished_rows(club, moved, newcomer.pk)
    club.scores.filter(attempt__in=moved["league_games"]).update(player=former)
    _series_scores(club).filter(attempt__in=moved["series_games"]).update(player=former)
    for scores in _open_scores(club):
        spares = scores.filter(attempt__in=moved["hidden_games"])
        spares.exclude(attempt__unranked=Unranked.VOID).update(hidden=False)
        hide_spare_scores(scores.filter(player__in=[former, newcomer]))
    stored_since = date.fromisoformat(moved["open_month"]), club.open_month
    for month in club.placings.filter(month__range=stored_since).dates("month", "month"):
        store_month(club, month)


def _series_scores(club: Club) -> QuerySet[SeriesScore]:
    return SeriesScore.objects.filter(series__room=club.room_id)


def _open_scores(club: Club) -> list[QuerySet[Any]]:
    return [
        club.scores.filter(day__gte=club.open_month),
        _series_scores(club).filter(series__finished_at=None),
    ]


def _better_rows(rows: Iterable[tuple[object, int, int]], formers: list[int]) -> Swaps:
    """Each row is a table, a player and their points. Finds where one of `formers` did best."""
    worst_first = sorted(rows, key=lambda row: (row[2], row[1] not in formers, row[1]))
    tables = defaultdict(list)
    for table, player in {table: player for table, player, _ in worst_first}.items():
        if player in formers:
            tables[player].append(str(table))
    return list(tables.items())


def _swap_finished_rows(club: Club, moved: MovedPoints, newcomer: int) -> None:
    """Doing it again undoes it."""
    for player, series in moved["series"]:
        _swap(SeriesScore.objects.filter(series__in=series), player, newcomer)
    for player, months in moved["months"]:
        by_month = club.scores.alias(month=TruncMonth("day"))
        _swap(by_month.filter(month__in=months), player, newcomer)
        # Stored afresh, as an update would break the unique constraint half way.
        stored = club.placings.filter(month__in=months, player__in=[player, newcomer])
        placings = list(stored)
        stored.delete()
        for placing in placings:
            placing.player_id = newcomer if placing.player_id == player else player
        Placing.objects.bulk_create(placings)


def _swap(scores: QuerySet[Any], one: int, other: int) -> None:
    swapped = Case(When(player=one, then=other), default=one)
    scores.filter(player__in=[one, other]).update(player=swapped)
