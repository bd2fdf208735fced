"""What happened on a closed deal, whether it was a race, a daily or a solo game."""

from datetime import datetime
from typing import NamedTuple

from pydantic import BaseModel, Field

from games.attempts.log import Timeline
from games.attempts.models import (
    AFTER_CLOSING,
    IDLE_SPARE,
    ONE_TRY_MODES,
    TOO_FAST,
    Attempt,
    AttemptQuerySet,
    Mode,
    Standing,
    Unranked,
)
from games.deals.models import Deal
from games.engine.shuffle import fingerprint
from games.players.models import Player
from games.races.labels import labels_in
from games.races.models import Room
from games.reports.log_figures import figures_of_log, leads_taken
from games.reports.paging import PageWanted
from games.reports.results import Result, result_of
from games.reports.standings import place_of, placed_page, standings_on

MAX_OF_A_DAILY = 20
MAX_LATECOMERS = 10


class Listed(NamedTuple):
    attempts: list[Attempt]
    out_of: int
    removed: int = 0


class ListedAttempt(Result):
    player: int
    name: str
    label: str = Field(description="The name, with `#` and the id if an earlier player has it.")
    bot: str | None = Field(description="A bot's strength.")
    deleted: bool = Field(description="The player has deleted their profile.")
    emblem: int | None = Field(description="In a race, their colour and picture in the room.")
    mode: Mode
    place: int | None
    paused: bool = Field(description="Whether `time_ms` leaves out a pause.")
    moves: int = Field(description="The player's own, with undos.")
    kept_moves: int = Field(description="Those that were not taken back, as pages count them.")
    lead_in: int = Field(description="The moves made for them, which come first in the record.")
    undos: int = Field(description="Undos and restarts.")
    longest_think_ms: int
    longest_think_after: int = Field(description="How many moves came before that think.")
    timeline: Timeline = Field(description="`[ms, banked]` at each change; thinned if very long.")


class Lead(BaseModel):
    at_ms: int
    attempt: int
    banked: int


class PostMortem(BaseModel):
    id: int
    variant: str
    cards: int
    mode: Mode | None = Field(description="How it was first played; null if nobody played.")
    played_at: datetime | None
    difficulty: str | None
    seed: str
    fingerprint: str
    proven: bool = Field(description="Whether there is a winning line to fetch.")
    runs: list[ListedAttempt] = Field(
        description="Best first. Of a daily: the top, yours and `replay`."
    )
    run_count: int = Field(description="Of a daily: those in its standings, and others listed.")
    removed: int = Field(description="Runs left out for a void or a ban. Others keep their places.")
    latecomers: list[ListedAttempt] = Field(
        description="Unranked runs made after the deal closed, with your latest."
    )
    latecomer_count: int
    yours: int | None = Field(
        description="Your result: your attempt in `runs`, or else your best in `latecomers`."
    )
    leads: list[Lead] = Field(description="Each time one of `runs` went ahead of the others.")


def post_mortem(deal: Deal, viewer: Player | None, replay: int | None = None) -> PostMortem:
    games = Attempt.objects.exclude(IDLE_SPARE)
    finished = games.finished().shown().best_first().select_related("player")
    # Attempts are fetched by id alone: naming the deal would tempt the planner to read its crowd.
    asked = [each for each in finished.filter(pk=replay or 0) if each.deal_id == deal.pk]
    asked_late = [each for each in asked if each.mode in AFTER_CLOSING]
    entered = Attempt.objects.filter(deal=deal, mode__in=ONE_TRY_MODES)
    if entered.exists():
        own = finished.filter(pk__in=entered.filter(player=viewer).values("pk")) if viewer else []
        field = _top_of_standings(deal, finished, {*own, *asked} - {*asked_late})
    else:
        everyone = list(finished.filter(deal=deal).exclude(mode__in=AFTER_CLOSING))
        played = games.filter(deal=deal).exclude(mode__in=AFTER_CLOSING).count()
        everyone.sort(key=lambda attempt: attempt.place is None)
        field = Listed(everyone, len(everyone), removed=played - len(everyone))
    late = _latecomers(deal, finished, viewer, asked_late)

    room = Room.objects.filter(races=deal.pk).first()
    labels = labels_in(room, [attempt.player for attempt in field.attempts + late.attempts])
    listed = [_describe(deal, attempt, labels) for attempt in field.attempts]
    leads = leads_taken({each.attempt: each.timeline for each in listed}) if len(listed) > 1 else []
    first = min(field.attempts, key=lambda attempt: attempt.pk, default=None)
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
        runs=listed,
        run_count=field.out_of,
        removed=field.removed,
        latecomers=[_describe(deal, attempt, labels) for attempt in late.attempts],
        latecomer_count=late.out_of,
        yours=_result_of_viewer(field.attempts + late.attempts, viewer),
        leads=[Lead(at_ms=ms, attempt=each, banked=banked) for ms, each, banked in leads],
    )


def _result_of_viewer(listed: list[Attempt], viewer: Player | None) -> int | None:
    """Trying again replaces nothing. A merge can leave two first tries, of which one stands."""
    own = [
        each
        for each in listed
        if viewer
        and each.player_id == viewer.pk
        and each.mode != Mode.PRACTICE
        and each.unranked != Unranked.UNSEEN
    ]
    own.sort(
        key=lambda each: (
            each.unranked == Unranked.REPEAT,
            each.mode == Mode.GHOST and not each.earns_a_place,
        )
    )
    return own[0].pk if own else None


def _top_of_standings(deal: Deal, finished: AttemptQuerySet, also: set[Attempt]) -> Listed:
    """The top few and the attempts given. Those with a place come first."""
    top = placed_page(deal.pk, PageWanted(size=MAX_OF_A_DAILY))
    count = standings_on(deal.pk).count()
    top |= {each: place_of(each) for each in Standing.objects.filter(attempt__in=also)}
    places = {standing.pk: place for standing, place in top.items()}
    wanted = {*places, *(each.pk for each in also)}
    if count < MAX_OF_A_DAILY:  # There is room for those without a place.
        entered = deal.attempts.filter(mode__in=ONE_TRY_MODES).values_list("pk", flat=True)
        wanted |= {*entered[:MAX_OF_A_DAILY]}
    attempts = list(finished.filter(pk__in=wanted))
    for attempt in attempts:
        attempt.place = places.get(attempt.pk)  # None is stored: each new result moves the others.
    attempts.sort(key=lambda attempt: attempt.place is None)
    return Listed(attempts, count + sum(each.place is None for each in attempts))


def _latecomers(
    deal: Deal, finished: AttemptQuerySet, viewer: Player | None, asked: list[Attempt]
) -> Listed:
    """The best few ghost races, the attempt asked for, and the viewer's best and latest games."""
    ghost_races = finished.filter(took_part=True, deal=deal, mode=Mode.GHOST)
    players = dict(ghost_races.exclude(TOO_FAST).values_list("pk", "player"))
    own = [pk for pk, player in players.items() if viewer and player == viewer.pk]
    wanted = {*list(players)[:MAX_LATECOMERS], *own[:1], *(each.pk for each in asked)}
    if viewer:  # They may have come from its result, whatever that was.
        later = finished.filter(deal=deal, player=viewer, mode__in=AFTER_CLOSING)
        wanted |= {*later.order_by("-scored_at", "-pk").values_list("pk", flat=True)[:1]}
    return Listed(list(finished.filter(pk__in=wanted)), len(players.keys() | wanted))


def _describe(deal: Deal, attempt: Attempt, labels: dict[int, str]) -> ListedAttempt:
    kept, undos, (think_ms, think_after), timeline = figures_of_log(deal, attempt)
    return ListedAttempt(
        **vars(result_of(attempt)),
        player=attempt.player_id,
        name=attempt.player.name,
        label=labels[attempt.player_id],
        bot=attempt.player.bot or None,
        deleted=not attempt.player.is_active,
        emblem=deal.race.emblem_of(attempt.pk) if attempt.mode == Mode.RACE else None,
        mode=Mode(attempt.mode),
        place=attempt.place,
        paused=attempt.paused_ms > 0,
        moves=attempt.own_moves,
        kept_moves=kept,
        lead_in=attempt.lead_in,
        undos=undos,
        longest_think_ms=think_ms,
        longest_think_after=think_after,
        timeline=timeline,
    )
