"""The monthly league. Each daily is a round among the members, as is each race in their room.

A daily is stored once it has closed, and a month once its last daily is. Until then a daily is
scored afresh, from the members' games and from those that `keep_open_scores` has entered.
`race_scores` stores the races.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from django.db import transaction
from django.db.models import QuerySet

from games import clock
from games.attempts.models import Attempt, Mode, State
from games.clubs.access import lock_club
from games.clubs.daily_scores import DailyScore, members_games, score_dailies
from games.clubs.models import Club, LeagueScore, Placing
from games.clubs.race_scores import league_day
from games.daily.days import closing_time, newest_today
from games.races.models import Race
from games.rounds.spares import hide_spare_scores
from games.rounds.tables import Points, TableRow, add_up, as_shown, champions_of, ranked

BEST_ROUNDS = 20
_DAY = timedelta(days=1)


def last_day(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1) - _DAY


def first_month_to_come() -> date:
    """The first day of the earliest month that has begun nowhere."""
    return last_day(newest_today().replace(day=1)) + _DAY


def open_scores(club: Club) -> list[DailyScore]:
    """Those of the dailies that are not stored yet, each one's best first."""
    return score_dailies(club, newest_today())


def month_table(club: Club, month: date, still_open: list[DailyScore]) -> list[TableRow]:
    """`still_open` is from `open_scores`."""
    if month < club.open_month:
        return as_shown(_stored_table(club, month))
    days = month, last_day(month)
    earned = _points_in(club.scores.filter(day__range=days))
    earned += [
        (each.player_id, each.deal_id, each.points or 0)
        for each in still_open
        if not each.hidden and days[0] <= each.day <= days[1]
    ]
    return as_shown(add_up(earned, BEST_ROUNDS))


def past_champions(club: Club) -> dict[date, list[int]]:
    """The latest month first."""
    firsts = club.placings.filter(rank=1).order_by("-month", "player")
    champions, changed = defaultdict(list), set()
    for month, player, banned, merged in firsts.values_list(
        "month", "player", "player__banned", "player__merged_into"
    ):
        champions[month].append(player)
        if banned or merged:
            changed.add(month)
    for month in changed:
        champions[month] = champions_of(month_table(club, month, []))
    return {month: players for month, players in champions.items() if players}


def store_closed_rounds(club: Club) -> None:
    """Call it before reading the league, and before a change to who is in it."""
    while last := _last_closed_day(club):
        with transaction.atomic():
            seen = club.open_day
            lock_club(club)
            if club.open_day == seen:  # Otherwise another request has just stored them.
                _store_until(club, last)


def keep_open_scores(club: Club, player_id: int) -> None:
    """Enter a member's games in a locked club's open rounds, whatever becomes of that member."""
    store_closed_rounds(club)
    games = members_games(club, newest_today(), player=player_id)
    LeagueScore.objects.bulk_create((game.to_store(club) for game in games), ignore_conflicts=True)


def hand_over_scores(club: Club, guest_id: int, account_id: int) -> None:
    """In the open month, the two become one row. Call it once the attempts are moved."""
    scores = club.scores.filter(day__gte=club.open_month)
    if scores.filter(player=guest_id).update(player=account_id):
        hide_spare_scores(scores.filter(player=account_id))


def hide_score(club: Club, attempt_id: int) -> None:
    """After a void. Its player's total falls, and nobody else's does."""
    # Or a second try that a merge set aside would take its place in an open daily.
    hide_spare_scores(club.scores.filter(day__gte=club.open_day, points=None))
    score = club.scores.filter(attempt=attempt_id, hidden=False).first()
    if score is None:
        return
    month = score.day.replace(day=1)
    own = club.scores.filter(player=score.player_id, day__range=(month, last_day(month)))
    had = sum(row.points for row in add_up(_points_in(own), BEST_ROUNDS))
    own.filter(pk=score.pk).update(hidden=True)
    has = sum(row.points for row in add_up(_points_in(own), BEST_ROUNDS))
    table = _stored_table(club, month)
    for row in table:
        if row.player == score.player_id:
            row.points, row.rounds = row.points - (had - has), row.rounds - 1
    _store_table(club, month, ranked(row for row in table if row.rounds and row.points > 0))


def store_month(club: Club, month: date) -> None:
    earned = _points_in(club.scores.filter(day__range=(month, last_day(month))))
    _store_table(club, month, add_up(earned, BEST_ROUNDS))


def _last_closed_day(club: Club) -> date | None:
    """Of the open month. After an outage, a game may be past its deadline and not yet ended."""
    now, day = clock.now(), club.open_day
    if now < closing_time(day):
        return None
    overdue = Attempt.objects.filter(state=State.PLAYING, deadline__lte=now, mode=Mode.DAILY)
    overdue = overdue.filter(slug=club.variant_on(day).slug)
    in_play = set(overdue.values_list("deal__daily__day", flat=True))
    if race := Race.objects.filter(room=club.room_id, settled_at=None).first():
        in_play.add(league_day(club, race))
    while day <= last_day(club.open_month) and closing_time(day) <= now and day not in in_play:
        day += _DAY
    return day - _DAY if day > club.open_day else None


def _store_until(club: Club, last: date) -> None:
    LeagueScore.objects.bulk_create(
        (score.to_store(club) for score in score_dailies(club, last)),
        update_conflicts=True,
        unique_fields=["attempt", "club"],
        update_fields=["place", "points", "hidden"],
    )
    month, club.open_day = club.open_month, last + _DAY
    club.save(update_fields=["open_day"])
    if last == last_day(month):
        store_month(club, month)


def _points_in(scores: QuerySet[LeagueScore]) -> list[Points]:
    stored = scores.filter(hidden=False, points__isnull=False)
    return list(stored.values_list("player", "deal", "points"))  # type: ignore[arg-type]


def _stored_table(club: Club, month: date) -> list[TableRow]:
    placings = club.placings.filter(month=month).order_by("rank", "player")
    return [TableRow(*row) for row in placings.values_list("player", "rank", "points", "days")]


def _store_table(club: Club, month: date, table: Iterable[TableRow]) -> None:
    club.placings.filter(month=month).delete()
    Placing.objects.bulk_create(
        Placing(
            club=club,
            month=month,
            player_id=row.player,
            rank=row.rank,
            points=row.points,
            days=row.rounds,
        )
        for row in table
    )
