"""Players, deals and played games made in the test's own database, through the real operations."""

from games import clock as server_clock
from games.attempts.log import pack_entry
from games.attempts.models import Mode
from games.attempts.storage import store_appends
from games.deals.pool import pool_deal
from games.engine.moves import pack_moves
from games.engine.variants import VARIANTS
from games.races import actions
from games.races.options import RoomOptions
from games.races.seating import create_room, join_room, mark_connected, mark_seen
from games.races.snapshot import take_snapshot
from games.realtime.deadlines import fire_deadlines
from games.realtime.held_attempt import HeldAttempt
from games.solver.bots import SKILLS
from tests.support.deals import bot_moves, pooled_deal


def stock_pool(slug="box-kite", count=1, for_bots=False, **fields):
    """Pool copies of the variant's pinned deal."""
    variant = VARIANTS[slug]
    if for_bots:
        fields["bot_games"] = {each: pack_moves(bot_moves(variant, each)).hex() for each in SKILLS}
    return [pool_deal(variant, pooled_deal(variant), **fields) for _ in range(count)]


def play(attempt, banked=None, ms=300_000):
    """Follow the winning line until so many cards are banked (default: all), at that time."""
    held = HeldAttempt.load(attempt.pk)
    stored, game = held.n, held.game
    for move in attempt.deal.solution[stored:]:
        if game.banked == banked:
            break
        game.play(move)
        held.log += pack_entry(move, ms)
        if game.banked > held.attempt.best:
            held.attempt.best, held.attempt.best_ms = game.banked, ms
    append = held.moves_after(stored)
    if not game.cleared:
        assert store_appends([append]) == [True]
    else:
        assert actions.clear_game(_room_of(attempt), append)
    attempt.refresh_from_db()


def resign(attempt):
    actions.resign_game(_room_of(attempt), attempt.pk)
    attempt.refresh_from_db()


def _room_of(attempt):
    return attempt.deal.race.room_id if attempt.mode == Mode.RACE else None


def open_room(*players, slug="box-kite", **options):
    """A room with all these players seated and connected, the first as host."""
    room = create_room(players[0], RoomOptions(variant=slug, **options))
    for player in players[1:]:
        join_room(room, player)
    mark_connected(room.pk, [player.pk for player in players])
    room.refresh_from_db()
    return room


def begin_race(room, clock):
    """Start a race and skip its countdown; returns the attempts in the order of arrival."""
    stock_pool(room.slug, for_bots=room.seats.exclude(player__bot="").exists())
    actions.start_now(room.pk, room.host_id)
    room.refresh_from_db()
    clock.set(room.race.starts_at)
    return list(room.race.attempts.order_by("pk"))


def wait(clock, seconds, room, present=()):
    """Let time pass as a server would, with these players' sockets open throughout."""
    clock.skip(seconds)
    mark_seen(list(room.seats.filter(player__in=present).values_list("pk", flat=True)))
    fire_deadlines()
    room.refresh_from_db()


def described(room):
    """The room as its sockets would show it, with the players by name."""
    shown = take_snapshot(room.pk).describe(server_clock.now())
    return shown | {"players": {player["label"]: player for player in shown["players"]}}
