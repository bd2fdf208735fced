"""The monthly league. An open month is counted from the results; a finished one is stored."""

from collections import defaultdict
from datetime import date, timedelta
from typing import NamedTuple

from django.core.cache import cache
from django.db import transaction
from django.db.models import Q

from games import clock
from games.attempts.models import TOO_FAST, TOOK_PART, Attempt, Mode, State
from games.attempts.order import places_of, points_for, result_key
from games.clubs.finding import lock_club
from games.clubs.models import Club, Placing, new_code
from games.daily.days import closing_time
from games.daily.models import Daily

BEST_DAYS = 20
_KEEP_SECONDS = 24 * 3600


class Result(NamedTuple):
    player: int
    best: int
    best_ms: int
    too_fast: bool


class Score(NamedTuple):
    result: Result
    place: int | None
    points: int


class Row(NamedTuple):
    player: int
    rank: int
    points: int
    days: int


class Count:
    """A month, worked out from the members' dailies."""

    def __init__(self, club: Club, month: date) -> None:
        self._last = last_day(month)
        self._stays: defaultdict[int, list[tuple[date, date]]] = defaultdict(list)
        stays = club.memberships.filter(
            Q(left_on=None) | Q(left_on__gte=month), joined_on__lte=self._last, player__banned=False
        )
        for player, joined_on, left_on in stays.values_list("player", "joined_on", "left_on"):
            self._stays[player].append((joined_on, left_on or date.max))

        dailies = _dailies(club, month)
        settled = _settled(dailies)
        self.open_days = self._scores({deal: dailies[deal] for deal in dailies.keys() - settled})
        # Counting the settled days afresh costs a full club 15 ms a page.
        key = f"league:{club.league_key}:{month}:{len(settled)}"
        self._settled_points: dict[int, list[int]] = cache.get(key)
        if self._settled_points is None:
            self._settled_points = _points_by_player(self._scores(settled))
            cache.set(key, self._settled_points, _KEEP_SECONDS)

    def table(self) -> list[Row]:
        """Whoever left during the month is not listed, but nobody loses points won against them."""
        earned = _points_by_player(self.open_days)
        for player, points in self._settled_points.items():
            earned[player] += points
        totals = {
            player: sum(sorted(points)[-BEST_DAYS:])
            for player, points in earned.items()
            if any(self._last < until for _, until in self._stays[player])
        }
        best_first = sorted(totals, key=lambda player: (-totals[player], player))
        ranks = zip(best_first, places_of(map(totals.get, best_first)), strict=True)
        return [Row(player, rank, totals[player], len(earned[player])) for player, rank in ranks]

    def _scores(self, days: dict[int, date]) -> dict[date, list[Score]]:
        # Not `counted()`: a deleted player's results stay here, as those of anyone who leaves.
        attempts = Attempt.objects.filter(deal__in=list(days), mode=Mode.DAILY).final().ranked()
        rows = attempts.filter(TOOK_PART, player__in=list(self._stays)).annotate(too_fast=TOO_FAST)
        results: defaultdict[date, list[Result]] = defaultdict(list)
        for row in rows.values_list("deal", *Result._fields):
            day = days[row[0]]
            for since, until in self._stays[row[1]]:
                if since <= day <= until:
                    results[day].append(Result._make(row[1:]))
                    break
        return {day: _scored(of_day) for day, of_day in results.items()}


def last_day(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1) - timedelta(days=1)


def month_table(club: Club, month: date) -> list[Row]:
    """Best first, of those who have points. A ban hides a stored row; the rest keep their ranks."""
    store_finished_months(club)
    if month >= club.open_month:
        return Count(club, month).table()
    placings = club.placings.filter(month=month, player__banned=False).order_by("rank", "player")
    return [Row._make(row) for row in placings.values_list(*Row._fields)]


def store_finished_months(club: Club) -> None:
    while _is_finished(club, club.open_month):
        with transaction.atomic():
            month = club.open_month
            lock_club(club)
            if club.open_month == month:  # Or another request has just stored it.
                _store(club, month)
                club.open_month = last_day(month) + timedelta(days=1)
                club.save(update_fields=["open_month"])


def recount_months_with(attempt: Attempt) -> None:
    """After a void, which is the one thing that changes a stored table."""
    daily = Daily.objects.filter(deal=attempt.deal_id).first()
    if daily is None or attempt.mode != Mode.DAILY:
        return
    month = daily.day.replace(day=1)
    theirs = attempt.player.memberships.filter(joined_on__lte=daily.day).values("club")
    clubs = Club.objects.filter(pk__in=theirs, slug=daily.slug).order_by("pk")
    for club in clubs.select_for_update(no_key=True):
        forget_settled_days(club)
        if month < club.open_month:
            club.placings.filter(month=month).delete()
            _store(club, month)


def forget_settled_days(club: Club) -> None:
    """For a locked club, when a change may alter the points of days that are over."""
    club.league_key = new_code()
    club.save(update_fields=["league_key"])


def _store(club: Club, month: date) -> None:
    Placing.objects.bulk_create(
        Placing(club=club, month=month, player_id=player, rank=rank, points=points, days=days)
        for player, rank, points, days in Count(club, month).table()
    )


def _is_finished(club: Club, month: date) -> bool:
    return closing_time(last_day(month)) <= clock.now() and (
        _settled(dailies := _dailies(club, month)) == dailies
    )


def _settled(dailies: dict[int, date]) -> dict[int, date]:
    """Those that are over. After an outage, a game may be past its deadline and not yet ended."""
    now = clock.now()
    overdue = Attempt.objects.filter(state=State.PLAYING, deadline__lte=now, mode=Mode.DAILY)
    in_play = set(overdue.values_list("deal", flat=True))
    return {
        deal: day
        for deal, day in dailies.items()
        if closing_time(day) <= now and deal not in in_play
    }


def _dailies(club: Club, month: date) -> dict[int, date]:
    dailies = Daily.objects.filter(slug=club.slug, day__range=(month, last_day(month)))
    return dict(dailies.values_list("deal", "day"))


def _points_by_player(days: dict[date, list[Score]]) -> defaultdict[int, list[int]]:
    earned: defaultdict[int, list[int]] = defaultdict(list)
    for scores in days.values():
        for result, _, points in scores:
            earned[result.player].append(points)
    return earned


def _scored(results: list[Result]) -> list[Score]:
    placed = sorted((each for each in results if not each.too_fast), key=result_key)
    unplaced = [each for each in results if each.too_fast]
    places = [*places_of(map(result_key, placed)), *(None for _ in unplaced)]
    return list(map(Score, placed + unplaced, places, points_for(places)))
