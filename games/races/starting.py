"""When a room's next race starts, and starting it."""

from datetime import datetime, timedelta

from games.attempts.models import Attempt, Mode, Unranked
from games.attempts.starting import new_attempt
from games.deals.pool import claim_deal
from games.players.models import Player
from games.races.bots import PUBLIC_FIELD, fill_with_bots, write_bot_log
from games.races.models import Race, Room, Seat

COUNTDOWN = timedelta(seconds=3)
GATHERING_TIME = timedelta(seconds=10)
"""How long a public room waits for more people."""


def start_if_due(room: Room, seats: list[Seat], now: datetime) -> datetime | None:
    """Start a race if the room is ready for one. Returns when to look again, if ever."""
    people = [seat for seat in seats if seat.connected]
    bots = [seat for seat in seats if seat.player.bot]
    room.dealing = False
    if room.public:
        people = [seat for seat in people if seat.ready]
        if not _gathering_is_over(room, people, now):
            return room.auto_start_at
        for_bots = len(people) < PUBLIC_FIELD
    else:
        room.start_requested &= bool(people)
        all_ready = people and all(seat.ready for seat in people) and len(people + bots) > 1
        if not (all_ready or room.start_requested):
            return None
        for_bots = bool(bots)

    deal = claim_deal(room.variant, room.difficulty, for_bots=for_bots)
    if deal is None:
        room.dealing = True
        return None
    if room.public:
        bots = fill_with_bots(room, len(people))
    starts_at = now + COUNTDOWN
    race = room.race = Race.objects.create(
        deal=deal,
        room=room,
        number=room.race.number + 1 if room.race else 1,
        wanted_difficulty=room.difficulty,
        undo=room.undo,
        open_boards=room.open_boards,
        starts_at=starts_at,
        ends_at=starts_at + timedelta(minutes=room.minutes),
    )
    Attempt.objects.bulk_create(_entry(race, seat.player) for seat in people + bots)
    room.seats.filter(player__bot="").update(ready=False)
    room.start_requested, room.auto_start_at = False, None
    return race.ends_at


def _gathering_is_over(room: Room, ready: list[Seat], now: datetime) -> bool:
    if room.auto_start_at is None:
        room.auto_start_at = now + GATHERING_TIME if ready else None
        return False
    if now >= room.auto_start_at and not ready:
        room.auto_start_at = None
        return False
    return now >= room.auto_start_at


def _entry(race: Race, player: Player) -> Attempt:
    attempt = new_attempt(
        player,
        race.deal,
        Mode.RACE,
        started_at=race.starts_at,
        deadline=race.ends_at,
        allows_undo=race.undo,
    )
    if player.bot:
        attempt.unranked, attempt.log = Unranked.BOT, write_bot_log(race.deal, player.bot)
    elif race.open_boards:
        attempt.unranked = Unranked.OPEN_BOARDS
    return attempt
