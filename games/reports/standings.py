"""The standings of a deal that each player takes on in their own time, and one's own place."""

from bisect import bisect_left

from django.db.models import QuerySet
from pydantic import BaseModel, ConfigDict, Field

from games.attempts.ghosts import rivals_of
from games.attempts.models import ONE_TRY_MODES, Attempt, Mode, Standing, State
from games.engine.variant import Variant
from games.reports.leaderboards import replay_path
from games.reports.paging import Paged, PageWanted
from games.reports.people import Person, people
from games.reports.results import Result, result_of
from games.rounds.scoring import RESULT_ORDER, better_than, places_of, result_key

_MAX_BARS = 10
_BAR_SECONDS = (15, 30, 60, 120, 300, 600, 1800, 3600, 10800)


class StandingRow(Person):
    model_config = ConfigDict(frozen=True)

    rank: int
    cleared: bool
    best: int = Field(description="The most cards ever banked.")
    time_ms: int = Field(description="When `best` was reached.")
    replay: str | None = Field(description="A path, once the deal has closed.")


class Bar(BaseModel):
    from_ms: int
    until_ms: int | None = Field(description="Null in a last bar that holds all slower clears.")
    clears: int


class Yours(Result):
    standing: StandingRow | None
    page: int | None = Field(description="Where the standings list you.")
    percentile: int | None = Field(description="The percentage of the others that you beat.")


class Standings(Paged):
    variant: str
    cards: int
    deal: int | None = Field(description="Null until it has closed.")
    clears: int
    times: list[Bar]
    rows: list[StandingRow]
    you: Yours | None


def standings_on(deal_id: int | None) -> QuerySet[Standing]:
    return Standing.objects.filter(deal=deal_id or 0).order_by(*RESULT_ORDER, "player")


def place_of(standing: Standing) -> int:
    return standings_on(standing.deal_id).filter(better_than(standing)).count() + 1


def placed_page(deal_id: int | None, wanted: PageWanted) -> dict[Standing, int]:
    page = list(wanted.cut(standings_on(deal_id))) if deal_id else []
    first = place_of(page[0]) if page and wanted.start else 1
    places = places_of(map(result_key, page), wanted.start, first)
    return dict(zip(page, places, strict=True))


def standings_of(
    variant: Variant, deal_id: int | None, wanted: PageWanted, own: Attempt | None, *, closed: bool
) -> Standings:
    """One page, and how the viewer's attempt did. With no deal yet, nobody is listed."""
    page = placed_page(deal_id, wanted)
    if not wanted.start and len(page) < wanted.size:  # The page holds everyone.
        count, clears = len(page), [each.best_ms for each in page if each.best == variant.cards]
        mine = next((each for each in page if own and each.pk == own.pk), None)
    else:
        everyone = standings_on(deal_id)
        count = everyone.count()
        clears = list(everyone.filter(best=variant.cards).values_list("best_ms", flat=True))
        mine = Standing.objects.filter(attempt=own).first() if own else None
    places = page | ({mine: place_of(mine)} if mine and mine not in page else {})
    names = people(each.player_id for each in places) if places else {}
    rows = {
        each: StandingRow(
            **vars(names[each.player_id]),
            rank=place,
            cleared=each.best == variant.cards,
            best=each.best,
            time_ms=each.best_ms,
            replay=replay_path(deal_id, each.pk) if closed else None,
        )
        for each, place in places.items()
    }
    you = None
    if own:
        own_page = percentile = None
        if mine:
            level = standings_on(deal_id).filter(best=mine.best, best_ms=mine.best_ms)
            ahead = places[mine] - 1
            own_page = wanted.page_of(ahead + level.filter(player__lt=mine.player_id).count())
            percentile = 100 * (count - ahead - level.count()) // (count - 1) if count > 1 else None
        you = Yours(
            **vars(result_of(own)),
            standing=rows[mine] if mine else None,
            page=own_page,
            percentile=percentile,
        )
    return Standings(
        **vars(wanted.out_of(count)),
        variant=variant.slug,
        cards=variant.cards,
        deal=deal_id if closed else None,
        clears=len(clears),
        times=_chart(clears) if clears else [],
        rows=[rows[each] for each in page],
        you=you,
    )


def _chart(times: list[int]) -> list[Bar]:
    # The slowest may have left the game for hours, so the scale ends at twice the median.
    fast, slow = times[0], 2 * times[len(times) // 2]
    steps = (1000 * seconds for seconds in _BAR_SECONDS)
    step = next((ms for ms in steps if slow // ms - fast // ms < _MAX_BARS - 1), 4 * 3600_000)
    starts = [step * each for each in range(fast // step, fast // step + _MAX_BARS)]
    before = [*(bisect_left(times, ms) for ms in starts), len(times)]
    return [
        Bar(from_ms=start, until_ms=until, clears=before[n + 1] - before[n])
        for n, (start, until) in enumerate(zip(starts, [*starts[1:], None], strict=True))
    ]


class OwnPlace(BaseModel):
    place: int | None = Field(description="Null while in play, or if it earned none.")
    of: int = Field(description="How many players have a place, yourself included.")


def own_place(attempt: Attempt) -> OwnPlace:
    if attempt.mode in ONE_TRY_MODES:
        standing = Standing.objects.filter(attempt=attempt).first()
        place = place_of(standing) if standing else None
        return OwnPlace(place=place, of=standings_on(attempt.deal_id).count())
    if attempt.mode != Mode.GHOST or attempt.state == State.PLAYING or not attempt.earns_a_place:
        return OwnPlace(place=None, of=0)
    rivals = rivals_of(attempt).filter(deal=attempt.deal_id).exclude(player=attempt.player_id)
    return OwnPlace(place=rivals.filter(better_than(attempt)).count() + 1, of=rivals.count() + 1)
