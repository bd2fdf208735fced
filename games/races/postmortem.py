"""What happened on a closed deal, whether it was a race, a daily or a solo game."""

from bisect import bisect_left
from datetime import datetime
from typing import Any

from django.db.models import Case, Q, QuerySet, When
from pydantic import BaseModel, Field

from games.attempts.log import Timeline, timeline_of
from games.attempts.models import Attempt, Mode, State, Unranked
from games.deals.models import Deal
from games.deals.pool import find_deal
from games.engine.records import write_record
from games.engine.shuffle import fingerprint
from games.errors import Forbidden, NotFound
from games.players.models import Player
from games.races.labels import label_players
from games.races.run_figures import count_undos, leads_taken, longest_think

MOST_OF_A_DAILY = 20
MOST_LATECOMERS = 10
_AFTER_CLOSING = (Mode.GHOST, Mode.PRACTICE)


class Run(BaseModel):
    attempt: int
    player: int
    name: str
    label: str = Field(description="The name, numbered if two of the players listed share it.")
    bot: str | None = Field(description="A bot's strength.")
    mode: Mode
    state: State
    place: int | None
    best: int = Field(description="The most cards ever banked.")
    time_ms: int = Field(description="When `best` was reached.")
    unranked_because: str | None
    moves: int
    undos: int = Field(description="Undos and restarts.")
    longest_think_ms: int
    longest_think_after: int = Field(description="How many moves came before that think.")
    timeline: Timeline = Field(description="`[ms, banked]` at the start and at each change.")


class Lead(BaseModel):
    at_ms: int
    attempt: int
    banked: int


class PostMortem(BaseModel):
    id: int
    variant: str
    cards: int
    mode: Mode | None = Field(description="`race`, `daily` or `solo`; null if nobody played.")
    played_at: datetime | None
    difficulty: str | None
    seed: str
    fingerprint: str
    proven: bool = Field(description="Whether there is a winning line to fetch.")
    runs: list[Run] = Field(description="Best first. Of a daily: the top, yours and `replay`.")
    run_count: int
    latecomers: list[Run] = Field(description="Unranked runs made after the deal closed.")
    latecomer_count: int
    leads: list[Lead] = Field(description="Each time one of `runs` went ahead of the others.")


def closed_deal(deal_id: int) -> Deal:
    deal = find_deal(deal_id)
    if deal.secret:
        raise Forbidden(
            "This deal is still secret. It opens when its race or solo game ends, "
            "or, for a daily, an hour after its day ends in UTC."
        )
    return deal


def solution_record(deal: Deal) -> dict[str, Any]:
    if not deal.proven:
        raise NotFound("This deal came from a chosen seed, so no winning line is known.")
    return write_record(deal.variant, deal.seed, deal.opening, deal.solution)


def post_mortem(deal: Deal, viewer: Player | None, replay: int | None = None) -> PostMortem:
    finished = (
        Attempt.objects.filter(deal=deal)
        .exclude(Q(state=State.PLAYING) | Q(unranked=Unranked.VOID) | Q(player__banned=True))
        .order_by("-best", "best_ms", "pk")
    )
    took_part = Q(best__gt=deal.variant.banked_at_start)
    field = finished.exclude(mode__in=_AFTER_CLOSING)
    late = finished.filter(Q(took_part, mode=Mode.GHOST) | Q(pk=replay, mode__in=_AFTER_CLOSING))
    first = field.order_by("pk").first()

    if first and first.mode == Mode.DAILY:
        ranked_first = field.order_by(
            Case(When(unranked="", then=0), default=1), "-best", "best_ms"
        )
        attempts = _top_and_wanted(ranked_first, MOST_OF_A_DAILY, viewer, replay)
        _place_among(attempts, field.filter(took_part, unranked=""))
    else:
        attempts = list(field.select_related("player"))
    latecomers = _top_and_wanted(late, MOST_LATECOMERS, viewer, replay)
    by_arrival = sorted(attempts + latecomers, key=lambda attempt: attempt.pk)
    labels = label_players(attempt.player for attempt in by_arrival)
    runs = [_run(deal, attempt, labels) for attempt in attempts]
    leads = leads_taken({run.attempt: run.timeline for run in runs}) if len(runs) > 1 else []

    return PostMortem(
        id=deal.pk,
        variant=deal.slug,
        cards=deal.variant.cards,
        mode=Mode(first.mode) if first else None,
        played_at=first.started_at if first else None,
        difficulty=deal.difficulty or None,
        seed=deal.seed,
        fingerprint=fingerprint(deal.variant, deal.seed),
        proven=deal.proven,
        runs=runs,
        run_count=field.count(),
        latecomers=[_run(deal, attempt, labels) for attempt in latecomers],
        latecomer_count=late.count(),
        leads=[Lead(at_ms=ms, attempt=run, banked=banked) for ms, run, banked in leads],
    )


def _top_and_wanted(
    ordered: QuerySet[Attempt], most: int, viewer: Player | None, replay: int | None
) -> list[Attempt]:
    """The first few, the viewer's best and the one asked for, in order."""
    ids = ordered.values_list("pk", flat=True)
    own = ids.filter(player=viewer)[:1] if viewer else []
    wanted = Q(pk__in=[*ids[:most], *own]) | Q(pk=replay)
    return list(ordered.filter(wanted).select_related("player"))


def _place_among(attempts: list[Attempt], placed: QuerySet[Attempt]) -> None:
    """A daily stores no places, since each new result would move the others."""
    scores = [(-best, ms) for best, ms in placed.values_list("best", "best_ms")]
    for attempt in attempts:
        if attempt.ranked and attempt.took_part:
            attempt.place = bisect_left(scores, (-attempt.best, attempt.best_ms)) + 1


def _run(deal: Deal, attempt: Attempt, labels: dict[int, str]) -> Run:
    log = bytes(attempt.log)
    think = longest_think(log)
    return Run(
        attempt=attempt.pk,
        player=attempt.player_id,
        name=attempt.player.name,
        label=labels[attempt.player_id],
        bot=attempt.player.bot or None,
        mode=Mode(attempt.mode),
        state=State(attempt.state),
        place=attempt.place,
        best=attempt.best,
        time_ms=attempt.best_ms,
        unranked_because=attempt.unranked_because,
        moves=attempt.move_count,
        undos=count_undos(log),
        longest_think_ms=think.ms,
        longest_think_after=think.after_move,
        timeline=timeline_of(deal, log),
    )
