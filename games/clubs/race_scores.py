"""A race in a club's room is a round of its league. Its points are written as it is settled.

That happens under the room's lock, and not the club's, which comes earlier in the order of locks.
So this only adds rows, and `league` stores no date while one of its races is on.
"""

from datetime import date
from zoneinfo import ZoneInfo

from django.db.models import QuerySet

from games.attempts.models import SET_ASIDE, Attempt
from games.clubs.models import Club, LeagueScore
from games.races.models import Race
from games.rounds.scoring import score_round


def score_settled_race(race: Race, **signal: object) -> None:
    club = Club.objects.get(room=race.room_id)
    # With any who are banned: that hides their row, and lifting the ban must find it.
    members = club.memberships.filter(left_on=None).values("player")
    _score(club, race, race.attempts.filter(player__in=members))


def score_founding_races(club: Club, series_id: int) -> None:
    """Those since the series that a new club was made from, among all the people in them.

    They are the group that is kept, though only its founder has yet been able to join.
    """
    for race in club.room.races.filter(series__gte=series_id).exclude(settled_at=None):
        _score(club, race, race.attempts.filter(player__bot=""))


def league_day(club: Club, race: Race) -> date:
    """One date for all members: that of its start, by race night's clocks or else the leader's."""
    leaders = club.memberships.filter(player=club.leader_id).values_list("zone", flat=True)
    zone = ZoneInfo(club.night_zone or leaders.first() or "UTC")
    return max(race.starts_at.astimezone(zone).date(), club.open_day)


def _score(club: Club, race: Race, games: QuerySet[Attempt]) -> None:
    if race.interrupted:
        return
    day = league_day(club, race)
    LeagueScore.objects.bulk_create(
        LeagueScore(
            club=club,
            day=day,
            attempt=game,
            deal_id=race.pk,
            player_id=game.player_id,
            hidden=game.unranked in SET_ASIDE,
            **outcome._asdict(),
        )
        for game, outcome in score_round(games.filter(took_part=True).defer("log")).items()
    )
