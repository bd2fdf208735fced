"""A series' podium, table and share text."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import groupby

from django.template.defaultfilters import date, pluralize
from django.utils.text import get_text_list

from games.errors import NotFound
from games.frames import Highlight
from games.players.models import Player
from games.races.highlights import highlights_of
from games.races.labels import labels_in
from games.races.models import Series
from games.races.series import table_of
from games.zones import reader_date

_MEDALS = {1: "🏆", 2: "🥈", 3: "🥉"}
_SHARED_ROWS = 8


@dataclass(frozen=True)
class SeriesRow:
    player: int
    label: str
    emblem: int
    rank: int | None
    """None without points."""
    points: int
    by_round: list[int | None]


@dataclass(frozen=True)
class Step:
    rank: int
    points: int
    rows: list[SeriesRow]


@dataclass(frozen=True)
class SeriesReport:
    id: int
    finished: bool
    caption: str
    deals: list[int]
    rows: list[SeriesRow]
    highlights: dict[int, Highlight]
    """By player, once the series is over."""

    @property
    def steps(self) -> list[Step]:
        """Empty until the series is over."""
        by_rank = groupby(self.rows if self.finished else [], lambda row: (row.rank, row.points))
        return [
            Step(rank, points, list(rows))
            for (rank, points), rows in by_rank
            if rank and rank in _MEDALS
        ]

    @property
    def headline(self) -> str:
        return self.headline_with(isolated)

    def headline_with(self, set_apart: Callable[[str], str]) -> str:
        if not self.steps:
            return "Nobody scored in this series" if self.finished else "This series is still on"
        names = [set_apart(row.label) for row in self.steps[0].rows]
        verdict = "is the champion" if len(names) == 1 else "share the title"
        return f"{get_text_list(list(names), 'and')} {verdict}"

    @property
    def share_text(self) -> str:
        lines = [
            points_line(row.rank, row.label, row.points)
            for row in self.rows[:_SHARED_ROWS]
            if row.rank
        ]
        return "\n".join([f"Solitaire Race: {self.caption}", *lines])


def report_series(series_id: int, *, champions_only: bool = False) -> SeriesReport:
    """`champions_only` is enough for its headline and caption, at a third of the cost."""
    series = Series.objects.select_related("room__club").filter(pk=series_id).first()
    if series is None:
        raise NotFound("no_such_series", series=series_id)
    table = table_of(series)
    settled = [race for race in table.races if race.settled_at]
    listed = (table.champions or []) if champions_only else list(table.rows)
    labels = labels_in(series.room, Player.objects.filter(pk__in=listed).only("name", "name_key"))
    rows = [
        SeriesRow(
            player=player_id,
            label=labels[player_id],
            emblem=table.emblems[player_id],
            rank=score.rank if score.points else None,
            points=score.points,
            by_round=[score.by_deal.get(race.pk) for race in settled],
        )
        for player_id, score in table.rows.items()
        if player_id in listed
    ]
    games = get_text_list(list({race.deal.variant.name: 0 for race in table.races}), "and")
    day = date(reader_date(table.races[0].starts_at), "j F Y")
    caption = f"{series.rounds} round{pluralize(series.rounds)} of {games}, {day}"
    finished, deals = series.finished_at is not None, [race.pk for race in settled]
    highlights = highlights_of(table) if finished and not champions_only else {}
    return SeriesReport(series.pk, finished, caption, deals, rows, highlights)


def points_line(rank: int, name: str, points: int) -> str:
    return f"{_MEDALS.get(rank, f'{rank}.')} {isolated(name)}: {points} point{pluralize(points)}"


def isolated(name: str) -> str:
    """A name that cannot turn the sentence around it right to left."""
    return name if name.isascii() else f"\u2068{name}\u2069"
