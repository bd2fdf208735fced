"""A member's new browser takes over their membership, and nothing of theirs outside the club."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from typing import TypedDict
from zoneinfo import ZoneInfo

from django.db import transaction
from django.db.models import Q

from games import clock
from games.clubs.access import clubs_of, lock_club, membership_of
from games.clubs.attendance import pass_on_answer
from games.clubs.league import keep_open_scores
from games.clubs.membership import MAX_CLUBS_EACH, MAX_MEMBERS, ensure_leader
from games.clubs.models import Club, Membership, Takeover
from games.clubs.takeover_points import MovedPoints, move_points, move_points_back
from games.clubs.takeover_requests import (
    leavers_with_points,
    member_names,
    namesake_of,
    show_in_room,
    takes_spelling,
)
from games.daily.days import today
from games.errors import Conflict, Forbidden, NotFound
from games.players.models import Player
from games.races.changes import advance_room
from games.races.loading import lock_room
from games.races.models import Room
from games.races.seating import let_back_in, shut_out, swap_seats

MAX_TAKEOVERS = 400
"""How many a club remembers, to tell the old browsers."""


class Before(TypedDict):
    """What `Takeover.before` holds."""

    leader: int | None
    had_left: bool
    """The former was no longer a member, so only points moved."""
    zone: str
    joined_on: str
    newcomer_joined_on: str | None
    points: MovedPoints


def confirm(club: Club, number: int, member_id: int | None, *, by: Player | None) -> Takeover:
    """`by` is None for the site's operator. With no `member_id`, it is the newcomer's namesake."""
    _check_leads(club, by)
    asker = _waiting(club, number).newcomer
    member_id = member_id or namesake_of(asker, member_names(club))
    if member_id in (None, asker.pk):
        raise Conflict("takeover_needs_member")
    with _changing(club, asker.pk, member_id) as room:
        _check_leads(club, by)
        takeover = _waiting(club, number)
        newcomer, stay = takeover.newcomer, club.members().filter(player=member_id).first()
        if own_stay := membership_of(club, newcomer):
            stay = stay or leavers_with_points(club).filter(player=member_id).first()
        if stay is None:
            raise Conflict("not_in_club")
        former = stay.player
        if room.running_race and room.running_race.attempts.filter(player=former).exists():
            raise Conflict("takeover_during_race")
        keep_open_scores(club, former.pk)
        keep_open_scores(club, newcomer.pk)
        before = Before(
            leader=club.banned_leader_id or club.leader_id,
            had_left=stay.left_on is not None,
            zone=stay.zone,
            joined_on=str(stay.joined_on),
            newcomer_joined_on=str(own_stay.joined_on) if own_stay else None,
            points=move_points(club, former, newcomer),
        )
        if not before["had_left"]:
            if takes_spelling(newcomer, former, club):
                newcomer.name, newcomer.name_key = former.name, former.name_key
                newcomer.save(update_fields=["name", "name_key"])
            _pass_membership(stay, newcomer, room, holder_stays_from=None)
        if club.leader_id == former.pk:
            club.leader = newcomer
        # Only a player's latest can be undone, as it rests on those before it.
        both = [former, newcomer]
        club.takeovers.filter(Q(former__in=both) | Q(newcomer__in=both)).update(before=None)
        club.takeovers.filter(Q(former__in=both) | Q(former=None, newcomer=former)).delete()
        takeover.former, takeover.before, takeover.changed_at = former, before, clock.now()
        takeover.save()
        done = club.takeovers.exclude(former=None)
        done.exclude(pk__in=done.order_by("-changed_at")[:MAX_TAKEOVERS]).delete()
    return takeover


@transaction.atomic
def decline(club: Club, number: int, *, by: Player) -> None:
    lock_club(club)
    _check_leads(club, by)
    if club.takeovers.waiting().filter(pk=number).update(declined=True):
        show_in_room(club)


def undo(club: Club, number: int, *, by: Player) -> None:
    """For whoever runs the club, and for the old browser, which may have been the one to run it."""
    asked = _undoable(club, number, by)
    with _changing(club, asked.newcomer_id, asked.former_id) as room:
        takeover = _undoable(club, number, by)
        former, newcomer = takeover.former, takeover.newcomer
        assert former is not None
        assert takeover.before is not None
        before: Before = takeover.before
        keep_open_scores(club, newcomer.pk)
        move_points_back(club, former, newcomer, before["points"])
        takeover.delete()
        stay = club.memberships.get(player=newcomer)
        if by not in (former, newcomer) and stay.left_on is None:
            # The leader may have chosen the wrong member, and can now choose again.
            club.takeovers.filter(newcomer=newcomer, former=None).delete()
            club.takeovers.create(newcomer=newcomer)
        if before["had_left"]:
            return
        stay.joined_on = date.fromisoformat(before["joined_on"])
        own = before["newcomer_joined_on"] if stay.left_on is None else None
        joined_on = date.fromisoformat(own) if own else None
        _pass_membership(stay, former, room, holder_stays_from=joined_on)
        club.memberships.filter(player=former).update(zone=before["zone"])
        # Also if the newcomer has handed the club on, or was handed it in the member's name.
        leader = club.banned_leader_id or club.leader_id
        if before["leader"] == former.pk or leader == newcomer.pk != before["leader"]:
            club.leader, club.banned_leader = former, None


def is_undone(club: Club, number: int, *, seen_by: Player) -> bool:
    """For a member who presses on an old page. Others learn nothing of which numbers exist."""
    return bool(membership_of(club, seen_by)) and not club.takeovers.filter(pk=number).exists()


@contextmanager
def _changing(club: Club, *player_ids: int | None) -> Iterator[Room]:
    with transaction.atomic():
        players = Player.objects.filter(pk__in=list(filter(None, player_ids)))
        list(players.select_for_update(no_key=True).order_by("pk").values_list("pk"))
        lock_club(club)
        yield (room := lock_room(club.room_id))
        if club.members().count() > MAX_MEMBERS:
            raise Conflict("club_full", most=MAX_MEMBERS)
        club.save()
        ensure_leader(club)
        advance_room(room)


def _check_leads(club: Club, by: Player | None) -> None:
    if by and club.leader_id != by.pk:
        raise Forbidden("club_owner_only")


def _waiting(club: Club, number: int) -> Takeover:
    if takeover := club.takeovers.waiting().filter(pk=number).first():
        return takeover
    raise NotFound("no_such_request")


def _undoable(club: Club, number: int, by: Player) -> Takeover:
    if not club.takeovers.filter(pk=number, former=by).exists():
        _check_leads(club, by)
    if takeover := club.takeovers.undoable().filter(pk=number).first():
        return takeover
    raise Conflict("takeover_is_final")


def _pass_membership(
    stay: Membership, to: Player, room: Room, *, holder_stays_from: date | None
) -> None:
    """With its emblem and head start. Its holder leaves, unless given a stay of their own."""
    club, holder = stay.club, stay.player
    swap_seats(room, holder.pk, to.pk)
    for replaced in club.memberships.filter(player=to):
        pass_on_answer(replaced, stay)
        replaced.delete()
    if clubs_of(to).count() >= MAX_CLUBS_EACH:
        raise Conflict("takeover_exceeds_clubs", most=MAX_CLUBS_EACH)
    passed = club.memberships.filter(pk=stay.pk)
    passed.update(player=to, joined_on=stay.joined_on, left_on=None, removed=False)
    club.memberships.create(
        player=holder,
        joined_on=holder_stays_from or stay.joined_on,
        left_on=None if holder_stays_from else stay.left_on or today(ZoneInfo(stay.zone)),
        removed=stay.removed,
        zone=stay.zone if holder_stays_from else "UTC",
    )
    if room.members_only:
        let_back_in(room, to.pk)
        if not holder_stays_from:
            if room.seated().filter(player=holder).exists():
                room.give_seat(to)  # In a locked or a full room, they could not take one.
            shut_out(room, holder.pk)
