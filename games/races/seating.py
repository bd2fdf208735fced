"""Making rooms, finding them, and coming and going."""

from contextlib import suppress

from django.db import transaction
from django.db.models import Count, Q

from games import clock
from games.attempts.ending import end_attempt
from games.attempts.models import State
from games.engine.variant import Variant
from games.errors import Conflict, Forbidden, Gone, NotFound
from games.players.models import Player
from games.players.operations import check_not_banned, lock_player
from games.races.changes import advance_room
from games.races.codes import clean_code, new_code
from games.races.loading import lock_room
from games.races.models import HEAD_START_FIELDS, Room, Seat, SeatStatus
from games.races.options import RoomOptions
from games.races.starting import GATHERING_TIME
from games.throttles import WRONG_CODES, Throttle
from games.typed_text import quote

MAX_RACERS = 50
MAX_PUBLIC_RACERS = 8
_WATCHERS_REMEMBERED = 100
_PERSONAL = ("emblem", *HEAD_START_FIELDS)
"""What a seat holds about its player, apart from whether they are here."""


def find_room(typed_code: str, address: str, player: Player | None = None) -> Room:
    """The room with that code. Wrong guesses are limited, but a seat is no guess."""
    code = clean_code(typed_code)
    room = Room.objects.filter(code=code).first() if code else None
    if not (room and player and room.seats.filter(player=player).exists()):
        limit_guessing(address, player, wrong=room is None)
    if room is None:
        raise NotFound("no_such_room", room=quote(typed_code))
    if room.expired:
        raise Gone("room_expired")
    return room


def limit_guessing(address: str, player: Player | None, *, wrong: bool) -> None:
    """Players are counted singly, so one who guesses shuts out nobody else at their address."""
    limits: dict[Throttle, object] = {WRONG_CODES: address}
    if player:
        limits = {WRONG_CODES: player.pk, WRONG_CODES.by_address: address}
    for throttle, who in limits.items():
        if wrong:
            throttle.spend(who)
        else:
            throttle.check(who)


def check_welcome(room: Room, player: Player | None) -> Seat | None:
    """Refuse someone who may not even watch; otherwise return their seat, if they had one."""
    seat = room.seats.filter(player=player).first() if player else None
    # A racer who has just left the club keeps their seat until the race is over.
    members_only = room.members_only and not (seat and seat.seated)
    if members_only and not (player and room.club.members().filter(player=player).exists()):
        raise Forbidden("room_members_only")
    if seat and seat.status == SeatStatus.REMOVED:
        check_not_banned(seat.player)
        raise Forbidden("removed_from_room")
    if room.locked and seat is None and not (player and player.pk in room.watchers):
        raise Forbidden("room_locked")
    return seat


def remember_watcher(room: Room, player_id: int) -> None:
    """So that they can reconnect if the room is locked meanwhile. A public room never is."""
    if not room.public and player_id not in room.watchers:
        with transaction.atomic():
            room = lock_room(room.pk)
            room.watchers = [*room.watchers, player_id][-_WATCHERS_REMEMBERED:]
            room.save(update_fields=["watchers"])


def check_has_space(room: Room) -> None:
    # A public room's bots make way for people.
    held = room.seated().filter(player__bot="") if room.public else room.seated()
    most = MAX_PUBLIC_RACERS if room.public else MAX_RACERS
    if held.count() >= most:
        raise Conflict("room_full", most=most)


@transaction.atomic
def create_room(founder: Player, options: RoomOptions, *, public: bool = False) -> Room:
    lock_player(founder)
    room = Room(public=public, auto_start_at=clock.now() + GATHERING_TIME if public else None)
    options.apply_to(room)
    while not room.code or Room.objects.filter(code=room.code).exists():
        room.code = new_code()
    room.save()
    room.give_seat(founder)
    advance_room(room)
    return room


def join_room(room: Room, player: Player) -> None:
    if room.seated().filter(player=player).exists():
        return
    with transaction.atomic():
        lock_player(player)
        room = lock_room(room.pk)
        seat = check_welcome(room, player)
        if seat is None or not seat.seated:
            if room.locked:
                raise Forbidden("room_locked")
            check_has_space(room)
            room.give_seat(player)
            advance_room(room)


def race_now(player: Player, variant: Variant) -> Room:
    """Seat a player in a public room that is gathering for its first race, or in a new one."""
    gathering = Room.objects.filter(
        public=True, slug=variant.slug, race=None, auto_start_at__gt=clock.now()
    )
    seated = Count("seats", filter=Q(seats__status=SeatStatus.SEATED))
    with_space = gathering.annotate(people=seated).filter(people__lt=MAX_PUBLIC_RACERS)
    if found := with_space.order_by("auto_start_at").first():
        with suppress(Conflict):  # Someone else has just taken the last seat.
            join_room(found, player)
            return found
    return create_room(player, RoomOptions(variant=variant.slug, rounds=1), public=True)


@transaction.atomic
def leave_room(room_id: int, player_id: int) -> None:
    room = lock_room(room_id)
    if vacate_seat(room, player_id, SeatStatus.LEFT):
        advance_room(room)


def vacate_seat(room: Room, player_id: int, status: SeatStatus) -> bool:
    """Returns whether that changed anything."""
    seat = room.seats.filter(player_id=player_id).exclude(status__in=[status, SeatStatus.REMOVED])
    if room.running_race:
        theirs = room.running_race.attempts.filter(player_id=player_id, player__bot="")
        for attempt_id in theirs.values_list("pk", flat=True):
            end_attempt(attempt_id, State.RESIGNED)
    if status == SeatStatus.REMOVED:
        seat.update(screen_code=None)
    return bool(seat.update(status=status, ready=False, connected=False))


def shut_out(room: Room, player_id: int) -> None:
    """Take a former member out of a club's room, after `lock_room`. A racer first finishes."""
    # A removed seat closes their sockets there, so someone who only watches is given one.
    seat, _ = room.seats.get_or_create(player_id=player_id)
    race = room.running_race
    room.seats.filter(pk=seat.pk).update(parting=True, screen_code=None)
    if not (seat.seated and race and race.attempts.filter(player=player_id).exists()):
        vacate_seat(room, player_id, SeatStatus.REMOVED)
    advance_room(room)


def let_back_in(room: Room, player_id: int) -> None:
    seat = room.seats.filter(player=player_id)
    seat.update(parting=False)
    seat.filter(status=SeatStatus.REMOVED).update(status=SeatStatus.LEFT)


def swap_seats(room: Room, one_id: int, other_id: int) -> None:
    """Each gets the other's emblem and head start. Nobody sits down or stands up."""
    one, other = (
        room.seats.filter(player=each).first()
        or room.seats.create(player_id=each, status=SeatStatus.LEFT, emblem=room.emblem_for(each))
        for each in (one_id, other_id)
    )
    for seat, source in ((one, other), (other, one)):
        room.seats.filter(pk=seat.pk).update(**{key: getattr(source, key) for key in _PERSONAL})


@transaction.atomic
def mark_connected(room_id: int, player_ids: list[int]) -> None:
    room = lock_room(room_id)
    seats = room.seated().filter(player__in=player_ids)
    if seats.update(connected=True, dropped=False, seen_at=clock.now()):
        advance_room(room)


@transaction.atomic
def mark_dropped(room_id: int, player_id: int) -> None:
    """If they have a socket on another process, that one marks them connected again."""
    room = lock_room(room_id)
    seat = room.seated().filter(player=player_id, connected=True, dropped=False)
    if seat.update(dropped=True, seen_at=clock.now()):
        advance_room(room)


def mark_seen(seat_ids: list[int]) -> None:
    for start in range(0, len(seat_ids), 500):
        with transaction.atomic():
            # A seat that is locked is being changed, and waiting for it could deadlock.
            free = Seat.objects.select_for_update(skip_locked=True).order_by()
            some = free.filter(pk__in=seat_ids[start : start + 500]).values("pk")
            Seat.objects.filter(pk__in=some).update(seen_at=clock.now())
