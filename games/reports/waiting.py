"""What waits for a player: their clubs, room, unfinished games and challenges."""

from datetime import datetime
from typing import NamedTuple

from django.db import connection

from games import clock
from games.attempts.models import MAX_LISTED, Attempt
from games.challenges.models import Challenge
from games.challenges.operations import LISTED_AFTER_END, recent_challenges_of
from games.clubs.access import clubs_inviting, clubs_of
from games.clubs.models import Club
from games.players.models import Player
from games.races.models import Room, SeatStatus
from games.races.series import ABANDONED_AFTER
from games.reports.takeovers import clubs_moved_from

# Most lists are empty for most players. Building their queries takes 7 ms, and this 0.2 ms.
# Each test is looser than its list's own query, which alone decides what is shown.
_WORTH_ASKING = """SELECT
    EXISTS (SELECT 1 FROM races_seat s JOIN clubs_club c ON c.room_id = s.room_id
        WHERE s.player_id = %(player)s AND c.id NOT IN
            (SELECT club_id FROM clubs_membership WHERE player_id = %(player)s)),
    EXISTS (SELECT 1 FROM clubs_membership WHERE player_id = %(player)s),
    EXISTS (SELECT 1 FROM clubs_takeover WHERE former_id = %(player)s),
    EXISTS (SELECT 1 FROM races_seat s JOIN races_room r ON r.id = s.room_id
        WHERE s.player_id = %(player)s AND s.status = 'seated' AND s.seen_at > %(tonight)s
            AND NOT r.public),
    EXISTS (SELECT 1 FROM attempts_attempt WHERE player_id = %(player)s AND state = 'playing'),
    EXISTS (SELECT 1 FROM attempts_attempt
        WHERE player_id = %(player)s AND mode = 'challenge' AND deadline > %(since)s)
    OR EXISTS (SELECT 1 FROM daily_challenge c JOIN deals_deal d ON d.id = c.deal_id
        WHERE c.maker_id = %(player)s AND d.closes_at > %(since)s)"""


class Waiting(NamedTuple):
    invitations: list[Club]
    clubs: list[Club]
    moved: list[Club]
    """Those in which another browser has taken over their membership."""
    rooms: list[Room]
    """The one where they last sat, unless they are racing there."""
    games: list[Attempt]
    challenges: list[Challenge]


def waiting_for(player: Player) -> Waiting:
    with connection.cursor() as cursor:
        since = clock.now() - LISTED_AFTER_END
        tonight = clock.now() - ABANDONED_AFTER
        cursor.execute(_WORTH_ASKING, {"player": player.pk, "since": since, "tonight": tonight})
        invited, joined, moved, seated, playing, challenged = cursor.fetchone()
    games = list(player.attempts.resumable()[:MAX_LISTED]) if playing else []
    return Waiting(
        invitations=list(clubs_inviting(player)[:MAX_LISTED]) if invited else [],
        clubs=list(clubs_of(player)) if joined else [],
        moved=list(clubs_moved_from(player)[:MAX_LISTED]) if moved else [],
        rooms=_last_room(player, tonight, games) if seated else [],
        games=games,
        challenges=list(recent_challenges_of(player)[:MAX_LISTED]) if challenged else [],
    )


def _last_room(player: Player, since: datetime, games: list[Attempt]) -> list[Room]:
    seats = player.seats.filter(status=SeatStatus.SEATED, seen_at__gt=since, room__public=False)
    latest = seats.select_related("room").order_by("-seen_at")[:1]
    in_play = {game.deal_id for game in games}
    return [seat.room for seat in latest if seat.room.race_id not in in_play]
