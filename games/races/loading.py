"""The reads that every change to a room, and every look at one, begins with."""

from django.db.models import QuerySet

from games.races.models import Race, Room, Seat


def load_room(room_id: int) -> Room:
    return _with_race(Room.objects.get(pk=room_id))


def lock_room(room_id: int) -> Room:
    # A second query reads the race: a join would give it as it was before we waited for the lock.
    return _with_race(Room.objects.select_for_update(no_key=True).get(pk=room_id))


def seats_in(room_id: int) -> QuerySet[Seat]:
    """In order of arrival, with only what a room needs of each player: a fifth quicker."""
    of_seat = [field.name for field in Seat._meta.concrete_fields]
    of_player = [f"player__{each}" for each in ("name", "name_key", "bot", "banned", "is_active")]
    return Seat.objects.filter(room=room_id).select_related("player").only(*of_seat, *of_player)


def _with_race(room: Room) -> Room:
    if room.race_id is not None:
        races = Race.objects.select_related("deal", "series").defer("deal__bot_games")
        room.race = races.get(pk=room.race_id)
    return room
