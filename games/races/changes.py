"""What follows from a change to a room. Lock the room, change it, then call `advance_room`."""

from collections.abc import Iterator
from datetime import datetime, timedelta

from django.db import transaction
from django.dispatch import Signal

from games import clock
from games.attempts.ending import MAX_AT_A_TIME
from games.db.outages import recovering
from games.deals.pool import on_offer
from games.engine.variants import VARIANTS
from games.players.models import Player
from games.races.downtime import Downtime
from games.races.loading import lock_room, seats_in
from games.races.models import GRACE, TIME_TO_RELOAD, Room, Seat, SeatStatus
from games.races.series import finish_if_due
from games.races.settling import settle_if_due
from games.races.starting import start_break, start_if_due

IDLE_LIFE = timedelta(hours=24)
PODIUM_LIFE = timedelta(hours=12)
"""Then a club's room is a lobby again, for the next night."""

room_changed = Signal()
"""Sent with `room_id` after the change is committed."""
club_race_settled = Signal()
"""Sent with `race`, in the transaction that settles it in a club's room."""


def advance_room(room: Room) -> None:
    """Settle or start a race if that is due, then save the locked room and show it to all."""
    _do_what_is_due(room, _seated(room), clock.now())
    save_room(room)


@transaction.atomic
def advance_overdue_room(room_id: int) -> None:
    """As `advance_room`, but a look that finds nothing to do is shown to nobody."""
    room = lock_room(room_id)
    seats = _seated(room)
    before = _outline(room, seats)
    _do_what_is_due(room, seats, clock.now())
    if _outline(room, seats) == before:
        room.save()
    else:
        save_room(room)


def save_room(room: Room) -> None:
    room.version += 1
    room.save()
    transaction.on_commit(lambda: room_changed.send(Room, room_id=room.pk))


@transaction.atomic
def show_rooms_of(player: Player) -> None:
    """Show everyone who shares a room with this player their new name, or their results."""
    occupied = player.seats.filter(room__seats__connected=True).order_by("room_id").distinct()
    for room_id in occupied.values_list("room_id", flat=True):
        save_room(lock_room(room_id))


def rooms_behind_time() -> list[int]:
    """Rooms where an awaited deal has come, a deadline has passed or a seat has lapsed."""
    now = clock.now()
    due = Room.objects.filter(due_at__lte=now).order_by("due_at")
    lapsed = Seat.objects.filter(connected=True, seen_at__lt=Downtime.until(now).before(now, GRACE))
    rooms = [
        *_rooms_to_deal(),
        *due.values_list("pk", flat=True)[:MAX_AT_A_TIME],
        *lapsed.order_by().values_list("room_id", flat=True)[:MAX_AT_A_TIME],
    ]
    return list(dict.fromkeys(rooms))


def _rooms_to_deal() -> Iterator[int]:
    """Those that have waited longest, as far as the pool can serve them."""
    waiting = Room.objects.filter(dealing_since__isnull=False)
    for slug in waiting.values_list("slug", flat=True).distinct():
        pooled = min(on_offer(VARIANTS[slug]).count(), MAX_AT_A_TIME)
        in_turn = waiting.filter(slug=slug).order_by("dealing_since")
        yield from in_turn.values_list("pk", flat=True)[:pooled]


def _seated(room: Room) -> list[Seat]:
    return [seat for seat in seats_in(room.pk) if seat.seated]


def _outline(room: Room, seats: list[Seat]) -> list[object]:
    """All that time alone can change, of what people in the room see."""
    race = room.race
    return [
        (room.host_id, room.dealing_since, room.expired, room.running_series),
        (room.auto_start_at, room.start_by),
        race and (race.pk, race.ends_at, race.cut_off_at, race.waiting_since, race.settled_at),
        [seat.connected for seat in seats],
    ]


def _do_what_is_due(room: Room, seats: list[Seat], now: datetime) -> None:
    downtime = Downtime.until(now)
    for seat in seats:
        if seat.connected and seat.seen_at < downtime.before(now, GRACE) and not recovering():
            seat.connected = False
            seat.save(update_fields=["connected"])
    coming = []
    if race := room.running_race:
        coming.append(settle_if_due(race, seats, now, downtime))
        if race.settled_at:
            if room.for_club:
                club_race_settled.send(Room, race=race)
            start_break(room, now)
            seats = _unseat_the_parting(room, seats)
    if not room.running_race:
        coming += [finish_if_due(room, now), start_if_due(room, seats, now, downtime)]
    if room.for_club and room.race and room.race.settled_at and not room.running_series:
        if now < (cleared_at := room.race.settled_at + PODIUM_LIFE):
            coming.append(cleared_at)
        else:
            room.race = None
    if not room.public:
        coming.append(_choose_host(room, seats, now, downtime))
    room.active_at = max([room.active_at, *(seat.seen_at for seat in seats)])
    if not room.running_race and not any(seat.connected for seat in seats):
        expiry = downtime.after(room.active_at, IDLE_LIFE)
        if now < expiry:
            coming.append(expiry)
        elif room.for_club:
            _clear_for_next_night(room)
        else:
            room.expired = True
    room.due_at = None if room.expired else min(filter(None, coming), default=None)


def _unseat_the_parting(room: Room, seats: list[Seat]) -> list[Seat]:
    """Returns who is still seated."""
    if any(seat.parting for seat in seats):
        room.seats.filter(parting=True).update(status=SeatStatus.LEFT, ready=False, connected=False)
    return [seat for seat in seats if not seat.parting]


def _clear_for_next_night(room: Room) -> None:
    """Or last week's seats would fill the room, and its host's lock and removals would last."""
    if not room.members_only:
        room.seated().update(invited=True)
    room.seats.update(status=SeatStatus.LEFT, ready=False, parting=False)
    room.host_id, room.locked, room.start_requested = None, False, False
    room.members_only = True
    room.seats.exclude(player__in=room.club.members().values("player")).update(screen_code=None)


def _choose_host(
    room: Room, seats: list[Seat], now: datetime, downtime: Downtime
) -> datetime | None:
    """The host is the earliest arrival who is still here, so a host who returns hosts again."""
    people = [seat for seat in seats if not seat.player.bot]
    for seat in people:
        back_by = downtime.after(seat.seen_at, TIME_TO_RELOAD)
        if seat.present or now < back_by:
            room.host_id = seat.player_id
            return None if seat.present else back_by
    room.host_id = people[0].player_id if people else None
    room.locked &= bool(people)  # With no host, nobody could ever unlock it.
    return None
