"""Who finished where in a race, and storing that."""

from collections.abc import Iterable
from datetime import datetime

from games.attempts.ending import close_deal, end_attempt
from games.attempts.models import Attempt, State, Unranked
from games.attempts.results import record_results
from games.races.bots import score_bot
from games.races.head_starts import update_head_starts
from games.races.highlights import judge_milestones
from games.races.models import Race, SeriesScore
from games.races.series import store_points
from games.rounds.scoring import Outcome, score_round


def store_results(race: Race, bots_until: datetime, never_came: set[int]) -> None:
    unfinished = race.attempts.filter(state=State.PLAYING, player__bot="").order_by("pk")
    for attempt_id in unfinished.values_list("pk", flat=True):
        end_attempt(attempt_id, State.TIMED_OUT)
    attempts = list(race.attempts.select_related("player").order_by("pk"))
    for attempt in attempts:
        attempt.deal, attempt.scored_at = race.deal, race.settled_at
        if attempt.player.bot:
            attempt.state = State.TIMED_OUT
            score_bot(attempt, race.deal, race.ms_at(bots_until))
        elif attempt.player_id in never_came and not attempt.took_part:
            attempt.unranked = attempt.unranked or Unranked.UNSEEN
        elif race.interrupted and attempt.state == State.TIMED_OUT:
            attempt.unranked = attempt.unranked or Unranked.OUTAGE
        elif race.by_timer and attempt.state == State.TIMED_OUT and not attempt.took_part:
            attempt.unranked = attempt.unranked or Unranked.IDLE
    store_points(race, assign_places(attempts))
    for attempt in attempts:
        if race.interrupted:
            attempt.contested = attempt.beat_everyone = False
        verdict = ["scored_at", "unranked", *VERDICT]
        attempt.save(update_fields=None if attempt.player.bot else verdict)
    update_head_starts(race, attempts)
    judge_milestones(SeriesScore.objects.filter(series=race.series_id, deal=race.pk))
    close_deal(race.deal)
    record_results(attempts)


VERDICT = ("place", "contested", "beat_everyone")


def assign_places(attempts: Iterable[Attempt]) -> dict[Attempt, Outcome]:
    """Sets each attempt's `VERDICT`."""
    outcomes = score_round(race := list(attempts))
    for attempt, outcome in outcomes.items():
        attempt.place = outcome.place
    contested = _is_contested(race) and not any(each.head_start for each in race)
    for attempt in race:
        attempt.contested = contested
        attempt.beat_everyone = beats_everyone(attempt, race)
    return outcomes


def beats_everyone(attempt: Attempt, race: Iterable[Attempt]) -> bool:
    """Ahead of every other person in a contested race. If ranked, that is a race win."""
    if attempt.place is None or attempt.player.bot or not attempt.contested:
        return False
    rivals = [each for each in _people_in(race) if each.player_id != attempt.player_id]
    return bool(rivals) and all(each.place is None or attempt.place < each.place for each in rivals)


def _is_contested(race: list[Attempt]) -> bool:
    """Two people took part, and the first of them banked a third of what there was to bank."""
    people = _people_in(race)
    return len(people) > 1 and any(
        3 * each.banked_in_play >= each.variant.cards - each.variant.banked_at_start
        for each in people
        if each.place
    )


def _people_in(race: Iterable[Attempt]) -> list[Attempt]:
    return [each for each in race if each.took_part and not each.player.bot]
