"""A club as its members read it: today, the league and the champions."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.template.defaultfilters import date as format_date
from django.template.defaultfilters import pluralize
from pydantic import BaseModel, Field

from games.attempts.models import Attempt, Mode, State
from games.clubs.league import Count, Row, month_table, store_finished_months
from games.clubs.models import Club
from games.daily.days import today
from games.players.labels import labels_of
from games.races.models import Series
from games.reports.series import SeriesReport, isolated, points_line, report_series

_SHARED_ROWS = 20


class Member(BaseModel):
    player: int
    name: str = Field(description="With a tag such as `#12`, if an earlier member has it too.")


class LeagueRow(Member):
    rank: int
    points: int
    days: int = Field(description="How many dailies they took part in.")


class League(BaseModel):
    month: date = Field(description="Its first day.")
    final: bool = Field(description="Whether its last daily has closed.")
    rows: list[LeagueRow]

    @property
    def leaders(self) -> list[LeagueRow]:
        return [row for row in self.rows if row.rank == 1]


@dataclass(frozen=True)
class TodayRow:
    player: int
    name: str
    rank: int | None
    points: int
    best: int
    time_ms: int


@dataclass(frozen=True)
class Absent:
    name: str
    playing: bool
    still_on: date | None
    """Their own date, if this one has not begun for them."""


class ClubReport:
    def __init__(self, club: Club) -> None:
        store_finished_months(club)
        self.club = club
        self._zones = dict(club.members().values_list("player", "zone"))
        self.size = len(self._zones)

    @cached_property
    def members(self) -> list[Member]:
        """In order of joining."""
        return [Member(player=each, name=self._names[each]) for each in self._zones]

    def league(self, month: date) -> League:
        return self._league(month, month_table(self.club, month))

    def day(self, day: date) -> tuple[League, list[TodayRow], list[Absent]]:
        """A date's league, the members' results so far, and who has none yet."""
        count = Count(self.club, month := day.replace(day=1))
        results = [
            TodayRow(player, self._names[player], place, points, best, best_ms)
            for (player, best, best_ms, _), place, points in count.open_days.get(day, [])
            if player in self._zones
        ]
        return self._league(month, count.table()), results, self._absent(day)

    def champions(self, most: int | None = None) -> list[tuple[date, list[str]]]:
        """Of the finished months, the latest first."""
        firsts = self.club.placings.filter(rank=1, player__banned=False)
        by_month: defaultdict[date, list[int]] = defaultdict(list)
        for month, player in firsts.order_by("-month", "player").values_list("month", "player"):
            by_month[month].append(player)
        shown = list(by_month.items())[:most]
        names = self._names_with([player for _, players in shown for player in players])
        return [(month, [names[player] for player in players]) for month, players in shown]

    @property
    def finished_series(self) -> QuerySet[Series]:
        """Those of its room, the latest first."""
        return self.club.room.series.exclude(finished_at=None).order_by("-pk")

    def nights(self, start: int, stop: int) -> list[SeriesReport]:
        return [report_series(each.pk) for each in self.finished_series[start:stop]]

    def share_text(self, league: League) -> str:
        """Without the link, which would let in whoever it was passed on to."""
        title = f"{isolated(self.club.name)}: {format_date(league.month, 'F Y')}"
        lines = [points_line(row.rank, row.name, row.points) for row in league.rows[:_SHARED_ROWS]]
        if more := len(league.rows) - len(lines):
            lines.append(f"and {more} more player{pluralize(more)}")
        return "\n".join([title + ("" if league.final else " so far"), *lines])

    def _league(self, month: date, table: list[Row]) -> League:
        names = self._names_with([row.player for row in table])
        rows = [LeagueRow(name=names[row.player], **row._asdict()) for row in table]
        return League(month=month, final=month < self.club.open_month, rows=rows)

    def _absent(self, day: date) -> list[Absent]:
        tries = Attempt.objects.filter(
            deal__daily__day=day,
            deal__daily__slug=self.club.slug,
            mode=Mode.DAILY,
            player__in=list(self._zones),
        )
        states = dict(tries.values_list("player", "state"))
        dates = {zone: today(ZoneInfo(zone)) for zone in set(self._zones.values())}
        return [
            Absent(self._names[player], player in states, own if own < day else None)
            for player, zone in self._zones.items()
            if states.get(player, State.PLAYING) == State.PLAYING
            for own in [dates[zone]]
        ]

    @cached_property
    def _names(self) -> dict[int, str]:
        return labels_of(list(self._zones))

    def _names_with(self, players: list[int]) -> dict[int, str]:
        """Past tables also name those who have left."""
        gone = set(players) - self._zones.keys()
        return labels_of([*self._zones, *gone]) if gone else self._names
