"""A player's own data, to take away."""

import csv
import io
from collections.abc import Iterator
from typing import Any

import orjson
import regex
from django.db.models import F, Q

from games.attempts.access import record_of
from games.attempts.models import RACE_WIN, Attempt
from games.attempts.starting import is_yet_to_begin
from games.clubs.models import Placing, Takeover
from games.players.models import Player
from games.players.operations import identities_of
from games.races.models import HEAD_START_FIELDS, Series, SeriesScore
from games.races.series import table_of

_PLAYER_FIELDS = ("id", "name", "username", "created_at", "seen_at", "banned", "language")
_COLUMNS = (
    *("attempt", "name", "variant", "mode", "started_at", "state", "best", "time_ms", "moves"),
    *("place", "race_win", "ranked", "unranked_because", "deal", "difficulty", "seed"),
    "head_start",
)
# Some locales' spreadsheets also start a new cell after a semicolon or a tab.
_FORMULA_START = regex.compile(r'(?<=^|[;\t\r\n])(?=[\s"]*[-=+@－＝＋＠])')


def as_json(player: Player) -> bytes:
    identity = {field: getattr(player, field) for field in _PLAYER_FIELDS}
    made = player.challenges.order_by("pk").values(
        "code", "deal", "created_at", variant=F("deal__slug"), closes_at=F("deal__closes_at")
    )
    return orjson.dumps(
        {
            "player": identity,
            "challenges": list(made),
            "clubs": _clubs_of(player),
            "series": list(_series_of(player)),
            "head_starts": list(player.seats.order_by("pk").values("room", *HEAD_START_FIELDS)),
            "attempts": [_with_record(attempt) for attempt in _attempts_of(player)],
        }
    )


def as_csv(player: Player) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS)
    writer.writeheader()
    for attempt in _attempts_of(player):
        row = _summary(attempt) | {"name": player.name}
        writer.writerow({column: _inert(value) for column, value in row.items()})
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel garbles other scripts.


def _clubs_of(player: Player) -> dict[str, list[Any]]:
    """Without their links, which would let in whoever is shown this file."""
    stays = player.memberships.order_by("pk")
    own = identities_of(player)
    placings = Placing.objects.filter(player__in=own).order_by("club", "month")
    takeovers = Takeover.objects.filter(Q(newcomer__in=own) | Q(former__in=own)).order_by("pk")
    return {
        "memberships": list(
            stays.values("club", "joined_on", "left_on", "zone", "coming_at", name=F("club__name"))
        ),
        "months": list(placings.values("club", "month", "rank", "points", "days")),
        "takeovers": list(
            takeovers.values("club", "newcomer", "former", "declined", "changed_at", number=F("pk"))
        ),
    }


def _series_of(player: Player) -> Iterator[dict[str, Any]]:
    raced = SeriesScore.objects.filter(player__in=identities_of(player)).values("series")
    for table in map(table_of, Series.objects.filter(pk__in=raced).order_by("pk")):
        if score := table.rows.get(player.pk):
            yield {
                "series": table.series.pk,
                "finished_at": table.series.finished_at,
                "deals": [race.pk for race in table.races],
                "rank": score.rank,
                "points": score.points,
                "champion": player.pk in (table.champions or ()),
            }


def _attempts_of(player: Player) -> Iterator[Attempt]:
    attempts = player.attempts.annotate(race_win=RACE_WIN).select_related("deal")
    return attempts.prefetch_related("hints").order_by("started_at", "pk").iterator(200)


def _with_record(attempt: Attempt) -> orjson.Fragment:
    """Written out at once: as objects, a keen player's records would take far more memory."""
    record = None if attempt.deal.secret or is_yet_to_begin(attempt) else record_of(attempt)
    hints = sorted(hint.after for hint in attempt.hints.all())
    more = {"record": record, "hints_after_moves": hints}
    return orjson.Fragment(orjson.dumps(_summary(attempt) | more))


def _summary(attempt: Attempt) -> dict[str, Any]:
    return {
        "attempt": attempt.pk,
        "variant": attempt.slug,
        "mode": attempt.mode,
        "started_at": attempt.started_at.isoformat(timespec="seconds"),
        "state": attempt.state,
        "best": attempt.best,
        "time_ms": attempt.best_ms,
        "moves": attempt.own_moves,
        "place": attempt.place,
        "race_win": vars(attempt)["race_win"],
        "ranked": attempt.ranked,
        "unranked_because": attempt.unranked_because,
        "deal": attempt.deal_id,
        "difficulty": attempt.deal.difficulty or None,
        "seed": None if attempt.deal.secret else attempt.deal.seed,
        "head_start": attempt.head_start,
    }


def _inert(value: object) -> object:
    return _FORMULA_START.sub("'", value) if isinstance(value, str) else value
