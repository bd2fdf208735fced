from django.http import HttpRequest
from ninja import Field, Router, Schema

from games.api.auth import allowed_to_play, caller
from games.engine.variants import find_variant
from games.races import screens, seating
from games.races.models import Room
from games.races.options import RoomOptions
from games.throttles import DEALS, ROOMS, Throttle, address_of

router = Router(tags=["Rooms"], auth=allowed_to_play)

_JOINS = Throttle("too_many_seats", "60 per minute")
_SCREENS = Throttle("too_many_screens", "30 per minute")


class NewRoom(RoomOptions):
    variant: str


class VariantChoice(Schema):
    variant: str


class RoomCode(Schema):
    code: str


class Screen(Schema):
    code: str = Field(description="Its page is `/tv/{code}`, and its socket `/ws/screens/{code}`.")


@router.post("/rooms", response=RoomCode)
def create_room(request: HttpRequest, body: NewRoom) -> Room:
    """Make a room, and take a seat in it as its host."""
    ROOMS.charge(request)
    return seating.create_room(caller(request), body)


@router.post("/rooms/{code}/join", response=RoomCode)
def join_room(request: HttpRequest, code: str) -> Room:
    """Take a seat; safe to repeat. The code may be in any case, with stray spaces."""
    _JOINS.charge(request)
    room = seating.find_room(code, address_of(request), caller(request))
    seating.join_room(room, caller(request))
    return room


@router.post("/rooms/{code}/screen", response=Screen)
def open_screen(request: HttpRequest, code: str) -> Screen:
    """Get your link for a big screen, which only watches; safe to repeat. 403 without a seat."""
    _SCREENS.charge(request)
    room = seating.find_room(code, address_of(request), caller(request))
    return Screen(code=screens.open_screen(room.pk, caller(request).pk))


@router.post("/rooms/{code}/no-screen", response=Schema)
def end_screen(request: HttpRequest, code: str) -> dict[str, str]:
    """End your link for a big screen, if you have one."""
    _SCREENS.charge(request)
    room = seating.find_room(code, address_of(request), caller(request))
    screens.end_screen(room.pk, caller(request).pk)
    return {}


@router.post("/race-now", response=RoomCode)
def race_now(request: HttpRequest, body: VariantChoice) -> Room:
    """Take a seat in a public room, which starts on a timer and fills up with bots."""
    ROOMS.charge(request)
    DEALS.spend(caller(request).pk)
    return seating.race_now(caller(request), find_variant(body.variant))
