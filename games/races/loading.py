"""The reads that every change to a room, and every look at one, begins with."""

from django.db.models import QuerySet

from games.attempts.models import Attempt
from games.prepared import Prepared
from games.races.models import Race, Room, Seat


def load_room(room_id: int) -> Room:
    return _with_race(_room.one(room_id))


def lock_room(room_id: int) -> Room:
    # The race is read apart: joined, it would be as it was before the wait for the lock.
    return _with_race(_locked_room.one(room_id))


@Prepared
def room_with_code(code: str) -> QuerySet[Room]:
    return Room.objects.filter(code=code)


@Prepared
def seats_in(room_id: int) -> QuerySet[Seat]:
    """In order of arrival, with only as much of each player as a room needs."""
    of_seat = [field.name for field in Seat._meta.concrete_fields]
    of_player = ["player__name", "player__name_key", "player__bot"]
    return Seat.objects.filter(room=room_id).select_related("player").only(*of_seat, *of_player)


@Prepared
def seat_of(room_id: int, player_id: int) -> QuerySet[Seat]:
    return Seat.objects.filter(room=room_id, player=player_id).order_by()


@Prepared
def attempts_in(race_id: int) -> QuerySet[Attempt]:
    return Race(pk=race_id).attempts


def _with_race(room: Room) -> Room:
    if room.race_id is not None:
        room.race = _race.one(room.race_id)
    return room


@Prepared
def _room(room_id: int) -> QuerySet[Room]:
    return Room.objects.filter(pk=room_id)


@Prepared
def _locked_room(room_id: int) -> QuerySet[Room]:
    return Room.objects.select_for_update(no_key=True).filter(pk=room_id)


@Prepared
def _race(race_id: int) -> QuerySet[Race]:
    return Race.objects.select_related("deal").defer("deal__bot_games").filter(pk=race_id)
