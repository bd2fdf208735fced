"""One true thing that each racer did well, in a round or in a whole series.

A highlight is a code and values, which room/highlights.js words. It is read from the results that
still stand, so a void or a ban needs no care. Only milestones are stored: they take a player's
whole history to judge.
"""

from collections import defaultdict
from collections.abc import Iterator
from typing import Any, Literal, NamedTuple, get_args

from django.db.models import Exists, F, OuterRef, QuerySet

from games.attempts.models import Attempt, Mode, State
from games.frames import Highlight, HighlightCode
from games.leaderboards.personal import UNAIDED
from games.races.models import Milestone, Race, SeriesScore
from games.races.series import SeriesTable

_CLOSE_MS = 20_000
_NEARLY = 0.8
"""Of the cards."""
_BEST_FIRST: tuple[HighlightCode, ...] = get_args(HighlightCode)


class _Result(NamedTuple):
    player: int
    deal: int
    place: int
    best: int
    best_ms: int
    head_start: int
    milestone: HighlightCode | Literal[""]


def judge_milestones(scores: QuerySet[SeriesScore]) -> None:
    """Compare these results with all that their players had done before, in that game."""
    earlier = Attempt.objects.filter(
        player=OuterRef("attempt__player"),
        mode__in=[mode for mode in Mode if mode != Mode.PRACTICE],
        slug=OuterRef("attempt__slug"),
        scored_at__lte=OuterRef("attempt__scored_at"),
    ).exclude(pk=OuterRef("attempt"))
    solves, unaided = earlier.filter(state=State.CLEARED), earlier.filter(UNAIDED)
    as_far = unaided.filter(best__gte=OuterRef("attempt__best"))
    facts: dict[str, Any] = {
        "state": F("attempt__state"),
        "head_start": F("attempt__head_start"),
        "can_be_best": Exists(Attempt.objects.filter(UNAIDED, pk=OuterRef("attempt"))),
        "solved": Exists(solves),
        "solved_from_start": Exists(solves.filter(head_start=0)),
        "played": Exists(unaided),
        "as_far": Exists(as_far),
        "as_fast": Exists(as_far.filter(best_ms__lte=OuterRef("attempt__best_ms"))),
    }
    results = scores.filter(attempt__player__bot="").annotate(**facts)
    changes = defaultdict(list)
    for result in results.values_list("pk", "milestone", *facts, named=True):
        if (milestone := _milestone_of(result)) != result.milestone:
            changes[milestone].append(result.pk)
    for milestone, changed in changes.items():
        SeriesScore.objects.filter(pk__in=changed).update(milestone=milestone)


def _milestone_of(result: Any) -> str:
    if result.state != State.CLEARED:
        further = result.can_be_best and result.played and not result.as_far
        return Milestone.MOST_CARDS if further else ""
    if not result.solved:
        return Milestone.FIRST_SOLVE
    if not (result.head_start or result.solved_from_start):
        return Milestone.FIRST_UNAIDED
    return Milestone.BEST_TIME if result.can_be_best and not result.as_fast else ""


def highlights_of(table: SeriesTable) -> dict[int, Highlight]:
    """By player: for the whole of a finished series, and until then for its latest round."""
    races = [race for race in table.races if race.settled_at]
    if not races:
        return {}
    whole = table.series.finished_at is not None and len(races) > 1
    results = _results_in(races if whole else races[-2:])
    rounds = {}
    for before, race in zip([None, *races], races, strict=False):
        last = results[before.pk] if before and before.deal.slug == race.deal.slug else {}
        rounds[race] = dict(_of_round(race, results[race.pk], last))
    if not whole:
        return rounds[races[-1]]
    won, earned = defaultdict(list), defaultdict(list)
    for race, highlights in rounds.items():
        for player, highlight in highlights.items():
            highlight["values"]["round"] = race.round
            earned[player].append(highlight)
        for winner in [] if race.interrupted else _winners(results[race.pk]):
            won[winner.player].append(race.round)
    return {player: _of_series(own, won[player]) for player, own in earned.items()}


def _results_in(races: list[Race]) -> defaultdict[int, dict[int, _Result]]:
    """By deal and player, best first. A merge can leave a player two in one race."""
    standing = SeriesScore.objects.filter(
        series=races[0].series_id,
        deal__in=[race.pk for race in races],
        hidden=False,
        attempt__place__isnull=False,
        attempt__player__banned=False,
    )
    rows = standing.order_by("attempt__place").values_list(
        *("attempt__player", "deal", "attempt__place", "attempt__best", "attempt__best_ms"),
        *("attempt__head_start", "milestone"),
    )
    results: defaultdict[int, dict[int, _Result]] = defaultdict(dict)
    for result in map(_Result._make, rows):
        results[result.deal].setdefault(result.player, result)
    return results


def _winners(results: dict[int, _Result]) -> list[_Result]:
    """The best place that still stands."""
    best = min((result.place for result in results.values()), default=None)
    return [result for result in results.values() if result.place == best]


def _of_round(
    race: Race, results: dict[int, _Result], before: dict[int, _Result]
) -> Iterator[tuple[int, Highlight]]:
    cards, winners = race.deal.variant.cards, _winners(results)
    runners_up = _winners({pk: each for pk, each in results.items() if each not in winners})
    for player, result in results.items():
        last = before.get(player)
        if result.best == cards:
            gap = result.best_ms - winners[0].best_ms
            if result in runners_up and gap <= _CLOSE_MS and not result.milestone:
                yield player, _said("close_finish", time_ms=result.best_ms, gap_ms=gap)
            else:
                yield player, _said(result.milestone or "solved", time_ms=result.best_ms)
        elif not result.best_ms:  # Any cards that are home were there from the start.
            if not race.interrupted:
                yield player, _said("took_part")
        elif result.milestone:
            yield player, _said(result.milestone, count=result.best)
        elif result.best >= _NEARLY * cards:
            yield player, _said("nearly", count=cards - result.best)
        elif result.head_start:  # Some of its cards are no work of theirs.
            yield player, _said("cards_added", count=result.best)
        elif last and result.best > last.best:
            yield player, _said("improved", count=result.best, gain=result.best - last.best)
        else:
            yield player, _said("cards_home", count=result.best)


def _of_series(rounds: list[Highlight], won: list[int]) -> Highlight:
    first_solves = [each["values"]["round"] for each in rounds if each["code"] == "first_solve"]
    if len(won) == 1 and won[0] in first_solves:
        return _said("won_with_first_solve", round=won[0])
    if won:
        return _said("rounds_won", count=len(won), round=won[0])
    return min(rounds, key=_merit)


def _merit(highlight: Highlight) -> tuple[int, int]:
    """Lower is better."""
    code, values = highlight["code"], highlight["values"]
    count = values.get("count", 0)
    measure = values.get("gap_ms", values.get("time_ms", count if code == "nearly" else -count))
    return _BEST_FIRST.index(code), measure


def _said(code: HighlightCode, **values: int) -> Highlight:
    return {"code": code, "values": values}
