"""Joining a guest's history to the account that they sign in to."""

from itertools import groupby
from operator import attrgetter

from django.db.models import F, Q

from games.accounts.changes import changing_player
from games.accounts.deletion import erase_identity
from games.attempts.ending import end_attempt
from games.attempts.models import (
    IN_STANDINGS,
    Attempt,
    Mode,
    Standing,
    State,
    Unranked,
    spare_attempts,
)
from games.attempts.results import absorb_results, rebuild_players
from games.clubs.league import hand_over_scores, keep_open_scores
from games.clubs.lifecycle import check_clubs_fit, hand_over_memberships
from games.errors import Conflict, Forbidden
from games.players.models import Player
from games.players.operations import check_not_banned, has_history
from games.races.highlights import judge_milestones
from games.races.models import HEAD_START_FIELDS, Room, Seat, SeatStatus, SeriesScore
from games.races.results import beats_everyone
from games.races.seating import let_back_in
from games.races.series import hand_over_series

_BEST_SEAT_FIRST: list[str] = [SeatStatus.SEATED, SeatStatus.REMOVED, SeatStatus.LEFT]


def brings_history(visitor: Player | None) -> bool:
    """A banned guest's results stay behind, or signing in would make them count again."""
    return visitor is not None and visitor.username is None and not visitor.banned


def check_mergeable(guest: Player, account: Player) -> None:
    if account.banned and has_history(guest):
        raise Forbidden("merge_into_banned")
    racing = guest.attempts.filter(mode=Mode.RACE, scored_at=None).values("deal")
    if account.attempts.filter(deal__in=racing).exists():
        raise Conflict("merge_during_race")
    check_clubs_fit(guest, account)


def merge_guest(guest: Player, account: Player) -> None:
    """The account takes the guest's games, seats, clubs and challenges. The guest is no more."""
    theirs = Q(player__in=[guest, account], deal__in=guest.attempts.values("deal"))
    with changing_player(guest, theirs, into=account) as clubs:
        if not (guest.is_active and account.is_active) or guest.username or guest == account:
            raise Conflict("merge_interrupted")
        check_not_banned(guest)
        check_mergeable(guest, account)
        for club in clubs:
            keep_open_scores(club, guest.pk)
            keep_open_scores(club, account.pk)
        if guest.named and not account.named:
            account.name, account.name_key, account.named = guest.name, guest.name_key, True
            account.save(update_fields=["name", "name_key", "named"])
        Player.objects.filter(pk=account.pk, language="").update(language=guest.language)
        guest.challenges.update(maker=account)
        hand_over_memberships(guest, account)
        _hand_over_seats(guest, account)
        guest.merged_into = account
        erase_identity(guest)
        Player.objects.filter(merged_into=guest).update(merged_into=account)
        attempts = list(Attempt.objects.filter(theirs).defer("log"))
        _hand_over_attempts(guest, account, attempts)
        hand_over_series(guest.pk, account.pk)
        if any(attempt.took_part for attempt in attempts):
            judge_milestones(
                SeriesScore.objects.filter(attempt__player=account).exclude(milestone="")
            )
        for club in clubs:
            hand_over_scores(club, guest.pk, account.pk)
    _keep_one_solo_game_of_each_variant(account)


def _hand_over_seats(guest: Player, account: Player) -> None:
    rooms = guest.seats.filter(room__expired=False).values("room")
    seats = Seat.objects.filter(room__in=rooms, player__in=[guest, account]).order_by("room", "pk")
    for _, in_room in groupby(seats, attrgetter("room_id")):
        kept, *spares = sorted(in_room, key=lambda seat: _BEST_SEAT_FIRST.index(seat.status))
        for spare in spares:
            spare.delete()
            kept.adopt_head_start(spare)
            if kept.status != SeatStatus.REMOVED:
                kept.screen_code = kept.screen_code or spare.screen_code
        kept.player = account
        kept.save(update_fields=["player", "screen_code", *HEAD_START_FIELDS])
    Room.objects.filter(host=guest, expired=False).update(host=account)
    # One of the two had left a club in which the other is still a member.
    clubs = account.memberships.filter(left_on=None).values("club")
    for room in Room.objects.filter(club__in=clubs, seats__player=account, seats__parting=True):
        let_back_in(room, account.pk)


def _hand_over_attempts(guest: Player, account: Player, theirs: list[Attempt]) -> None:
    """`theirs` are the guest's, and the account's on the same deals."""
    moved = {attempt.pk for attempt in theirs if attempt.player_id == guest.pk}
    guest.attempts.update(player=account)
    Standing.objects.filter(player=guest).update(player=account)
    for attempt in theirs:
        attempt.player = account
    spares = spare_attempts(theirs)
    changed = {spare.pk for spare in spares if _set_aside(spare, guest)}
    for race in {spare.deal_id for spare in spares if spare.mode == Mode.RACE}:
        changed |= _judge_race_wins(account, race)
    if changed - moved:
        rebuild_players([guest.pk, account.pk])
    elif any(attempt.scored_at for attempt in theirs if attempt.pk in moved):
        absorb_results(guest.pk, account.pk, moved)


def _set_aside(spare: Attempt, guest: Player) -> bool:
    """Returns whether it had counted. Closed standings keep its line, or others' places change."""
    line = Standing.objects.filter(attempt=spare)
    if spare.deal.secret:
        line.delete()
    else:
        line.update(player=guest)
    counting = Attempt.objects.filter(pk=spare.pk, unranked__in=IN_STANDINGS)
    return bool(counting.update(unranked=Unranked.REPEAT))


def _judge_race_wins(account: Player, deal_id: int) -> set[int]:
    """Beating oneself wins no race, and losing to oneself loses none. Returns what changes."""
    race = (
        Attempt.objects.filter(deal=deal_id, mode=Mode.RACE).select_related("player").defer("log")
    )
    own = [each for each in race if each.player == account]
    changed = {each.pk for each in own if beats_everyone(each, race) != each.beat_everyone}
    race.filter(pk__in=changed).update(beat_everyone=~F("beat_everyone"))
    return changed


def _keep_one_solo_game_of_each_variant(account: Player) -> None:
    unfinished = account.attempts.filter(mode=Mode.SOLO, state=State.PLAYING)
    for _, games in groupby(unfinished.order_by("slug", "-started_at", "-pk"), attrgetter("slug")):
        for older in list(games)[1:]:
            end_attempt(older.pk, State.RESIGNED)
