"""What a member has to do next in a club. Its page and the home page both lead with that."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Literal, get_args

from games import clock
from games.attempts.models import State
from games.clubs.models import Club, LeagueScore
from games.clubs.race_night import next_night
from games.daily.streaks import DailyHistory, Played
from games.races.models import Seat, SeatStatus, Series
from games.zones import reader_today

Step = Literal["race", "finish", "gather", "podium", "play", "wait", "done"]
"""The most pressing first."""

_GATHERING = timedelta(minutes=30)
"""So near to race night, a daily might not be over in time."""
_SAME_DAY = timedelta(hours=12)


@dataclass(frozen=True)
class NextStep:
    club: Club
    played: Played | None
    """Their game in today's daily."""
    night: datetime | None
    room_is_busy: bool
    series: Series | None
    """The one that has just ended in its room."""

    @property
    def night_is_on(self) -> bool:
        """It ends early once it has had a champion and everyone has gone."""
        if self.night is None or clock.now() < self.night:
            return False
        ended = self.series and self.series.finished_at
        return self.room_is_busy or not (ended and self.night < ended)

    @property
    def night_ahead(self) -> datetime | None:
        return self.night if self.night and clock.now() < self.night else None

    @property
    def name(self) -> Step:
        until_night = self.night - clock.now() if self.night else timedelta.max
        if self.night_is_on or self.room_is_busy:
            return "race"
        if self.played and self.played.state == State.PLAYING:
            return "finish"
        if timedelta() < until_night <= _GATHERING:
            return "gather"
        if self.series:
            return "podium"
        if not self.played:
            return "play"
        return "wait" if until_night <= _SAME_DAY else "done"

    @property
    def is_about_racing(self) -> bool:
        return self.name in ("race", "gather", "podium", "wait")

    @property
    def is_in_the_room(self) -> bool:
        return self.name in ("race", "gather")


def next_steps(clubs: list[Club], player_id: int, history: DailyHistory) -> list[NextStep]:
    """One for each club, the most pressing first."""
    if not clubs:
        return []
    rooms, today = [club.room_id for club in clubs], reader_today()
    present = Seat.objects.filter(room__in=rooms, status=SeatStatus.SEATED, connected=True)
    others = present.filter(dropped=False, player__bot="").exclude(player=player_id)
    busy = set(others.order_by().values_list("room", flat=True))
    ended = Series.objects.filter(room__in=rooms, finished_at__gt=clock.now() - _SAME_DAY)
    latest = {series.room_id: series for series in ended.order_by("pk")}
    entered = LeagueScore.objects.filter(club__in=clubs, day=today, points=None)
    # Not filtered by player, or SQLite would read all of their scores instead of today's few.
    games = entered.values_list("player", "attempt__player", "club", "attempt", "attempt__state")
    in_old_browser = {
        club: Played(attempt, state, in_a_row=0)
        for owner, played_by, club, attempt, state in games
        if owner == player_id != played_by
    }
    steps = [
        NextStep(
            club,
            history.days(club.variant).get(today) or in_old_browser.get(club.pk),
            next_night(club),
            club.room_id in busy,
            latest.get(club.room_id),
        )
        for club in clubs
    ]
    return sorted(steps, key=lambda step: get_args(Step).index(step.name))
