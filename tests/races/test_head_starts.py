"""Who gets how much of a head start, and what a race with one counts for."""

import json
from datetime import timedelta

import pytest

from games.accounts import export
from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.attempts.access import record_of
from games.attempts.ghosts import ghosts_for
from games.attempts.log import moves_in
from games.attempts.models import Forfeit, Unranked
from games.attempts.starting import race_ghosts
from games.attempts.storage import read_log, store_appends
from games.engine.game import Game
from games.engine.moves import IllegalMove, format_move
from games.engine.records import BadMoveInRecord, read_record
from games.engine.variants import VARIANTS
from games.errors import Conflict, Forbidden, NotFound, OperatorError
from games.leaderboards.models import RatedAttempt, Total
from games.races import actions
from games.races.models import HEAD_START_FIELDS, Seat
from games.races.options import RoomOptions
from games.races.seating import join_room, leave_room, mark_connected, race_now
from games.realtime.held_attempt import HeldAttempt
from games.reports.paging import PageWanted
from games.reports.postmortem import post_mortem
from games.reports.profiles import history_of
from games.reviews.access import review_of
from games.reviews.queue import write_next_review
from games.solver.judge import Judge
from tests.accounts.helpers import device_of
from tests.support.games import begin_race, described, open_room, play, resign, wait

SPRINT = "box-kite-sprint"


def by_name(room, field="head_start"):
    return {name: player[field] for name, player in described(room)["players"].items()}


def fix(room, player, tenths):
    actions.fix_head_start(room.pk, room.host_id, player.pk, tenths)


def switch(room, on):
    actions.change_options(room.pk, room.host_id, RoomOptions(head_starts=on))


def make(attempt, moves, seconds_each=1.0):
    """Judged as a socket would judge them."""
    held = HeldAttempt.load(attempt.pk)
    stored = held.n
    for move in moves:
        written = move if isinstance(move, str) else format_move(attempt.variant, move)
        made = held.n + 1 - attempt.lead_in
        held.play(held.n + 1, written, held.starts_at + made * seconds_each)
    if held.game.cleared:
        assert actions.clear_game(attempt.deal.race.room_id, held.moves_after(stored))
    else:
        assert store_appends([held.moves_after(stored)]) == [True]
    attempt.refresh_from_db()
    return held.game


def rest_of(attempt):
    return attempt.deal.solution[attempt.lead_in :]


def solve_round(room, clock, *seconds_each):
    attempts = [each for each in begin_race(room, clock) if not each.player.bot]
    for attempt, seconds in zip(attempts, seconds_each, strict=True):
        make(attempt, rest_of(attempt), seconds)
    return attempts


@pytest.fixture
def room(people):
    return open_room(*people[:2], slug=SPRINT, rounds=12, last_call=0)


@pytest.fixture
def racers(room, people, clock):
    """Ann from the opening, and Bob from halfway."""
    fix(room, people[1], 5)
    return begin_race(room, clock)


@pytest.mark.parametrize("slug", VARIANTS)
def test_a_head_start_is_the_first_part_of_the_winning_line(people, clock, slug):
    room = open_room(*people, slug=slug)
    for player, tenths in zip(people[1:], (1, 4, 8), strict=True):
        fix(room, player, tenths)
    attempts = begin_race(room, clock)
    line, lengths = attempts[0].deal.solution, [each.lead_in for each in attempts]
    assert 0 == lengths[0] < lengths[1] < lengths[2] < lengths[3] <= 0.8 * len(line) + 1
    for attempt in attempts:
        assert moves_in(read_log(attempt)) == line[: attempt.lead_in]
        game = Game.after(attempt.variant, attempt.deal.opening, line[: attempt.lead_in])
        assert attempt.banked == attempt.best == game.banked
    assert make(attempts[3], rest_of(attempts[3])).cleared


def test_undo_and_restart_stop_at_it_and_the_record_verifies(racers):
    ann, bob = racers
    start, line = HeldAttempt.load(bob.pk).game.view(), rest_of(bob)
    assert make(bob, [*line[:20], "restart", line[0], "undo"]).view() == start
    assert HeldAttempt.load(bob.pk).game.view() == start
    with pytest.raises(IllegalMove, match="nothing_to_undo"):
        make(bob, ["undo"])
    make(bob, line)

    record = record_of(bob)
    assert record["lead_in"] == bob.lead_in
    assert record["moves"][bob.lead_in + 20] == "restart"
    assert read_record(json.dumps(record).encode()).replay().cleared
    assert "lead_in" not in record_of(ann)
    record["moves"][bob.lead_in] = "undo"
    with pytest.raises(BadMoveInRecord):
        read_record(json.dumps(record).encode()).replay()
    for wrong in (-1, True, "5", 1.5, len(record["moves"]) + 1):
        with pytest.raises(OperatorError, match="lead_in"):
            read_record(json.dumps(record | {"lead_in": wrong}).encode())


def test_whoever_makes_no_move_of_their_own_takes_no_part(room, racers):
    ann, bob = racers
    make(ann, rest_of(ann)[:1])
    for attempt in racers:
        resign(attempt)
    assert bob.best > ann.best
    assert by_name(room, "place") == {"Ann": 1, "Bob": None}
    assert by_name(room, "points") == {"Ann": 1, "Bob": 0}


def test_the_race_counts_for_its_series_and_for_no_leaderboard(room, racers):
    for attempt in racers:
        make(attempt, rest_of(attempt))
    assert by_name(room, "points") == {"Ann": 1, "Bob": 2}
    assert by_name(room, "race_head_start") == {"Ann": 0, "Bob": 5}
    assert by_name(room, "unranked_because") == {"Ann": None, "Bob": None}
    assert not Total.objects.exists()
    assert not RatedAttempt.objects.exists()
    assert not room.race.attempts.filter(contested=True).exists()


def test_with_the_switch_on_a_race_in_which_nobody_has_one_counts(room, clock):
    switch(room, True)
    solve_round(room, clock, 1, 3)
    assert RatedAttempt.objects.count() == 2


@pytest.mark.parametrize(("seconds_each", "forfeit"), [(0.2, ""), (0.05, Forfeit.PACE)])
def test_the_pace_check_judges_only_their_own_moves(racers, settings, seconds_each, forfeit):
    settings.RATE_LIMITS = True
    bob = racers[1]
    make(bob, rest_of(bob), seconds_each)
    assert bob.forfeit == forfeit


def test_reports_begin_from_it(racers, people):
    ann, bob = racers
    began_with, own = bob.banked, len(rest_of(bob))
    make(ann, rest_of(ann), 0.5)
    make(bob, rest_of(bob), 3)
    report = post_mortem(ann.deal, None)
    run = report.runs[1]
    assert (run.moves, run.lead_in, run.head_start) == (own, bob.lead_in, 5)
    assert run.timeline[0] == (0, began_with)
    assert run.timeline[1][0] >= 3000
    assert (report.leads[0].at_ms, report.leads[0].attempt) == (0, bob.pk)
    assert report.leads[-1].attempt == ann.pk
    [past] = history_of(people[1], PageWanted()).rows
    [exported] = json.loads(export.as_json(people[1]))["attempts"]
    assert (past.moves, past.head_start) == (exported["moves"], exported["head_start"]) == (own, 5)

    ann.deal.refresh_from_db()
    later = race_ghosts(people[2], ann.deal)
    ghost = ghosts_for(later)[1]
    assert (later.lead_in, ghost["head_start"], ghost["timeline"][0]) == (0, 5, (0, began_with))


def test_a_review_never_blames_a_move_of_the_head_start(racers, monkeypatch):
    bob = racers[1]
    make(bob, rest_of(bob)[:3])
    resign(bob)
    monkeypatch.setattr(Judge, "advance", lambda *_: 1 / 0)  # No search finds anything.
    review_of(bob, bob.player, lambda count: None)
    write_next_review(lambda: None)
    review = review_of(bob, bob.player, lambda count: None)
    assert review["winnable_until"] >= review["lead_in"] == bob.lead_in
    assert "line" not in review


def test_a_wide_gap_is_noticed_and_the_switch_acts_at_once(room, clock):
    solve_round(room, clock, 1, 1.05)
    assert not described(room)["wide_gap"]
    solve_round(room, clock, 1, 4)
    assert described(room)["wide_gap"]
    assert by_name(room) == {"Ann": 0, "Bob": 0}
    switch(room, True)
    assert by_name(room) == {"Ann": 0, "Bob": 6}


def test_it_shrinks_to_nothing_as_someone_improves_in_any_game(room, clock):
    switch(room, True)
    solve_round(room, clock, 1, 4)
    actions.change_options(room.pk, room.host_id, RoomOptions(variant="klondike"))
    room.refresh_from_db()
    tenths = [by_name(room)["Bob"]]
    for _ in range(10):
        solve_round(room, clock, 2, 1.8)
        tenths.append(by_name(room)["Bob"])
    assert tenths == sorted(tenths, reverse=True)
    assert (tenths[0], tenths[-1]) == (8, 0)


def test_moving_quickly_and_getting_nowhere_earns_one_that_grows(room, clock):
    switch(room, True)
    tenths = []
    for _ in range(3):
        ann, bob = begin_race(room, clock)
        make(bob, [rest_of(bob)[0], "undo"] * 20, 0.3)
        make(ann, rest_of(ann))
        resign(bob)
        tenths.append(by_name(room)["Bob"])
    assert 4 <= tenths[0] < tenths[1] <= tenths[2]
    assert by_name(room)["Ann"] == 0


def test_a_newcomer_whose_quick_moves_solve_nothing_is_not_the_one_to_catch(room, people, clock):
    switch(room, True)
    solve_round(room, clock, 1, 5)
    join_room(room, people[2])
    mark_connected(room.pk, [people[2].pk])
    ann, bob, cy = begin_race(room, clock)
    make(cy, [rest_of(cy)[0], "undo"] * 20, 0.3)
    make(ann, rest_of(ann)[:8], 3)
    make(bob, rest_of(bob), 5)
    resign(ann), resign(cy)
    assert by_name(room)["Ann"] == 0 < by_name(room)["Cy"]


def test_a_bot_can_set_the_pace_and_gets_none(room, people, clock):
    switch(room, True)
    for strength in ("novice", "expert"):
        actions.add_bot(room.pk, room.host_id, strength)
    solve_round(room, clock, 5, 5)
    players = described(room)["players"].values()
    assert [each["head_start"] > 0 for each in players] == [True, True, False, False]
    with pytest.raises(Conflict):
        fix(room, room.seats.last().player, 3)


def test_only_the_host_of_a_private_room_fixes_one(room, people):
    with pytest.raises(Forbidden):
        actions.fix_head_start(room.pk, people[1].pk, people[1].pk, 8)
    with pytest.raises(NotFound):
        fix(room, people[2], 8)
    public = race_now(people[2], VARIANTS[SPRINT])
    with pytest.raises(Forbidden):
        actions.fix_head_start(public.pk, people[2].pk, people[2].pk, 8)


def test_a_fixed_one_holds_until_it_is_given_back_or_the_switch_is_turned_off(room, people, clock):
    bob = people[1]
    actions.set_ready(room.pk, bob.pk, True)
    fix(room, bob, 2)
    assert not by_name(room, "ready")["Bob"]  # The race that he was ready for would have counted.
    switch(room, True)
    solve_round(room, clock, 1, 5)
    assert by_name(room)["Bob"] == 2
    fix(room, bob, None)
    assert by_name(room)["Bob"] == 8
    fix(room, bob, 3)
    switch(room, False)
    assert by_name(room)["Bob"] == 0


@pytest.mark.parametrize("agreed", [True, False])
def test_a_latecomer_brings_one_only_to_a_race_that_began_with_them_allowed(
    room, people, clock, agreed
):
    switch(room, agreed)
    begin_race(room, clock)
    join_room(room, cy := people[2])
    mark_connected(room.pk, [cy.pk])
    fix(room, cy, 4)
    actions.enter_late(room.pk, cy.pk)
    assert by_name(room, "race_head_start")["Cy"] == (4 if agreed else 0)
    reasons = set(room.race.attempts.values_list("unranked", flat=True))
    assert reasons == {Unranked.HEAD_STARTS if agreed else ""}


def test_it_is_kept_through_leaving_and_a_merge_and_erased_by_a_deletion(room, people, clock):
    _, bob, account, _ = people
    switch(room, True)
    solve_round(room, clock, 1, 4)
    leave_room(room.pk, bob.pk)
    account.username = "cy"
    account.save()
    join_room(room, account)
    merge_guest(bob, account)
    assert by_name(room)["Cy"] == 8
    assert json.loads(export.as_json(account))["head_starts"][0]["suggested_head_start"] == 8
    delete_player(account)
    assert Seat.objects.values(*HEAD_START_FIELDS).get(player=account) == HEAD_START_FIELDS


def test_a_head_start_is_no_sign_of_life(room, racers, people, clock):
    ann, _ = racers
    play(ann, 10, ms=1000)
    resign(ann)
    assert described(room)["race"]["ends_because"] == "idle"
    wait(clock, 121, room, present=people[:2])
    assert described(room)["phase"] == "results"


def test_the_countdown_gives_none_of_it_away(room, racers, clock):
    bob = racers[1]
    device, path = device_of(bob.player), f"/api/v1/attempts/{bob.pk}/moves"
    assert len(device.get(path).json()["moves"]) == bob.lead_in
    clock.set(room.race.starts_at - timedelta(seconds=1))
    assert device.get(path).json()["moves"] == []
    held = HeldAttempt.load(bob.pk)
    for guess in (format_move(bob.variant, bob.deal.solution[0]), "undo"):
        with pytest.raises(IllegalMove, match="race_not_started"):
            held.play(1, guess, held.starts_at - 1)
