"""Making a club, and coming and going."""

from zoneinfo import ZoneInfo

from django.db import transaction

from games import clock
from games.clubs.finding import clubs_of, lock_club, membership_of
from games.clubs.models import Club, Membership
from games.daily.days import oldest_today, today
from games.engine.variant import Variant
from games.errors import Conflict, Forbidden
from games.players.models import Player
from games.players.names import clean_name
from games.players.operations import lock_player
from games.races.changes import advance_room
from games.races.loading import lock_room
from games.races.models import Room, SeatStatus
from games.races.options import RoomOptions
from games.races.seating import create_room, vacate_seat

MAX_MEMBERS = 200
MAX_CLUBS_EACH = 50
MAX_NAME_LENGTH = 40


@transaction.atomic
def create_club(founder: Player, name: str, variant: Variant, zone: str = "UTC") -> Club:
    _lock_joiner(founder)
    room = create_room(founder, RoomOptions(variant=variant.slug))
    vacate_seat(room, founder.pk, SeatStatus.LEFT)
    return _found(founder, name, variant, zone, room)


@transaction.atomic
def keep_group(founder: Player, name: str, variant: Variant, zone: str, series_id: int) -> Club:
    """Give a series' room a club, to which the others with a seat there are invited."""
    _lock_joiner(founder)
    room = lock_room(room_to_keep(series_id, founder).pk)
    if club := Club.objects.filter(room=room).first():  # Two of them pressed it.
        join_club(club, founder, zone)
        return club
    return _found(founder, name, variant, zone, room)


def room_to_keep(series_id: int, player: Player | None) -> Room:
    room = Room.objects.filter(series=series_id, public=False, expired=False).first()
    if not (room and player and room.seated().filter(player=player).exists()):
        raise Forbidden("Only someone with a seat in that room can keep its group.")
    return room


@transaction.atomic
def join_club(club: Club, player: Player, zone: str = "UTC") -> None:
    invited_by = club.code
    _lock_joiner(player)
    lock_club(club)
    if membership_of(club, player):
        return
    if club.code != invited_by or club.memberships.filter(player=player, removed=True).exists():
        raise Forbidden("This link no longer lets you in. Ask whoever runs the club for a new one.")
    if club.members().count() >= MAX_MEMBERS:
        raise Conflict(f"This club is full: it has {MAX_MEMBERS} members, which is the most.")
    _check_has_time_for_another(player)
    _enrol(club, player, zone)
    club.room.seats.filter(player=player, status=SeatStatus.REMOVED).update(status=SeatStatus.LEFT)
    ensure_leader(club)


@transaction.atomic
def leave_club(club: Club, player_id: int, *, removed: bool = False) -> None:
    lock_club(club)
    stay = club.memberships.filter(player=player_id, left_on=None).first()
    if stay is None:
        return
    stay.left_on, stay.removed, stay.zone = today(ZoneInfo(stay.zone)), removed, "UTC"
    stay.save()
    ensure_leader(club)
    room = lock_room(club.room_id)
    # A removed seat closes their sockets there, so someone who only watches is given one.
    room.seats.get_or_create(player_id=player_id)
    vacate_seat(room, player_id, SeatStatus.REMOVED)
    advance_room(room)


def ensure_leader(club: Club) -> None:
    """A locked club whose leader has gone passes to its longest-standing member."""
    members = list(club.members().values_list("player", flat=True))
    if club.leader_id not in members:
        club.leader_id, club.changed_at = next(iter(members), None), clock.now()
        club.save(update_fields=["leader", "changed_at"])


def note_zone(membership: Membership, zone: str) -> None:
    if membership.zone != zone:
        Membership.objects.filter(pk=membership.pk).update(zone=zone)


def _lock_joiner(player: Player) -> None:
    lock_player(player)
    if not Player.objects.filter(pk=player.pk, is_active=True).exists():
        raise Conflict("You have just signed in as someone else. Reload the page and try again.")


def _check_has_time_for_another(player: Player) -> None:
    if clubs_of(player).count() >= MAX_CLUBS_EACH:
        raise Conflict(f"You are in {MAX_CLUBS_EACH} clubs, which is the most. Leave one first.")


def _found(founder: Player, name: str, variant: Variant, zone: str, room: Room) -> Club:
    _check_has_time_for_another(founder)
    club = Club.objects.create(
        name=clean_name(name, MAX_NAME_LENGTH),
        slug=variant.slug,
        leader=founder,
        room=room,
        open_month=oldest_today().replace(day=1),
    )
    _enrol(club, founder, zone)
    room.for_club, room.members_only, room.locked = True, True, False
    advance_room(room)
    return club


def _enrol(club: Club, player: Player, zone: str) -> None:
    club.memberships.create(player=player, joined_on=today(ZoneInfo(zone)), zone=zone)
