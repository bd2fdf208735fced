"""A club as its members read it: today, the league and the champions."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.template.defaultfilters import date as format_date
from django.template.defaultfilters import pluralize
from pydantic import BaseModel, Field

from games.attempts.models import Attempt, Mode, State, Unranked
from games.clubs.league import month_table, open_scores, past_champions, store_closed_rounds
from games.clubs.models import Club, LeagueScore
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
    rank: int | None = None
    points: int = 0
    """0 for someone who gave up without a move."""
    best: int = 0
    time_ms: int = 0


@dataclass(frozen=True)
class Absent:
    name: str
    playing: bool
    still_on: date | None
    """Their own date, if this one has not begun for them."""


class ClubReport:
    def __init__(self, club: Club) -> None:
        store_closed_rounds(club)
        self.club = club
        stays = list(club.members().values_list("player", "zone", "joined_on"))
        self._zones = {player: zone for player, zone, _ in stays}
        self._joined_on = {player: joined_on for player, _, joined_on in stays}
        self.size = len(stays)

    @cached_property
    def members(self) -> list[Member]:
        """In order of joining."""
        return [Member(player=each, name=self._names[each]) for each in self._zones]

    def league(self, month: date) -> League:
        final = month < self.club.open_month
        table = month_table(self.club, month, [] if final else self._open_scores)
        names = self._names_with([row.player for row in table])
        rows = [
            LeagueRow(
                player=row.player,
                name=names[row.player],
                rank=row.rank,
                points=row.points,
                days=row.rounds,
            )
            for row in table
        ]
        return League(month=month, final=final, rows=rows)

    def day(self, day: date) -> tuple[League, list[TodayRow], list[Absent]]:
        """An open date's league, its results so far, and who has none yet."""
        league = self.league(day.replace(day=1))
        names = {row.player: row.name for row in league.rows}
        results = [
            _today_row(score, names[score.player_id])
            for score in self._open_scores
            if score.day == day and not score.hidden and score.player_id in names
        ]
        absent = []
        for player, state in self._without_a_result(day).items():
            if state in (None, State.PLAYING):
                own = today(ZoneInfo(self._zones[player]))
                absent.append(Absent(self._names[player], bool(state), own if own < day else None))
            else:
                results.append(TodayRow(player, self._names[player]))
        return league, results, absent

    def champions(self, most: int | None = None) -> list[tuple[date, list[str]]]:
        """Of the finished months, the latest first."""
        shown = list(past_champions(self.club).items())[:most]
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

    def _without_a_result(self, day: date) -> dict[int, str | None]:
        """The members who have yet to take part in that daily, and the state of their game."""
        members = [player for player, joined_on in self._joined_on.items() if joined_on <= day]
        tries = Attempt.objects.exclude(unranked=Unranked.REPEAT).filter(
            deal__daily__day=day,
            deal__daily__slug=self.club.slug,
            mode=Mode.DAILY,
            player__in=members,
        )
        games = list(tries.values_list("player", "state", "took_part"))
        states = {player: state for player, state, _ in games}
        done = {player for player, _, took_part in games if took_part}
        return {player: states.get(player) for player in members if player not in done}

    @cached_property
    def _open_scores(self) -> list[LeagueScore]:
        return open_scores(self.club)

    @cached_property
    def _names(self) -> dict[int, str]:
        return labels_of(list(self._zones))

    def _names_with(self, players: list[int]) -> dict[int, str]:
        """A table also names those who have left."""
        gone = set(players) - self._zones.keys()
        return labels_of([*self._zones, *sorted(gone)]) if gone else self._names


def _today_row(score: LeagueScore, name: str) -> TodayRow:
    game = score.attempt
    return TodayRow(score.player_id, name, score.place, score.points or 0, game.best, game.best_ms)
