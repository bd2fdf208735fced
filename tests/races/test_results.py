import pytest

from games.attempts.log import log_until
from games.db import outages
from games.leaderboards.models import Total
from games.races import actions
from games.races.bots import write_bot_log
from games.races.changes import advance_overdue_room
from games.races.seating import leave_room
from tests.support.games import begin_race, described, open_room, play, resign, wait


def column(room, field):
    return [player[field] for player in described(room)["players"].values()]


def race_wins(room):
    return [each.ranked and each.beat_everyone for each in room.race.attempts.order_by("pk")]


@pytest.mark.parametrize(
    ("runs", "places", "wins"),
    [
        ([(104, 90), (104, 80), (60, 50), (60, 40)], [2, 1, 4, 3], [False, True, False, False]),
        ([(104, 80), (50, 70), (50, 70), (20, 30)], [1, 2, 2, 4], [True, False, False, False]),
        ([(50, 70), (50, 70), (20, 30), (8, 0)], [1, 1, 3, None], [False] * 4),
        ([(104, 80), (8, 0), (8, 0), (8, 0)], [1, None, None, None], [False] * 4),
    ],
    ids=["time then cards", "equal results share", "no win from a tie", "no win unopposed"],
)
def test_places_and_race_wins(people, clock, runs, places, wins):
    room = open_room(*people)
    for attempt, (banked, seconds) in zip(begin_race(room, clock), runs, strict=True):
        play(attempt, banked, ms=seconds * 1000)
        resign(attempt)
    assert described(room)["phase"] == "results"
    assert column(room, "place") == places
    assert column(room, "wins") == [place == 1 for place in places]
    assert race_wins(room) == wins


def test_a_race_ends_two_seconds_after_its_limit_with_scores_kept(people, clock):
    room = open_room(*people[:2])
    anns, _ = begin_race(room, clock)
    play(anns, 30)
    wait(clock, 20 * 60 + 1, room, present=people)
    assert described(room)["phase"] == "racing"
    assert room.race.deal.secret
    wait(clock, 1, room, present=people)
    assert column(room, "state") == ["timed_out"] * 2
    assert column(room, "best") == [30, 8]
    assert not room.race.deal.secret


def test_after_an_outage_a_deadline_waits_for_the_moves_that_were_in_time(
    people, clock, monkeypatch
):
    room = open_room(*people[:2])
    anns, bobs = begin_race(room, clock)
    monkeypatch.setattr(outages._health, "recovered_at", float("inf"))
    wait(clock, 21 * 60, room)
    play(anns, ms=19 * 60_000)
    play(bobs, 90, ms=19 * 60_000)
    assert (described(room)["phase"], column(room, "connected")) == ("racing", [True, True])
    monkeypatch.setattr(outages._health, "recovered_at", 0)
    wait(clock, 5, room, present=people)
    assert (described(room)["phase"], column(room, "best")) == ("results", [104, 90])


def test_one_connected_racer_keeps_the_race_going(people, clock):
    room = open_room(*people[:2])
    begin_race(room, clock)
    wait(clock, 600, room, present=people[:1])
    assert (described(room)["phase"], column(room, "connected")) == ("racing", [True, False])


def test_a_racer_who_never_saw_the_cards_has_not_played(people, clock):
    room = open_room(*people[:2])
    anns, _ = begin_race(room, clock)
    resign(anns)
    wait(clock, 200, room, present=people[:1])
    assert column(room, "unranked_because") == [
        None,
        "This does not count. The cards were never shown.",
    ]


def test_leaving_resigns_and_keeps_the_score(people, clock):
    room = open_room(*people[:2])
    anns, bobs = begin_race(room, clock)
    play(anns, 40)
    leave_room(room.pk, people[0].pk)
    resign(bobs)
    assert (column(room, "seated"), column(room, "place")) == ([False, True], [1, None])


def test_results_are_counted_exactly_once(people, clock):
    room = open_room(*people[:2])
    attempts = begin_race(room, clock)
    for attempt in attempts * 2:
        resign(attempt)
    advance_overdue_room(room.pk)
    wait(clock, 3600, room)
    assert set(Total.objects.values_list("player", "played")) == {(p.pk, 1) for p in people[:2]}


def test_a_bot_shows_only_what_it_has_played_and_plays_on_after_the_people(people, clock):
    room = open_room(people[0])
    actions.add_bot(room.pk, people[0].pk, "expert")
    anns, bots = begin_race(room, clock)
    whole_run = bytes(bots.log)
    assert column(room, "best") == [8, 8]
    play(anns, 9, ms=1000)
    wait(clock, 2, room, present=people)
    resign(anns)
    bots.refresh_from_db()
    assert bytes(bots.log) == log_until(whole_run, 20 * 60_000)
    assert (column(room, "place"), column(room, "points")) == ([2, 1], [1, 2])
    assert race_wins(room) == [False, False]


def test_a_bots_clear_does_not_hurry_the_people(people, clock):
    room = open_room(people[0], minutes=60)
    actions.add_bot(room.pk, people[0].pk, "expert")
    begin_race(room, clock)
    wait(clock, 59 * 60, room, present=people)
    assert described(room)["phase"] == "racing"


def test_each_bot_has_a_pace_of_its_own_that_follows_from_the_deal(people, clock):
    room = open_room(people[0])
    for _ in range(2):
        actions.add_bot(room.pk, people[0].pk, "expert")
    _, one, other = begin_race(room, clock)
    assert bytes(one.log) != bytes(other.log)
    assert write_bot_log(one.deal, one.player) == bytes(one.log)
