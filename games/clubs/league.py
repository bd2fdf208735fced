"""The monthly league. Each daily is a round among the members, as is each race in their room.

A daily is stored once it has closed, and a month once its last daily is. Until then a daily is
scored afresh, from the members' games and from those that `keep_open_scores` has entered.
`race_scores` stores the races.
"""

from collections import defaultdict
from collections.abc import Iterable
from datetime import date, timedelta

from django.db import transaction
from django.db.models import F, QuerySet

from games import clock
from games.attempts.models import Attempt, Mode, State
from games.clubs.access import lock_club
from games.clubs.models import Club, LeagueScore, Placing
from games.clubs.race_scores import league_day
from games.daily.days import closing_time, newest_today
from games.daily.models import Daily
from games.races.models import Race
from games.rounds.scoring import score_round
from games.rounds.spares import hide_spare_scores, spare_scores
from games.rounds.tables import Points, TableRow, add_up, as_shown, champions_of, ranked

BEST_ROUNDS = 20
_DAY = timedelta(days=1)
_TO_SCORE = ("deal", "player", "mode", "unranked", "forfeit", "took_part", "best", "best_ms")


def last_day(month: date) -> date:
    return (month + timedelta(days=31)).replace(day=1) - _DAY


def first_month_to_come() -> date:
    """The first day of the earliest month that has begun nowhere."""
    return last_day(newest_today().replace(day=1)) + _DAY


def open_scores(club: Club) -> list[LeagueScore]:
    """Those of the dailies that are not stored yet, each one's best first. None is saved."""
    return _score(club, newest_today())


def month_table(club: Club, month: date, still_open: list[LeagueScore]) -> list[TableRow]:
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
    days = _dailies(club, newest_today())
    games = _members_games(club, days, player=player_id)
    LeagueScore.objects.bulk_create(
        (_entry(club, game, days) for game in games), ignore_conflicts=True
    )


def hand_over_scores(club: Club, guest_id: int, account_id: int) -> None:
    """In the open month, the two become one row. Call it once the attempts are moved."""
    scores = club.scores.filter(day__gte=club.open_month)
    if scores.filter(player=guest_id).update(player=account_id):
        hide_spare_scores(scores.filter(player=account_id))


def hide_score(club: Club, attempt_id: int) -> None:
    """After a void. Its player's total falls, and nobody else's does."""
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
        _score(club, last),
        update_conflicts=True,
        unique_fields=["attempt", "club"],
        update_fields=["place", "points", "hidden"],
    )
    month, club.open_day = club.open_month, last + _DAY
    club.save(update_fields=["open_day"])
    if last == last_day(month):
        store_month(club, month)


def _score(club: Club, last: date) -> list[LeagueScore]:
    days = _dailies(club, last)
    scores = {game.pk: _entry(club, game, days) for game in _members_games(club, days)}
    entered = list(club.scores.filter(day__range=(club.open_day, last), points=None))
    games = Attempt.objects.only(*_TO_SCORE).in_bulk([each.attempt_id for each in entered])
    for each in entered:
        scores[each.attempt_id] = score = _entry(club, games[each.attempt_id], days)
        score.player_id, score.hidden = each.player_id, each.hidden
    for spare in spare_scores(each for each in scores.values() if not each.hidden):
        spare.hidden = True
    rounds = defaultdict(list)
    for _, score in sorted(scores.items()):
        rounds[score.deal_id].append(score.attempt)
    best_first = []
    for field in rounds.values():
        for game, outcome in score_round(field).items():
            best_first.append(score := scores[game.pk])
            score.place, score.points = outcome
    return best_first


def _members_games(club: Club, days: dict[int, date], **who: int) -> list[Attempt]:
    """But for a second game on a daily that their old browser had played before a takeover."""
    joined = dict(club.members().filter(**who).values_list("player", "joined_on"))
    entered = club.scores.filter(day__gte=club.open_day, points=None)
    taken_over = set(entered.exclude(player=F("attempt__player")).values_list("player", "deal"))
    games = Attempt.objects.ranked().filter(deal__in=list(days), player__in=list(joined))
    return [
        game
        for game in games.filter(mode=Mode.DAILY, took_part=True).only(*_TO_SCORE)
        if joined[game.player_id] <= days[game.deal_id]
        and (game.player_id, game.deal_id) not in taken_over
    ]


def _entry(club: Club, game: Attempt, days: dict[int, date]) -> LeagueScore:
    day = days[game.deal_id]
    return LeagueScore(
        club=club, day=day, attempt=game, deal_id=game.deal_id, player_id=game.player_id
    )


def _dailies(club: Club, last: date) -> dict[int, date]:
    games = {club.slug, *club.later_games.values()}
    dailies = Daily.objects.filter(slug__in=games, day__range=(club.open_day, last))
    return {
        deal: day
        for deal, day, slug in dailies.values_list("deal", "day", "slug")
        if slug == club.variant_on(day).slug
    }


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
