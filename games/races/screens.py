"""Big screens: links that show a room to a television, and that let nobody in.

A link belongs to its maker's seat, and works only while its maker may watch the room themselves.
"""

from django.db import transaction

from games.errors import Forbidden, Gone, NotFound
from games.races.changes import save_room
from games.races.codes import SCREEN_LENGTH, clean_code, new_code
from games.races.loading import lock_room
from games.races.models import Room, Seat
from games.races.seating import limit_guessing


@transaction.atomic
def open_screen(room_id: int, player_id: int) -> str:
    """The code of this player's link, which is the same each time until it is ended."""
    room = lock_room(room_id)
    seat = room.seated().filter(player=player_id, parting=False).first()
    if seat is None:
        raise Forbidden("screen_needs_seat")
    if seat.screen_code is None:
        seat.screen_code = new_code(SCREEN_LENGTH)
        seat.save(update_fields=["screen_code"])
        save_room(room)
    return seat.screen_code


@transaction.atomic
def end_screen(room_id: int, player_id: int) -> None:
    room = lock_room(room_id)
    if room.seats.filter(player=player_id).exclude(screen_code=None).update(screen_code=None):
        save_room(room)


def end_all_screens(room: Room) -> None:
    """After `lock_room`."""
    if room.seats.exclude(screen_code=None).update(screen_code=None):
        save_room(room)


def find_screen(typed_code: str, address: str) -> Seat:
    """The seat whose link that is. Wrong guesses count as wrong room codes do."""
    code = clean_code(typed_code, SCREEN_LENGTH)
    seats = Seat.objects.select_related("room", "player")
    seat = seats.filter(screen_code=code).first() if code else None
    limit_guessing(address, None, wrong=seat is None)
    return check_screen(seat, seat.room if seat else None)


def check_screen(seat: Seat | None, room: Room | None) -> Seat:
    if seat is None or room is None or seat.player.banned or not seat.player.is_active:
        raise NotFound("no_such_screen")
    if room.expired:
        raise Gone("room_expired")
    return seat


def code_to_show(room: Room) -> str:
    """The room's code while anyone with it may sit down, or else nothing.

    Never a club's room: until that is for members only, a seat there is an invitation to the club.
    """
    return "" if room.locked or room.for_club else room.code
