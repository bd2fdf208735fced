"""Who finished where."""

from collections.abc import Iterable

from games.attempts.models import Attempt
from games.rounds.scoring import Outcome, score_round

VERDICT = ("place", "contested", "beat_everyone")


def assign_places(attempts: Iterable[Attempt]) -> dict[Attempt, Outcome]:
    """Sets each attempt's `VERDICT`."""
    outcomes = score_round(race := list(attempts))
    for attempt, outcome in outcomes.items():
        attempt.place = outcome.place
    contested = _is_contested(race)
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
