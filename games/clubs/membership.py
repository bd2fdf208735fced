"""Making a club, and coming and going."""

from zoneinfo import ZoneInfo

from django.db import transaction

from games import clock
from games.clubs.access import clubs_inviting, clubs_of, lock_club, membership_of
from games.clubs.league import keep_open_scores, store_closed_rounds
from games.clubs.models import Club, Membership
from games.clubs.race_scores import score_founding_races
from games.clubs.takeover_requests import ask_if_namesake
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
from games.races.seating import create_room, let_back_in, shut_out, vacate_seat

MAX_MEMBERS = 200
MAX_CLUBS_EACH = 50
MAX_NAME_LENGTH = 40


@transaction.atomic
def create_club(founder: Player, name: str, variant: Variant, zone: str = "UTC") -> Club:
    lock_player(founder)
    room = create_room(founder, RoomOptions(variant=variant.slug))
    vacate_seat(room, founder.pk, SeatStatus.LEFT)
    room.members_only = True
    return _found(founder, name, variant, zone, room)


def keep_group(founder: Player, name: str, variant: Variant, zone: str, series_id: int) -> Club:
    """Make a club that invites whoever has a seat in a series' room.

    The room stays as it is for as long as it would have lived, and is the club's after that.
    """
    with transaction.atomic():
        lock_player(founder)
        room = lock_room(room_to_keep(series_id, founder).pk)
        if not room.for_club:
            club = _found(founder, name, variant, zone, room)
            score_founding_races(club, series_id)
            return club
    join_club(club := kept_club(room, founder), founder, zone)  # Two of them pressed it.
    return club


def room_to_keep(series_id: int, player: Player | None) -> Room:
    room = Room.objects.filter(series=series_id, public=False, expired=False).first()
    if not (room and player and room.seated().filter(player=player).exists()):
        raise Forbidden("keeping_group_needs_seat")
    if room.series.filter(pk=series_id, finished_at=None).exists():
        raise Conflict("series_still_on")
    return room


def kept_club(room: Room, player: Player | None) -> Club:
    """The room's club, for someone who is in it or invited to it."""
    for clubs in (clubs_of(player), clubs_inviting(player)) if player else ():
        if club := clubs.filter(room=room).first():
            return club
    raise Forbidden("room_has_club")


@transaction.atomic
def join_club(club: Club, player: Player, zone: str = "UTC") -> None:
    invited_by = club.code
    lock_player(player)
    lock_club(club)
    if membership_of(club, player):
        return
    if club.code != invited_by or club.memberships.filter(player=player, removed=True).exists():
        raise Forbidden("club_link_replaced")
    if club.members().count() >= MAX_MEMBERS:
        raise Conflict("club_full", most=MAX_MEMBERS)
    _check_has_time_for_another(player)
    store_closed_rounds(club)
    _enrol(club, player, zone)
    ensure_leader(club)
    if (room := lock_room(club.room_id)).members_only:
        let_back_in(room, player.pk)
    ask_if_namesake(club, player)


@transaction.atomic
def leave_club(club: Club, player_id: int, *, removed: bool = False) -> None:
    lock_club(club)
    if club.members().filter(player=player_id).exists():
        end_stay(club, player_id, removed=removed)
        ensure_leader(club)
        if (room := lock_room(club.room_id)).members_only:
            shut_out(room, player_id)


def end_stay(club: Club, player_id: int, *, removed: bool = False) -> None:
    """In a locked club. They keep the points that they have earned."""
    keep_open_scores(club, player_id)
    club.takeovers.filter(newcomer=player_id, former=None).delete()
    for stay in club.memberships.filter(player=player_id, left_on=None):
        stay.left_on, stay.removed, stay.zone = today(ZoneInfo(stay.zone)), removed, "UTC"
        stay.coming_at = None
        stay.save()


def ensure_leader(club: Club) -> None:
    """A locked club whose leader has gone passes to its longest-standing member."""
    stays = club.memberships.filter(left_on=None).order_by("pk")
    is_banned = dict(stays.values_list("player", "player__banned"))
    # Whoever was banned while they ran it comes before whoever has run it since.
    in_line = [each for each in (club.banned_leader_id, club.leader_id) if each in is_banned]
    leader = next((each for each in [*in_line, *is_banned] if not is_banned[each]), None)
    banned_leader = in_line[0] if in_line and in_line[0] != leader else None
    if (leader, banned_leader) != (club.leader_id, club.banned_leader_id):
        club.leader_id, club.banned_leader_id, club.changed_at = leader, banned_leader, clock.now()
        club.save(update_fields=["leader", "banned_leader", "changed_at"])


def note_zone(membership: Membership, zone: str) -> None:
    if membership.zone != zone:
        Membership.objects.filter(pk=membership.pk).update(zone=zone)


def _check_has_time_for_another(player: Player) -> None:
    if clubs_of(player).count() >= MAX_CLUBS_EACH:
        raise Conflict("in_most_clubs", most=MAX_CLUBS_EACH)


def _found(founder: Player, name: str, variant: Variant, zone: str, room: Room) -> Club:
    _check_has_time_for_another(founder)
    club = Club.objects.create(
        name=clean_name(name, MAX_NAME_LENGTH),
        slug=variant.slug,
        leader=founder,
        room=room,
        open_day=oldest_today(),
    )
    room.for_club = True
    _enrol(club, founder, zone)
    advance_room(room)
    return club


def _enrol(club: Club, player: Player, zone: str) -> None:
    emblem = club.room.emblem_for(player.pk)
    club.memberships.filter(player=player).delete()
    club.memberships.create(
        player=player, joined_on=today(ZoneInfo(zone)), zone=zone, emblem=emblem
    )
