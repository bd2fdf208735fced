"""Finished games in the test's own database, and the boards read back in plain form."""

from itertools import permutations

from games.attempts.log import pack_entry
from games.attempts.models import Standing
from games.attempts.starting import start_solo
from games.attempts.storage import store_appends
from games.daily.days import today
from games.daily.starting import start_daily
from games.deals.models import Deal
from games.engine.moves import Move
from games.engine.variants import VARIANTS
from games.leaderboards.models import Leaderboard, PersonalTotal, RatedAttempt, Total
from games.players.operations import create_guest
from games.realtime.held_attempt import HeldAttempt
from games.reports.leaderboards import LeaderboardWanted, leaderboard_of
from tests.support.games import begin_race, open_room, play, resign, stock_pool

BOX_KITE = VARIANTS["box-kite"]


def guests(*names):
    return [create_guest(name) for name in names]


def finish(attempt, seconds, banked=None):
    """Clear at that time; or bank so many cards and resign; or, with no time, just resign."""
    if seconds:
        play(attempt, banked, ms=round(seconds * 1000))
    if banked or not seconds:
        resign(attempt)
    return attempt


def move_without_banking(attempt):
    held = HeldAttempt.load(attempt.pk)
    columns = [n for n, pile in enumerate(attempt.variant.piles) if pile.role == "tableau"]
    moves = (Move(source, target, 1) for source, target in permutations(columns, 2))
    move = next(move for move in moves if held.game.objection(move) is None)
    held.log += pack_entry(move, 1000)
    assert store_appends([held.moves_after(0)]) == [True]
    return attempt


def solo(player, seconds, banked=None, difficulty=""):
    stock_pool(difficulty=difficulty)
    return finish(start_solo(player, BOX_KITE, difficulty=difficulty), seconds, banked)


def daily(player, seconds, banked=None):
    return finish(begin_daily(player), seconds, banked)


def begin_daily(player):
    if not Deal.objects.filter(pooled=True).exists():
        stock_pool()
    return start_daily(player, BOX_KITE)


def race(clock, times, **options):
    """A settled race, given each player's time in seconds, or None to resign unplayed."""
    attempts = begin_race(open_room(*times, **options), clock)
    for attempt, seconds in zip(attempts, times.values(), strict=True):
        finish(attempt, seconds)
    for attempt in attempts:
        attempt.refresh_from_db()
    return attempts


def board(viewer=None, **wanted):
    return leaderboard_of(BOX_KITE, LeaderboardWanted(**wanted), viewer)


def listed(*fields, viewer=None, **wanted):
    rows = board(viewer, **wanted).rows
    return [(row.rank, row.name, *(getattr(row, field) for field in fields)) for row in rows]


def everything_derived():
    """All that a rebuild must reproduce, with ids that it may change left out."""
    boards = {each.pk: each for each in Leaderboard.objects.all()}
    live = [pk for pk, each in boards.items() if not each.expires or today() < each.expires]
    derived = {
        "ratings": sorted(row[1:] for row in RatedAttempt.objects.values_list()),
        "personal": {row[:2]: row[2:] for row in PersonalTotal.objects.values_list()},
        "standings": sorted(Standing.objects.values_list()),
    }
    for row in Total.objects.filter(board__in=live).values():
        derived[boards[row.pop("board_id")].name, row["player_id"]] = row
    return derived
