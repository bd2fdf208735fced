"""When a room's next race starts, and starting it."""

from datetime import datetime, timedelta

from games.attempts.lead_in import begin_after, store_lead_in
from games.attempts.models import Attempt, Mode, Unranked
from games.attempts.starting import new_attempt
from games.deals.models import Deal
from games.deals.pool import claim_deal, on_offer
from games.races.bots import (
    NEWCOMERS_BOTS,
    PUBLIC_FIELD,
    fill_with_bots,
    has_newcomer,
    write_bot_log,
)
from games.races.downtime import Downtime
from games.races.head_starts import first_tenths, way_of
from games.races.models import GRACE, TIME_TO_RELOAD, Race, Room, Seat, SeatStatus, Series
from games.races.options import LONGEST_RACE_MINUTES

COUNTDOWN = timedelta(seconds=3)
GATHERING_TIME = timedelta(seconds=10)
"""How long a public room waits for more people."""
BREAK_TIME = timedelta(seconds=30)
"""Between the rounds of a series."""
LONGEST_WAIT = timedelta(seconds=115)
"""For someone who is ready. With the countdown, they have their cards within two minutes."""
NEWCOMERS_TIME = 3
"""A public race with a newcomer in it may last this many times as long."""


def start_if_due(
    room: Room, seats: list[Seat], now: datetime, downtime: Downtime
) -> datetime | None:
    """Start a race if the room is ready for one. Returns when to look again, if ever."""
    waiting_since, room.dealing_since = room.dealing_since, None
    if room.auto_start_at:
        length = GATHERING_TIME if room.public else BREAK_TIME
        room.auto_start_at = downtime.restarted(room.auto_start_at, length)
    people = [seat for seat in seats if seat.can_race and (seat.ready or not room.public)]
    bots = [seat for seat in seats if seat.player.bot]
    by_timer = False
    if room.public:
        if not _gathering_is_over(room, people, now):
            return room.auto_start_at
    else:
        _keep_timers(room, seats, now, downtime)
        if not people or len(people + bots) < 2:
            room.start_requested = False
            timers = filter(None, [room.auto_start_at, room.start_by])
            return min((timer for timer in timers if now < timer), default=None)
        if not room.start_requested:
            all_ready_at = _all_ready_at(seats, now, downtime)
            starts = filter(None, [all_ready_at, _break_ends_at(room, seats), room.start_by])
            if (start := min(starts, default=None)) is None or now < start:
                return start
            by_timer = all_ready_at is None

    for_bots = len(people) < PUBLIC_FIELD if room.public else bool(bots)
    deal = _claim_in_turn(room, waiting_since or now, for_bots)
    if deal is None:
        room.dealing_since = waiting_since or now
        return None
    slowness = _fill_public_race(room, people) if room.public else dict.fromkeys(bots, 1)
    race = room.race = _new_race(room, deal, now + COUNTDOWN)
    race.by_timer = by_timer
    deal_in(room, race, [*people, *slowness], slowness)
    room.seats.filter(player__bot="").update(ready=False, asked_to_race=False)
    if room.members_only:
        room.seats.filter(parting=True).update(status=SeatStatus.REMOVED)
    room.start_requested, room.auto_start_at, room.start_by = False, None, None
    return race.ends_at


def start_break(room: Room, now: datetime) -> None:
    """Time the next round, unless nobody played the last: an empty room must not use up deals."""
    race = room.race
    if race and room.running_series and race.attempts.filter(took_part=True, player__bot=""):
        room.auto_start_at = now + BREAK_TIME


def deal_in(room: Room, race: Race, seats: list[Seat], slowness: dict[Seat, int]) -> None:
    attempts = [_entry(room, race, seat, slowness.get(seat, 1)) for seat in seats]
    ahead = [each for each in attempts if each.head_start]
    way = way_of(race.deal) if ahead else []
    lead_ins = [begin_after(each, first_tenths(way, each.head_start)) for each in ahead]
    Attempt.objects.bulk_create(attempts)
    for attempt, log in zip(ahead, lead_ins, strict=True):
        store_lead_in(attempt, log)
    if race.allows_head_starts and race.attempts.filter(head_start__gt=0).exists():
        counting = race.attempts.filter(unranked__in=("", Unranked.OPEN_BOARDS))
        counting.update_in_order(unranked=Unranked.HEAD_STARTS)
    race.emblems |= {str(each.pk): seat.emblem for each, seat in zip(attempts, seats, strict=True)}
    race.save()


def _fill_public_race(room: Room, people: list[Seat]) -> dict[Seat, int]:
    """Sets its time limit and seats its bots. Returns how slowly each of them plays."""
    newcomer = has_newcomer(room, people)
    minutes = room.variant.race_minutes * (NEWCOMERS_TIME if newcomer else 1)
    room.minutes = min(minutes, LONGEST_RACE_MINUTES)
    bots = fill_with_bots(room, len(people), for_newcomer=newcomer)
    return dict(zip(bots, NEWCOMERS_BOTS, strict=False)) if newcomer else dict.fromkeys(bots, 1)


def _keep_timers(room: Room, seats: list[Seat], now: datetime, downtime: Downtime) -> None:
    """A timer needs a race to start: two racers, counting any who have only just dropped."""
    people = [seat for seat in seats if seat.connected and not seat.practising]
    enough = bool(people) and len(people) + sum(bool(seat.player.bot) for seat in seats) > 1
    if not (enough and any(seat.asked_to_race for seat in people)):
        room.start_by = None
    else:
        room.start_by = downtime.restarted(room.start_by or now + LONGEST_WAIT, GRACE)
    if not enough and room.auto_start_at and now >= room.auto_start_at:
        room.auto_start_at = None


def _break_ends_at(room: Room, seats: list[Seat]) -> datetime | None:
    """It waits for whoever has just dropped, until they are back or their seat lapses."""
    awaited = any(seat.connected and seat.dropped for seat in seats)
    return room.auto_start_at + GRACE if room.auto_start_at and awaited else room.auto_start_at


def _all_ready_at(seats: list[Seat], now: datetime, downtime: Downtime) -> datetime | None:
    """Someone who is ready but has just dropped gets the time to reload, and no more."""
    connected = [seat for seat in seats if seat.connected]
    if not all(seat.ready and not seat.practising for seat in connected):
        return None
    back_by = (downtime.after(seat.seen_at, TIME_TO_RELOAD) for seat in connected if seat.dropped)
    return max(back_by, default=now)


def _gathering_is_over(room: Room, ready: list[Seat], now: datetime) -> bool:
    if room.auto_start_at is None:
        room.auto_start_at = now + GATHERING_TIME if ready else None
        return False
    if now >= room.auto_start_at and not ready:
        room.auto_start_at = None
        return False
    return now >= room.auto_start_at


def _claim_in_turn(room: Room, waiting_since: datetime, for_bots: bool) -> Deal | None:
    """Leave a deal for each room that has waited longer."""
    earlier = Room.objects.filter(slug=room.slug, dealing_since__lt=waiting_since).count()
    if earlier and on_offer(room.variant, for_bots=for_bots).count() <= earlier:
        return None
    return claim_deal(room.variant, room.difficulty, for_bots=for_bots)


def _new_race(room: Room, deal: Deal, starts_at: datetime) -> Race:
    last, series = room.race, room.running_series
    limit_at = starts_at + timedelta(minutes=room.minutes)
    return Race.objects.create(
        deal=deal,
        room=room,
        number=room.races.count() + 1,
        series=series or Series.objects.create(room=room, rounds=room.rounds),
        round=last.round + 1 if last and series else 1,
        wanted_difficulty=room.difficulty,
        undo=room.undo,
        open_boards=room.open_boards,
        allows_head_starts=room.allows_head_starts(),
        last_call=room.last_call,
        starts_at=starts_at,
        limit_at=limit_at,
        ends_at=limit_at,
    )


def _entry(room: Room, race: Race, seat: Seat, slowness: int) -> Attempt:
    attempt = new_attempt(
        seat.player,
        race.deal,
        Mode.RACE,
        started_at=race.starts_at,
        deadline=race.ends_at,
        allows_undo=race.undo,
        head_start=room.head_start_of(seat) if race.allows_head_starts else 0,
    )
    if seat.player.bot:
        attempt.unranked = Unranked.BOT
        attempt.log = write_bot_log(race.deal, seat.player, slowness)
    elif race.open_boards:
        attempt.unranked = Unranked.OPEN_BOARDS
    return attempt
