"""What whoever runs a club may do."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction

from games import clock
from games.clubs.access import lock_club
from games.clubs.league import first_month_to_come
from games.clubs.membership import MAX_NAME_LENGTH, leave_club
from games.clubs.models import Club, new_code
from games.clubs.race_night import Night
from games.engine.variant import Variant
from games.errors import Conflict, Forbidden, Refusal
from games.players.models import Player
from games.players.names import clean_name
from games.races.loading import lock_room
from games.races.screens import end_all_screens

OLD_LINKS = 20
"""How many of a club's earlier links go on working for its members."""


def rename_club(club: Club, leader: Player, name: str) -> None:
    with _changing(club, leader):
        club.name = clean_name(name, MAX_NAME_LENGTH)


def change_game(club: Club, leader: Player, variant: Variant) -> None:
    """From the next month that has begun for nobody. It replaces an earlier choice for then."""
    with _changing(club, leader):
        month = first_month_to_come()
        club.later_games.pop(month.isoformat(), None)
        if variant != club.variant_on(month):
            club.later_games[month.isoformat()] = variant.slug


def set_night(club: Club, leader: Player, night: Night | None) -> None:
    with _changing(club, leader):
        club.night_weekday, club.night_time, club.night_zone = night or (None, None, "")


def renew_link(club: Club, leader: Player) -> None:
    with _changing(club, leader):
        club.old_codes.create(code=club.code)
        club.old_codes.exclude(pk__in=club.old_codes.order_by("-replaced_at")[:OLD_LINKS]).delete()
        club.code = new_code()
        club.memberships.filter(removed=True).update(removed=False)
        end_all_screens(lock_room(club.room_id))


def hand_on(club: Club, leader: Player, member_id: int) -> None:
    with _changing(club, leader):
        if not club.members().filter(player=member_id).exists():
            raise Conflict("not_in_club")
        club.leader_id = member_id


def remove_member(club: Club, leader: Player, member_id: int) -> None:
    with _changing(club, leader):
        if member_id == leader.pk:
            raise Refusal("leave_club_instead")
        leave_club(club, member_id, removed=True)


@contextmanager
def _changing(club: Club, leader: Player) -> Iterator[None]:
    with transaction.atomic():
        lock_club(club)
        if club.leader_id != leader.pk:
            raise Forbidden("club_owner_only")
        yield
        club.changed_at = clock.now()
        club.save()
