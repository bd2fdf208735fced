"""A club as its members read it: today, the league and the champions."""

from collections.abc import Container, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from zoneinfo import ZoneInfo

from django.db.models import QuerySet
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from pydantic import BaseModel, Field

from games.attempts.models import Attempt, Mode, State, Unranked
from games.clubs.daily_scores import DailyScore, stored_daily
from games.clubs.league import (
    last_day,
    month_table,
    open_scores,
    past_champions,
    store_closed_rounds,
)
from games.clubs.models import Club
from games.daily.days import oldest_today, today
from games.engine.variant import Variant
from games.players.labels import labels_of
from games.races.models import EMBLEMS, Series
from games.reports.series import SeriesReport, isolated, points_line, report_champions
from games.rounds.tables import Fates, TableRow

_SHARED_ROWS = 20
_UNPLACED = 2**15


class Member(BaseModel):
    player: int
    name: str = Field(description="With a tag such as `#12`, if an earlier member has it too.")
    emblem: int = Field(description="Their colour and picture, as in the club's room.")


class LeagueRow(Member):
    rank: int
    points: int
    rounds: int = Field(description="How many dailies and races they took part in.")
    days: int = Field(description="An earlier name for `rounds`.")


class League(BaseModel):
    month: date = Field(description="Its first day.")
    final: bool = Field(description="Whether its last daily has closed.")
    rows: list[LeagueRow]


@dataclass(frozen=True)
class DayRow:
    player: int
    name: str
    emblem: int
    rank: int | None = None
    points: int = 0
    """0 for someone who gave up without a move."""
    best: int = 0
    time_ms: int = 0


@dataclass(frozen=True)
class Absent:
    player: int
    name: str
    emblem: int
    playing: bool
    still_on: date | None
    """Their own date, if this one has not begun for them."""


@dataclass(frozen=True)
class Line:
    """A row of the table on the club's own page, which also lists members with no points."""

    player: int
    name: str
    emblem: int
    rank: int | None
    points: int
    result: DayRow | None
    absent: Absent | None


class ClubReport:
    def __init__(self, club: Club) -> None:
        store_closed_rounds(club)
        self.club = club
        stays = list(club.members().values_list("player", "zone", "joined_on"))
        self.zones = {player: zone for player, zone, _ in stays}
        self._joined_on = {player: joined_on for player, _, joined_on in stays}
        self.size = len(stays)

    @cached_property
    def members(self) -> list[Member]:
        """In order of joining."""
        return [
            Member(player=each, name=self._names[each], emblem=self._emblem(each))
            for each in self.zones
        ]

    def league(self, month: date) -> League:
        final = month < self.club.open_month
        table = month_table(self.club, month, [] if final else self._open_scores)
        names = self._names_with([row.player for row in table])
        rows = [
            LeagueRow(
                player=row.player,
                name=names[row.player],
                emblem=self._emblem(row.player),
                rank=row.rank,
                points=row.points,
                rounds=row.rounds,
                days=row.rounds,
            )
            for row in table
        ]
        return League(month=month, final=final, rows=rows)

    def current_league(self, day: date) -> League:
        """That date's month. Until it has points, the month beside it in which others play."""
        month = day.replace(day=1)
        league = self.league(month)
        if not league.rows and (other := next(filter(None, self.months_beside(month)), None)):
            return self.league(other)
        return league

    def months_beside(self, month: date) -> tuple[date | None, date | None]:
        """The nearest before it and after it that have points."""
        days = self.club.scores.filter(hidden=False).values_list("day", flat=True)
        end = last_day(month)
        near = [
            *days.filter(day__lt=month).order_by("-day")[:1],
            *days.filter(day__gt=end).order_by("day")[:1],
            *(score.day for score in self._open_scores if not score.hidden),
        ]
        before = max((day for day in near if day < month), default=None)
        after = min((day for day in near if day > end), default=None)
        return before and before.replace(day=1), after and after.replace(day=1)

    def games_after(self, day: date) -> list[tuple[date, Variant]]:
        """The changes of game that are yet to come, and the date of each."""
        months = sorted(map(date.fromisoformat, self.club.later_games))
        return [(month, self.club.variant_on(month)) for month in months if month > day]

    def began_before(self, day: date) -> bool:
        joined = any(joined_on < day for joined_on in self._joined_on.values())
        return joined or self.club.scores.filter(day__lt=day).exists()

    def day(self, day: date) -> tuple[list[DayRow], list[Absent]]:
        """The results of a date's daily, and the members who may yet have one."""
        scores = self._daily_scores(day)
        fates = Fates({score.player_id for score in scores})
        by_player = {fates.now(score.player_id): score for score in reversed(scores)}
        table = fates.shown(
            [TableRow(each.player_id, each.place or _UNPLACED, 0, 1) for each in scores]
        )
        names = self._names_with([row.player for row in table])
        results = []
        for row in table:
            score, who = by_player[row.player], (names[row.player], self._emblem(row.player))
            rank = row.rank if score.place else None
            results.append(
                DayRow(row.player, *who, rank, score.points or 0, score.best, score.best_ms)
            )
        absent = []
        for player, state in self._without_a_result(day, by_player).items():
            who = self._names[player], self._emblem(player)
            if state not in (None, State.PLAYING):
                results.append(DayRow(player, *who))
            elif state or oldest_today() <= day:
                own = today(ZoneInfo(self.zones[player]))
                absent.append(Absent(player, *who, bool(state), own if own < day else None))
        return results, absent

    def lines(self, league: League, results: list[DayRow], absent: list[Absent]) -> list[Line]:
        """A league's rows and then the other members, each with what `day` says of them."""
        played, missing = {x.player: x for x in results}, {x.player: x for x in absent}
        scored = {row.player: row for row in league.rows}
        return [
            Line(
                each.player,
                each.name,
                each.emblem,
                scored[each.player].rank if each.player in scored else None,
                scored[each.player].points if each.player in scored else 0,
                played.get(each.player),
                missing.get(each.player),
            )
            for each in [*league.rows, *(x for x in self.members if x.player not in scored)]
        ]

    def champions(self) -> list[tuple[date, list[str]]]:
        """Of the finished months, the latest first."""
        shown = list(past_champions(self.club).items())
        names = self._names_with([player for _, players in shown for player in players])
        return [(month, [names[player] for player in players]) for month, players in shown]

    @property
    def finished_series(self) -> QuerySet[Series]:
        """Those of its room, the latest first."""
        return self.club.room.series.exclude(finished_at=None).order_by("-pk")

    def nights(self, finished: Iterable[Series]) -> list[SeriesReport]:
        return report_champions(list(finished), self._names_with)

    def share_text(self, league: League) -> str:
        """Without the link, which would let in whoever it was passed on to."""
        month = date_format(league.month, "YEAR_MONTH_FORMAT")
        if not league.final:
            month = _("%(month)s (not final yet)") % {"month": month}
        lines = [points_line(row.rank, row.name, row.points) for row in league.rows[:_SHARED_ROWS]]
        if more := len(league.rows) - len(lines):
            lines.append(
                ngettext("%(count)s more player", "%(count)s more players", more) % {"count": more}
            )
        return "\n".join([f"{isolated(self.club.name)} · {month}", *lines])

    def _daily_scores(self, day: date) -> list[DailyScore]:
        """Best first."""
        scores = self._open_scores if day >= self.club.open_day else stored_daily(self.club, day)
        return [score for score in scores if score.day == day and not score.hidden]

    def _without_a_result(self, day: date, scored: Container[int]) -> dict[int, str | None]:
        """The members who have yet to take part in that daily, and the state of their game."""
        members = [player for player, joined_on in self._joined_on.items() if joined_on <= day]
        members = [player for player in members if player not in scored]
        tries = Attempt.objects.exclude(unranked=Unranked.REPEAT).filter(
            deal__daily__day=day,
            deal__daily__slug=self.club.variant_on(day).slug,
            mode=Mode.DAILY,
            player__in=members,
        )
        games = list(tries.values_list("player", "state", "took_part"))
        states = {player: state for player, state, _ in games}
        done = {player for player, _, took_part in games if took_part}
        return {player: states.get(player) for player in members if player not in done}

    @cached_property
    def _open_scores(self) -> list[DailyScore]:
        return open_scores(self.club)

    @cached_property
    def _names(self) -> dict[int, str]:
        return labels_of(list(self.zones))

    def _names_with(self, players: list[int]) -> dict[int, str]:
        """A table also names those who have left."""
        gone = set(players) - self.zones.keys()
        return labels_of([*self.zones, *sorted(gone)]) if gone else self._names

    def _emblem(self, player: int) -> int:
        return self._emblems.get(player, player % EMBLEMS)

    @cached_property
    def _emblems(self) -> dict[int, int]:
        return self.club.room.emblems()
