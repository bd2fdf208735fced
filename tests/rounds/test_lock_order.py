"""Each transaction takes its locks in one order, so that on PostgreSQL none can deadlock."""

import re

import pytest
from django.conf import settings
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.clubs.leadership import remove_member
from games.clubs.lifecycle import delete_club
from games.clubs.membership import join_club, keep_group, leave_club
from games.clubs.takeover_requests import ask_to_take_over
from games.clubs.takeovers import confirm, undo
from tests.clubs.helpers import play_daily
from tests.support.games import begin_race, open_room
from tests.support.results import BOX_KITE, begin_daily, finish, guests

ORDER = ("players_player", "clubs_club", "races_room", "attempts_attempt", "pg_advisory_xact_lock")
LOCK = re.compile(r'FROM "(\w+)".* FOR (?:NO KEY )?UPDATE|^SELECT (pg_advisory_xact_lock)')

if settings.ON_POSTGRESQL:

    @pytest.mark.parametrize(
        "action",
        [
            *("keep again", "join", "leave", "remove", "close", "merge", "ban", "void", "delete"),
            *("ask", "take over", "undo"),
        ],
    )
    def test_no_kind_of_lock_is_first_taken_after_a_later_kind(transactional_db, clock, action):
        ann, bo, cy, di = guests("Ann", "Bo", "Cy", "Di")
        room = open_room(ann, bo, cy, rounds=1)
        won, *_ = map(finish, begin_race(room, clock), (100, 110, 120))
        series = room.race.series_id
        join_club(club := keep_group(bo, "Kept", BOX_KITE, "UTC", series), ann)
        type(room).objects.update(members_only=True)
        play_daily(club, bo, 100), begin_daily(ann), begin_race(room, clock)
        eve, flo = guests("Eve", "Flo")
        join_club(club, eve)
        number = ask_to_take_over(club, flo)
        if action == "undo":
            confirm(club, number, eve.pk, by=bo)
        with CaptureQueriesContext(connection) as queries:
            {
                "keep again": lambda: keep_group(cy, "Kept", BOX_KITE, "UTC", series),
                "join": lambda: join_club(club, di),
                "leave": lambda: leave_club(club, ann.pk),
                "remove": lambda: remove_member(club, bo, ann.pk),
                "close": lambda: delete_club(club),
                "ask": lambda: ask_to_take_over(club, di),
                "take over": lambda: confirm(club, number, eve.pk, by=bo),
                "undo": lambda: undo(club, number, by=eve),
                "merge": lambda: merge_guest(ann, di),
                "ban": lambda: set_banned(ann, True),
                "void": lambda: void_result(won.pk),
                "delete": lambda: delete_player(ann),
            }[action]()
        taken = [[]]
        for query in queries:
            if query["sql"] == "BEGIN":
                taken.append([])
            elif lock := LOCK.search(query["sql"]):
                taken[-1].append(ORDER.index(lock[1] or lock[2]))
        firsts = [list(dict.fromkeys(locks)) for locks in taken]
        assert max(map(len, firsts)) > 1
        assert firsts == list(map(sorted, firsts))
