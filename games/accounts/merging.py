"""Joining a guest's history to the account that they sign in to."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter

from django.db import transaction

from games.accounts.deletion import erase_identity
from games.attempts.ending import end_attempt
from games.attempts.models import Attempt, Mode, State, Unranked
from games.attempts.results import absorb_results, rebuild_players
from games.clubs.lifecycle import hand_over_clubs
from games.errors import Conflict, Forbidden
from games.players.models import Player
from games.players.operations import has_history, lock_player
from games.races.changes import advance_room
from games.races.loading import lock_room
from games.races.models import Room, SeatStatus
from games.races.places import beats_everyone

_BEST_SEAT_FIRST = [SeatStatus.SEATED, SeatStatus.REMOVED, SeatStatus.LEFT]


def brings_history(visitor: Player | None) -> bool:
    """A banned guest's results stay behind, or signing in would make them count again."""
    return visitor is not None and visitor.username is None and not visitor.banned


def check_mergeable(guest: Player, account: Player) -> None:
    if account.banned and has_history(guest):
        raise Forbidden(
            "That player is banned, and the games that you have played here would be banned too. "
            "Nothing was changed. To sign in without them, use a private window."
        )
    racing = guest.attempts.filter(mode=Mode.RACE, scored_at=None).values("deal")
    if account.attempts.filter(deal__in=racing).exists():
        raise Conflict(
            "You are racing against that account, and nobody can race against themselves. "
            "Sign in when the race is over."
        )


def merge_guest(guest: Player, account: Player) -> None:
    """The account takes the guest's games, seats, clubs and challenges. The guest is no more."""
    with transaction.atomic():
        for player in sorted([guest, account], key=attrgetter("pk")):
            lock_player(player)
        if Player.objects.filter(pk__in=[guest.pk, account.pk], is_active=False).exists():
            raise Conflict("One of the two players has just been merged or deleted. Try again.")
        guest.challenges.update(maker=account)
        hand_over_clubs(guest, account)
        seats = guest.seats.filter(room__expired=False).order_by("room_id")
        rooms = [lock_room(seat.room_id) for seat in seats]
        check_mergeable(guest, account)
        for room in rooms:
            _hand_over_seat(room, guest, account)
        guest.merged_into = account
        erase_identity(guest)
        Player.objects.filter(merged_into=guest).update(merged_into=account)
        _hand_over_attempts(guest, account)
    # Apart, as settling a race locks its other racers' attempts and results, out of order.
    for room in rooms:
        with transaction.atomic():
            advance_room(lock_room(room.pk))
    _keep_one_solo_game_of_each_variant(account)


def _hand_over_seat(room: Room, guest: Player, account: Player) -> None:
    seats = room.seats.filter(player__in=[guest, account])
    kept, *spares = sorted(seats, key=lambda seat: _BEST_SEAT_FIRST.index(SeatStatus(seat.status)))
    for spare in spares:
        spare.delete()
    kept.player = account
    kept.save()


def _hand_over_attempts(guest: Player, account: Player) -> None:
    theirs = Attempt.objects.filter(
        player__in=[guest, account], deal__in=guest.attempts.values("deal")
    )
    # Locked by id, as the writer of moves locks them. That waits for any game that is just ending.
    locked = list(theirs.select_for_update().order_by("pk").values_list("pk", "player", "deal"))
    moved = {pk for pk, player, _ in locked if player == guest.pk}
    guest.attempts.update(player=account)
    shared_deals = {deal for pk, _, deal in locked if pk not in moved}
    if {pk for deal in shared_deals for pk in _judge_as_one_player(account, deal)} - moved:
        rebuild_players([guest.pk, account.pk])
    elif Attempt.objects.final().filter(pk__in=moved).exists():
        absorb_results(guest.pk, account.pk, moved)


def _judge_as_one_player(account: Player, deal_id: int) -> Iterator[int]:
    """On a deal that both played. Yields the attempts whose results that changes."""
    on_deal = Attempt.objects.filter(deal=deal_id).select_related("player").defer("log")
    own = list(on_deal.filter(player=account).order_by("started_at", "pk"))
    seen = [attempt for attempt in own if attempt.unranked != Unranked.UNSEEN]
    race = list(on_deal.filter(mode=Mode.RACE))
    for attempt in own:
        repeat = attempt.ranked and attempt != seen[0]
        verdict = {
            "unranked": Unranked.REPEAT if repeat else attempt.unranked,
            # Beating oneself wins no race, and losing to oneself loses none.
            "beat_everyone": beats_everyone(attempt, race),
        }
        if Attempt.objects.filter(pk=attempt.pk).exclude(**verdict).update(**verdict):
            yield attempt.pk


def _keep_one_solo_game_of_each_variant(account: Player) -> None:
    unfinished = account.attempts.filter(mode=Mode.SOLO, state=State.PLAYING)
    for _, games in groupby(unfinished.order_by("slug", "-started_at", "-pk"), attrgetter("slug")):
        for older in list(games)[1:]:
            end_attempt(older.pk, State.RESIGNED)
