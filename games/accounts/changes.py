"""Changing one player in one transaction: a merge, a ban, a void, a deletion or a sign-out.

Every transaction on the site takes its locks in the order that `changing_player` does.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial

from django.db import transaction
from django.db.models import Exists, F, Q, QuerySet

from games import clock
from games.attempts.ending import end_attempt
from games.attempts.models import Attempt, Mode, State
from games.clubs.league import store_closed_rounds
from games.clubs.membership import ensure_leader
from games.clubs.models import Club, LeagueScore, Membership
from games.errors import Conflict
from games.players.models import Player
from games.players.operations import identities_of
from games.races.changes import advance_room
from games.races.loading import lock_room
from games.races.models import Room, SeatStatus


@contextmanager
def changing_player(
    player: Player, attempts: Q | None = None, *, into: Player | None = None
) -> Iterator[list[Club]]:
    """Locks the player, their clubs, their rooms, and those attempts (by default, theirs in play).

    Results are locked last, by whatever changes them. `into` is the account of a merge.
    """
    players = [player, into] if into else [player]
    for club in _clubs_to_lock(player, into):  # A backlog is stored in short transactions.
        store_closed_rounds(club)
    with transaction.atomic():
        for each in sorted(players, key=lambda each: each.pk):
            each.refresh_from_db(from_queryset=Player.objects.select_for_update(no_key=True))
        if any(each.merged_into_id for each in players):
            raise Conflict("player_just_merged")
        clubs = list(_clubs_to_lock(player, into).select_for_update(no_key=True))
        for club in clubs:
            store_closed_rounds(club)
        seats = player.seats.filter(room__expired=False)
        rooms = Room.objects.filter(pk__in=seats.values("room")).order_by("pk")
        room_ids = list(rooms.select_for_update(no_key=True).values_list("pk", flat=True))
        games = Attempt.objects.filter(attempts or Q(player=player, state=State.PLAYING))
        list(games.select_for_update().order_by("pk").values_list("pk"))
        yield clubs
        for club in clubs:
            club.refresh_from_db()
            ensure_leader(club)
        # Should this process die now, the next look at the deadlines does what follows.
        Room.objects.filter(pk__among=room_ids).update(due_at=clock.now(), version=F("version") + 1)
        # After the commit, as settling a race locks its other racers' attempts and results.
        for room_id in room_ids:
            transaction.on_commit(partial(_advance, room_id))


def give_up_seats_and_games(player: Player) -> None:
    """Within `changing_player`. The games keep their scores."""
    seats = player.seats.filter(room__expired=False, status=SeatStatus.SEATED)
    seats.update(status=SeatStatus.LEFT, ready=False, connected=False)
    for attempt_id in player.attempts.filter(state=State.PLAYING).values_list("pk", flat=True):
        end_attempt(attempt_id, State.RESIGNED)


def withdraw(player: Player) -> None:
    with changing_player(player):
        give_up_seats_and_games(player)


@transaction.atomic
def _advance(room_id: int) -> None:
    advance_room(lock_room(room_id))


def _clubs_to_lock(player: Player, account: Player | None) -> QuerySet[Club]:
    """An account's clubs matter to a merge only if the guest brings a daily that they count."""
    stays = Membership.objects.filter(left_on=None).values_list("club", flat=True)
    scores = LeagueScore.objects.filter(player__in=identities_of(player)).values_list(
        "club", flat=True
    )
    taken_over = LeagueScore.objects.filter(attempt__player=player).values_list("club", flat=True)
    clubs = {*stays.filter(player=player), *scores.distinct(), *taken_over.distinct()}
    if account:
        games = player.attempts.filter(mode=Mode.DAILY).values("slug")
        may_count = Q(club__slug__in=games) | Q(Exists(games)) & ~Q(club__later_games={})
        clubs.update(stays.filter(may_count, player=account))
    return Club.objects.filter(pk__among=clubs).order_by("pk")
