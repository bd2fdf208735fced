"""A series' table. It is read from the results, so it follows every void, ban and merge."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import NamedTuple

from games.attempts.models import TOOK_PART, Attempt, Mode
from games.attempts.order import places_of, points_for
from games.races.models import Race, Room, Series

ABANDONED_AFTER = timedelta(hours=3)
"""A series with no round for this long is over, so the next evening starts a new one."""


class _Result(NamedTuple):
    """Lighter than an attempt: a full room's series has 600, read for each change to the room."""

    pk: int
    deal: int
    player: int
    place: int | None
    moved: bool


@dataclass
class Score:
    player_id: int
    emblem: int = 0
    by_round: dict[int, int] = field(default_factory=dict)
    """The points from each round that they were dealt into."""
    rank: int = 0
    rank_before: int | None = None
    """Before the latest settled round; None if that was their first."""

    @property
    def points(self) -> int:
        return sum(self.by_round.values())


@dataclass
class SeriesTable:
    series: Series
    races: list[Race]
    """In order; the last may be running."""
    scores: dict[int, Score]
    """By player, best first."""

    @property
    def champions(self) -> list[int] | None:
        if self.series.finished_at is None:
            return None
        return [each.player_id for each in self.scores.values() if each.rank == 1 and each.points]


def table_of(series: Series) -> SeriesTable:
    races = list(series.races.select_related("deal").defer("deal__bot_games").order_by("round"))
    settled = [race for race in races if race.settled_at]
    results: defaultdict[int, dict[int, _Result]] = defaultdict(dict)
    attempts = Attempt.objects.shown().filter(deal__in=[r.pk for r in settled], mode=Mode.RACE)
    rows = attempts.annotate(moved=TOOK_PART).order_by("pk").values_list(*_Result._fields)
    for result in map(_Result._make, rows):
        # Two who raced each other may have been merged since. The first attempt stands.
        results[result.deal].setdefault(result.player, result)

    scores: dict[int, Score] = {}
    for race in settled:
        for score in scores.values():
            score.rank_before = score.rank
        racers = results[race.pk].values()
        took_part = [result for result in racers if result.moved]
        won = dict(zip(took_part, points_for([each.place for each in took_part]), strict=True))
        for result in racers:
            score = scores.setdefault(result.player, Score(result.player))
            score.by_round[race.round], score.emblem = won.get(result, 0), race.emblem_of(result.pk)
        table = sorted(scores.values(), key=lambda score: -score.points)
        for score, rank in zip(table, places_of(each.points for each in table), strict=True):
            score.rank = rank
    return SeriesTable(series, races, dict(sorted(scores.items(), key=lambda pair: pair[1].rank)))


def finish_if_due(room: Room, now: datetime) -> datetime | None:
    """Between races, end a series that is complete or abandoned. Returns when to look again."""
    race, series = room.race, room.running_series
    if race is None or race.settled_at is None or series is None:
        return None
    abandoned_at = race.settled_at + ABANDONED_AFTER
    if race.round < series.rounds and now < abandoned_at:
        return abandoned_at
    series.rounds, series.finished_at = race.round, race.settled_at
    series.save()
    room.auto_start_at = None
    return None
