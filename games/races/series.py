"""A series: its rounds' points, its table and its end."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from games.attempts.models import Attempt
from games.races.models import Race, Room, Series, SeriesScore
from games.rounds.scoring import Outcome
from games.rounds.spares import hide_spare_scores
from games.rounds.tables import Fates, TableRow, add_up, champions_of

ABANDONED_AFTER = timedelta(hours=3)
"""A series with no round for this long is over, so the next evening starts a new one."""


@dataclass
class SeriesTable:
    series: Series
    races: list[Race]
    """In order; the last may be running."""
    rows: dict[int, TableRow]
    """By player, best first."""
    ranks_before: dict[int, int]
    """Before the latest settled round."""
    emblems: dict[int, int]

    @property
    def champions(self) -> list[int] | None:
        return champions_of(list(self.rows.values())) if self.series.finished_at else None


def store_points(race: Race, outcomes: dict[Attempt, Outcome]) -> None:
    if race.series_id is not None:
        SeriesScore.objects.bulk_create(
            SeriesScore(
                series_id=race.series_id,
                attempt=attempt,
                deal_id=race.pk,
                player_id=attempt.player_id,
                points=0 if race.interrupted else points,
            )
            for attempt, (_, points) in outcomes.items()
        )


def table_of(series: Series) -> SeriesTable:
    races = list(series.races.select_related("deal").defer("deal__bot_games").order_by("round"))
    settled = {race.pk: race for race in races if race.settled_at}
    scores = series.scores.filter(hidden=False, deal__in=list(settled)).order_by("attempt")
    stored = list(scores.values_list("player", "deal", "points", "attempt"))
    earned = [(player, deal, points or 0) for player, deal, points, _ in stored]
    fates, latest = Fates({player for player, _, _ in earned}), next(reversed(settled), None)
    before = fates.shown(add_up(each for each in earned if each[1] != latest))
    return SeriesTable(
        series,
        races,
        rows={row.player: row for row in fates.shown(add_up(earned))},
        ranks_before={row.player: row.rank for row in before},
        emblems={fates.now(player): settled[deal].emblem_of(pk) for player, deal, _, pk in stored},
    )


def hand_over_series(guest_id: int, account_id: int) -> None:
    """In a series that is still on, the two become one row. Call it once the attempts are moved."""
    open_scores = SeriesScore.objects.filter(player=guest_id, series__finished_at=None)
    deals = list(open_scores.values_list("deal", flat=True))
    open_scores.update(player=account_id)
    hide_spare_scores(SeriesScore.objects.filter(player=account_id, deal__in=deals))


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
