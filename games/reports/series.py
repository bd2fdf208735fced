"""A series' podium, table and share text."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from itertools import groupby

from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.variants import VARIANTS
from games.errors import NotFound
from games.frames import Highlight
from games.locales import listed
from games.players.labels import NAME_FIELDS
from games.players.models import Player
from games.races.highlights import highlights_of
from games.races.labels import labels_in
from games.races.models import Race, Series, SeriesScore
from games.races.series import table_of
from games.rounds.tables import Fates, add_up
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
            return _("Nobody won") if self.finished else _("This series is not over yet")
        names = [set_apart(row.label) for row in self.steps[0].rows]
        if len(names) > 1:
            return _("%(names)s share the title") % {"names": listed(names)}
        # Translators: The player may be of any gender, so "wins the title" will do.
        return _("%(name)s is the champion") % {"name": names[0]}

    @property
    def share_text(self) -> str:
        lines = [
            points_line(row.rank, row.label, row.points)
            for row in self.rows[:_SHARED_ROWS]
            if row.rank
        ]
        return "\n".join([f"Solitaire Race · {self.caption}", *lines])


def report_series(series_id: int) -> SeriesReport:
    series = Series.objects.select_related("room__club").filter(pk=series_id).first()
    if series is None:
        raise NotFound("no_such_series", series=series_id)
    table = table_of(series)
    settled = [race for race in table.races if race.settled_at]
    labels = labels_in(series.room, Player.objects.filter(pk__in=table.rows).only(*NAME_FIELDS))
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
    ]
    caption = _caption(series, [(race.deal.slug, race.starts_at) for race in table.races])
    finished, deals = series.finished_at is not None, [race.pk for race in settled]
    highlights = highlights_of(table) if finished else {}
    return SeriesReport(series.pk, finished, caption, deals, rows, highlights)


def report_champions(
    finished: list[Series], label: Callable[[list[int]], dict[int, str]]
) -> list[SeriesReport]:
    """With only the champions' rows, which a headline needs. All share a few queries."""
    if not finished:
        return []
    earned, rounds = defaultdict(list), defaultdict(list)
    scores = SeriesScore.objects.filter(series__in=finished, hidden=False)
    for pk, player, deal, points in scores.values_list("series", "player", "deal", "points"):
        earned[pk].append((player, deal, points or 0))
    races = Race.objects.filter(series__in=finished).order_by("round")
    for series_id, slug, start in races.values_list("series", "deal__slug", "starts_at"):
        rounds[series_id].append((slug, start))
    fates = Fates({player for each in earned.values() for player, *_rest in each})
    firsts = {
        pk: [row for row in fates.shown(add_up(each)) if row.rank == 1 and row.points]
        for pk, each in earned.items()
    }
    labels = label([row.player for rows in firsts.values() for row in rows])
    return [
        SeriesReport(
            series.pk,
            finished=True,
            caption=_caption(series, rounds[series.pk]),
            deals=[],
            rows=[
                SeriesRow(row.player, labels[row.player], 0, row.rank, row.points, [])
                for row in firsts.get(series.pk, ())
            ],
            highlights={},
        )
        for series in finished
    ]


def _caption(series: Series, rounds: list[tuple[str, datetime]]) -> str:
    """Each round is its game and its start."""
    games = listed({_(VARIANTS[slug].name): 0 for slug, _start in rounds})
    length = ngettext("%(count)s round", "%(count)s rounds", series.rounds)
    day = date_format(reader_date(rounds[0][1]), "DATE_FORMAT")
    return " · ".join([games, length % {"count": series.rounds}, day])


def points_line(rank: int, name: str, points: int) -> str:
    score = ngettext("%(count)s point", "%(count)s points", points) % {"count": points}
    return f"{_MEDALS.get(rank, f'{rank}.')} {isolated(name)}: {score}"


def isolated(name: str) -> str:
    """A name that cannot turn the sentence around it right to left."""
    return name if name.isascii() else f"\u2068{name}\u2069"
