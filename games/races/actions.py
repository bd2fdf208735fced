"""What those in a room may do there. Whatever changes nothing is shown to nobody."""

from django.db import transaction

from games import clock
from games.attempts.ending import end_attempt, store_clear
from games.attempts.models import State
from games.attempts.storage import Append
from games.errors import Conflict, Forbidden, NotFound
from games.races.bots import seat_bot
from games.races.changes import advance_room
from games.races.loading import lock_room, seats_in
from games.races.models import Room, Seat, SeatStatus
from games.races.options import RoomOptions, terms_of
from games.races.seating import check_has_space, vacate_seat
from games.races.starting import BREAK_TIME, deal_in
from games.solver.bots import Strength


@transaction.atomic
def set_ready(room_id: int, player_id: int, ready: bool) -> None:
    room = lock_room(room_id)
    # A second press that arrives after the countdown began must not skip the results.
    if _is_racing(room, player_id):
        return
    seat = _own_seat(room, player_id)
    if (seat.ready, seat.asked_to_race, seat.practising) != (ready, ready, False):
        seat.ready, seat.asked_to_race, seat.practising = ready, ready, False
        seat.save(update_fields=["ready", "asked_to_race", "practising"])
        advance_room(room)


@transaction.atomic
def set_practising(room_id: int, player_id: int, practising: bool) -> None:
    room = lock_room(room_id)
    seat = room.seated().filter(player_id=player_id).exclude(practising=practising)
    if seat.update(practising=practising):
        advance_room(room)


@transaction.atomic
def start_now(room_id: int, player_id: int) -> None:
    room = _lock_as_host(room_id, player_id)
    if room.running_race:
        raise Conflict("race_already_on")
    if sum(seat.can_race or bool(seat.player.bot) for seat in seats_in(room_id) if seat.seated) < 2:
        raise Conflict("needs_two_racers")
    if not room.start_requested:
        room.start_requested = True
        advance_room(room)


@transaction.atomic
def hold_next_round(room_id: int, player_id: int, hold: bool) -> None:
    room = _lock_as_host(room_id, player_id)
    if room.running_race or not room.running_series:
        raise Conflict("no_timer_to_hold")
    if hold != (room.auto_start_at is None):
        room.auto_start_at = None if hold else clock.now() + BREAK_TIME
        advance_room(room)


@transaction.atomic
def change_options(room_id: int, player_id: int, options: RoomOptions) -> None:
    room = _lock_as_host(room_id, player_id)
    agreed, rest = terms_of(room), (room.locked, room.rounds)
    _check_rounds(room, options.rounds)
    if room.head_starts and options.head_starts is False:
        room.seats.update(fixed_head_start=None)
    options.apply_to(room)
    if terms_of(room) != agreed:
        _ask_again_who_is_ready(room)
    elif (room.locked, room.rounds) == rest:
        return
    if room.race and (series := room.running_series):
        series.rounds = max(room.rounds, room.race.round)
        series.save()
    advance_room(room)


@transaction.atomic
def fix_head_start(room_id: int, player_id: int, for_id: int, tenths: int | None) -> None:
    """From the next race on. None gives it back to the server."""
    room = _lock_as_host(room_id, player_id)
    seat, agreed = room.seats.filter(player_id=for_id).first(), terms_of(room)
    if seat is None:
        raise NotFound("not_in_room")
    if seat.player.bot:
        raise Conflict("no_head_start_for_bots")
    if seat.fixed_head_start != tenths:
        seat.fixed_head_start = tenths
        seat.save(update_fields=["fixed_head_start"])
        if terms_of(room) != agreed:
            _ask_again_who_is_ready(room)
        advance_room(room)


@transaction.atomic
def add_bot(room_id: int, player_id: int, strength: Strength) -> None:
    room = _lock_as_host(room_id, player_id)
    check_has_space(room)
    seat_bot(room, strength)
    advance_room(room)


@transaction.atomic
def remove_player(room_id: int, player_id: int, unwanted_id: int) -> None:
    room = _lock_as_host(room_id, player_id)
    if unwanted_id == player_id:
        raise Conflict("leave_room_instead")
    seat = room.seats.filter(player_id=unwanted_id).first()
    if seat is None:
        raise NotFound("not_in_room")
    if _is_racing(room, unwanted_id):
        raise Conflict("cannot_remove_racer")
    if seat == room.seated().filter(player__bot="").first():
        raise Forbidden("cannot_remove_host")
    if vacate_seat(room, unwanted_id, SeatStatus.REMOVED):
        advance_room(room)


@transaction.atomic
def enter_late(room_id: int, player_id: int) -> None:
    """Join the race that has just begun, on its clock."""
    room = lock_room(room_id)
    race, seat, now = room.running_race, _own_seat(room, player_id), clock.now()
    if _is_racing(room, player_id):
        return
    if race is None or room.public or now > race.entry_until:
        raise Conflict("too_late_to_enter")
    race.answered_at, race.waiting_since = now, None
    seat.ready = seat.asked_to_race = False
    seat.save(update_fields=["ready", "asked_to_race"])
    deal_in(room, race, [seat], {})
    advance_room(room)


@transaction.atomic
def answer_still_playing(room_id: int, player_id: int) -> None:
    room = lock_room(room_id)
    race = room.running_race
    if race and race.waiting_since and race.attempts.filter(player=player_id, state=State.PLAYING):
        race.answered_at = clock.now()
        advance_room(room)


@transaction.atomic
def clear_game(room_id: int | None, append: Append) -> bool:
    """Store the moves that clear a deal. A game outside a race has no room."""
    room = lock_room(room_id) if room_id else None
    stored = store_clear(append)
    if room:
        advance_room(room)
    return stored


@transaction.atomic
def resign_game(room_id: int | None, attempt_id: int) -> None:
    room = lock_room(room_id) if room_id else None
    if end_attempt(attempt_id, State.RESIGNED) and room:
        advance_room(room)


def _ask_again_who_is_ready(room: Room) -> None:
    room.seats.filter(player__bot="").exclude(player=room.host_id).update(ready=False)
    room.start_requested, room.dealing_since = False, None
    room.auto_start_at = room.auto_start_at and clock.now() + BREAK_TIME


def _check_rounds(room: Room, rounds: int | None) -> None:
    """Between rounds, refuse fewer rounds than were played. Exactly that many ends the series."""
    race = room.race
    if rounds and race and race.settled_at and room.running_series and rounds < race.round:
        raise Conflict("rounds_already_played", count=race.round)


def _lock_as_host(room_id: int, player_id: int) -> Room:
    room = lock_room(room_id)
    if room.host_id != player_id:
        raise Forbidden("host_only")
    return room


def _own_seat(room: Room, player_id: int) -> Seat:
    seat = room.seated().filter(player_id=player_id).first()
    if seat is None:
        raise Forbidden("only_watching")
    return seat


def _is_racing(room: Room, player_id: int) -> bool:
    race = room.running_race
    return race is not None and race.attempts.filter(player_id=player_id).exists()
