"""Storing a race's results."""

from datetime import datetime

from games.attempts.ending import close_deal, end_attempt
from games.attempts.models import State, Unranked
from games.attempts.results import record_results
from games.races.bots import score_bot
from games.races.models import Race
from games.races.places import VERDICT, assign_places
from games.races.series import store_points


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
    store_points(race, assign_places(attempts))
    for attempt in attempts:
        if race.interrupted:
            attempt.contested = attempt.beat_everyone = False
        verdict = ["scored_at", "unranked", *VERDICT]
        attempt.save(update_fields=None if attempt.player.bot else verdict)
    close_deal(race.deal)
    record_results(attempts)
