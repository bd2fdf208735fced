"""When a race ends."""

from datetime import datetime, timedelta

from django.db.models import OuterRef, Subquery

from games.attempts.ending import SETTLING_TIME
from games.attempts.log import entries
from games.attempts.models import Attempt, LogPart, State
from games.db.outages import recovering
from games.races.downtime import Downtime
from games.races.models import EndReason, Race, Seat
from games.races.results import store_results

LONGEST_IDLE = timedelta(minutes=2)
"""How long someone waits for racers who neither move nor answer."""
AFTER_ALL_HAVE_GONE = timedelta(minutes=3)
_A_THINK = timedelta(seconds=30)
"""A silence shorter than this shows no countdown."""
_LOOK_FOR_MOVES_EVERY = timedelta(seconds=2)
"""Moves do not touch the room, so a countdown that one would cancel has to be checked."""


def settle_if_due(
    race: Race, seats: list[Seat], now: datetime, downtime: Downtime
) -> datetime | None:
    """Settle the race if it is over; if not, return when to look again."""
    people = list(race.attempts.filter(player__bot="").defer("log"))
    playing = {each.player_id for each in people if each.state == State.PLAYING}
    waited_for = [seat for seat in seats if seat.player_id in playing]
    _set_deadline(race, people, downtime)
    race.cut_off_at = None
    looks = [race.ends_at + SETTLING_TIME]
    someone_waits = any(seat.connected and seat.player_id not in playing for seat in seats)
    if not someone_waits:
        race.waiting_since = None
    if not playing:
        _cut_off(race, now, EndReason.FINISHED)
    elif someone_waits:
        looks.append(_count_idleness(race, now, downtime))
    elif not any(seat.present for seat in waited_for):
        last_seen = max([race.starts_at, *(seat.seen_at for seat in waited_for)])
        _cut_off(race, downtime.after(last_seen, AFTER_ALL_HAVE_GONE), EndReason.GONE)

    over_at = race.cut_off_at or race.ends_at + SETTLING_TIME
    if playing and (now < over_at or recovering()):
        race.save()
        return min(over_at, *looks)

    if playing and race.ends_because == EndReason.TIME_LIMIT and downtime.covers(race.limit_at):
        race.ends_because = EndReason.OUTAGE
    bots_until = race.ends_at
    race.ends_at, race.cut_off_at, race.settled_at = race.cut_off_at or race.ends_at, None, now
    race.save()
    never_came = {seat.player_id for seat in waited_for if seat.seen_at < race.starts_at}
    store_results(race, bots_until, never_came)
    return None


def _set_deadline(race: Race, people: list[Attempt], downtime: Downtime) -> None:
    """The time limit, or the last call that a first clear starts, whichever is sooner."""
    deadline, race.ends_because = race.limit_at, EndReason.TIME_LIMIT
    fair = (each for each in people if not each.forfeit)
    clears = [each.best_ms for each in fair if each.state == State.CLEARED]
    if clears and race.last_call:
        last_call = downtime.after(race.moment_at(min(clears)), timedelta(minutes=race.last_call))
        if last_call < deadline:
            deadline, race.ends_because = last_call, EndReason.LAST_CALL
    if deadline != race.ends_at:
        race.ends_at = deadline
        race.attempts.update_in_order(deadline=deadline)


def _count_idleness(race: Race, now: datetime, downtime: Downtime) -> datetime:
    """Someone waits. Count down if the racers have gone quiet; return when to look again."""
    race.waiting_since = race.waiting_since or max(now, race.starts_at)
    active_at = max(filter(None, [race.answered_at, _last_move_at(race)]), default=None)
    if active_at and now < active_at + _A_THINK:
        return active_at + _A_THINK
    quiet_since = max(filter(None, [active_at, race.waiting_since]))
    _cut_off(race, downtime.after(quiet_since, LONGEST_IDLE), EndReason.IDLE)
    return now + _LOOK_FOR_MOVES_EVERY


def _last_move_at(race: Race) -> datetime | None:
    """The latest move by anyone still playing. An attempt that has ended has no `LogPart`.

    A head start's moves, which are timed at zero, are nobody's.
    """
    latest = LogPart.objects.filter(attempt=OuterRef("pk")).order_by("-after").values("entries")
    parts = race.attempts.annotate(part=Subquery(latest[:1])).values_list("part", flat=True)
    times = [ms for part in parts if part for _, ms in entries(bytes(part)) if ms]
    return race.moment_at(max(times)) if times else None


def _cut_off(race: Race, moment: datetime, reason: EndReason) -> None:
    if moment < race.ends_at:
        race.cut_off_at, race.ends_because = moment, reason
