import pytest

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.attempts.models import Attempt
from games.engine.variants import VARIANTS
from games.errors import Conflict, Forbidden
from games.players.operations import create_guest
from games.races import actions
from games.races.models import Room
from games.races.options import RoomOptions
from games.races.seating import join_room, leave_room, mark_connected, race_now
from games.reports.series import report_series
from games.rounds.scoring import score_round
from tests.support.games import begin_race, described, open_room, play, resign, stock_pool, wait
from tests.support.refusals import raises_saying


def play_round(room, clock, *banked):
    """Each racer, in order of arrival, banks that many and gives up; None makes no move."""
    attempts = begin_race(room, clock)
    for attempt, cards in zip(attempts, banked, strict=True):
        if cards:
            play(attempt, cards, ms=60_000)
        resign(attempt)
    return attempts


def by_name(room, field):
    return {name: player[field] for name, player in described(room)["players"].items()}


def test_a_point_for_taking_part_and_one_for_each_placed_lower():
    results = {"first": 40, "level": 30, "also level": 30, "last": 20, "too fast": 104, "idle": 8}
    field = [
        Attempt(pk=pk, best=best, took_part=name != "idle", forfeit="pace" * (name == "too fast"))
        for pk, (name, best) in enumerate(results.items())
    ]
    outcomes = [(1, 4), (2, 2), (2, 2), (4, 1), (None, 1), (None, 0)]
    assert score_round(reversed(field)) == dict(zip(field, outcomes, strict=True))


def test_three_rounds_give_a_champion_and_playing_again_starts_afresh(people, clock):
    room = open_room(*people[:3])
    play_round(room, clock, 30, 20, None)
    assert by_name(room, "points") == {"Ann": 2, "Bob": 1, "Cy": 0}
    join_room(room, people[3])
    mark_connected(room.pk, [people[3].pk])
    assert by_name(room, "points")["Di"] == 0
    play_round(room, clock, 10, 40, 20, 30)
    assert by_name(room, "round_points") == {"Ann": 1, "Bob": 4, "Cy": 2, "Di": 3}
    assert by_name(room, "rank") == {"Ann": 2, "Bob": 1, "Cy": 4, "Di": 2}
    assert by_name(room, "rank_before") == {"Ann": 1, "Bob": 2, "Cy": 3, "Di": None}
    assert described(room)["series"]["champions"] is None
    play_round(room, clock, 40, 20, 10, 30)
    shown = described(room)
    assert shown["series"]["champions"] == [people[0].pk, people[1].pk]
    assert (len(shown["series"]["deals"]), shown["auto_start_at"]) == (3, None)

    begin_race(room, clock)
    assert set(by_name(room, "points").values()) == {0}
    assert described(room)["series"]["round"] == 1
    assert report_series(shown["series"]["id"]).headline == "Ann and Bob share the title"


def test_the_next_round_starts_on_a_timer_that_only_the_host_can_hold(people, clock):
    room = open_room(*people[:2])
    play_round(room, clock, 30, 20)
    stock_pool()
    wait(clock, 29, room, present=people)
    with pytest.raises(Forbidden):
        actions.hold_next_round(room.pk, people[1].pk, True)
    actions.hold_next_round(room.pk, people[0].pk, True)
    wait(clock, 600, room, present=people)
    actions.hold_next_round(room.pk, people[0].pk, False)
    wait(clock, 29, room, present=people)
    assert described(room)["phase"] == "results"
    wait(clock, 2, room, present=people)
    assert (described(room)["phase"], described(room)["series"]["round"]) == ("countdown", 2)


def test_a_round_that_nobody_played_starts_no_timer_and_the_series_ends_overnight(people, clock):
    room = open_room(*people[:2])
    play_round(room, clock, 30, 20)
    play_round(room, clock, None, None)
    assert described(room)["auto_start_at"] is None
    wait(clock, 3 * 3600 + 1, room)
    series = described(room)["series"]
    assert (series["rounds"], series["champions"]) == (2, [people[0].pk])


def test_fewer_rounds_than_were_played_end_no_series(people, clock):
    room = open_room(*people[:2], rounds=5)
    for _ in range(2):
        play_round(room, clock, 20, 30)
    with raises_saying(Conflict, "To end the series now, choose 2"):
        actions.change_options(room.pk, people[0].pk, RoomOptions(rounds=1))
    series = described(room)["series"]
    assert (series["rounds"], series["champions"]) == (5, None)


def test_the_host_can_cut_a_series_short(people, clock):
    room = open_room(*people[:2], rounds=12)
    play_round(room, clock, 20, 30)
    actions.change_options(room.pk, people[0].pk, RoomOptions(rounds=1))
    shown = described(room)
    assert (shown["series"]["champions"], shown["auto_start_at"]) == ([people[1].pk], None)


def test_points_and_emblems_outlast_a_seat_and_the_room(client, people, clock):
    room = open_room(*people, rounds=2)
    emblems = by_name(room, "emblem")
    assert len(set(emblems.values())) == 4
    play_round(room, clock, 20, 30, 10, 40)
    leave_room(room.pk, people[3].pk)
    play_round(room, clock, 30, 20, 10)
    assert by_name(room, "points") == {"Ann": 5, "Bob": 5, "Cy": 2, "Di": 4}
    series = described(room)["series"]["id"]
    Room.objects.all().delete()
    assert {row.label: row.emblem for row in report_series(series).rows} == emblems
    assert "Ann and Bob share the title" in client.get(f"/series/{series}").text
    assert client.get(f"/series/{series + 1}").status_code == 404


@pytest.mark.parametrize(
    ("remove", "headline", "points"),
    [
        (lambda people, won: void_result(won.pk), "Bob", {"Ann": 0, "Bob": 2, "Cy": 1}),
        (lambda people, won: set_banned(people[0], True), "Bob", {"Bob": 2, "Cy": 1}),
        (lambda people, won: merge_guest(people[0], people[3]), "Di", {"Di": 3, "Bob": 2, "Cy": 1}),
        (
            lambda people, won: delete_player(people[0]),
            "Deleted player",
            {"Deleted player": 3, "Bob": 2, "Cy": 1},
        ),
    ],
    ids=["void", "ban", "merge", "deletion"],
)
def test_the_room_and_the_podium_stay_true_when_the_winner_is_removed(
    client, people, clock, django_capture_on_commit_callbacks, remove, headline, points
):
    room = open_room(*people[:3], rounds=1)
    won, *_ = play_round(room, clock, 40, 30, 20)
    version = Room.objects.get().version
    with django_capture_on_commit_callbacks(execute=True):
        remove(people, won)
    shown = described(room)
    assert by_name(room, "points") == points
    assert shown["series"]["champions"] == [shown["players"][headline]["id"]]
    assert (
        min((p["place"], name) for name, p in shown["players"].items() if p["place"])[1] == headline
    )
    assert not any(by_name(room, "removed").values())
    assert Room.objects.get().version > version
    assert f"{headline} is the champion" in client.get(f"/series/{shown['series']['id']}").text


def test_race_now_is_one_round_and_a_newcomer_lands_on_no_strangers_results(people, clock):
    variant = VARIANTS["box-kite"]
    stock_pool(count=2, for_bots=True)
    room = race_now(people[0], variant)
    mark_connected(room.pk, [people[0].pk])
    for races in (1, 2):
        wait(clock, 14, room, present=people)
        resign(room.race.attempts.get(player=people[0]))
        assert described(room)["series"]["champions"]
        assert sum(by_name(room, "wins").values()) == races
        actions.set_ready(room.pk, people[0].pk, True)
    assert race_now(people[1], variant) != room
    with pytest.raises(Conflict):
        actions.enter_late(room.pk, people[0].pk)


def test_namesakes_are_told_apart_in_one_way_on_every_page(client, db, clock):
    older, newer = create_guest("Sam"), create_guest("Sam")
    room = open_room(newer, older, rounds=1)
    leave_room(room.pk, newer.pk), clock.skip(1), join_room(room, newer)
    mark_connected(room.pk, [newer.pk])
    room.refresh_from_db()
    play_round(room, clock, 40, 30)
    labels = {newer.pk: "Sam", older.pk: f"Sam #{older.pk}"}
    assert {pk: label for label, pk in by_name(room, "id").items()} == labels
    assert {row.player: row.label for row in report_series(room.race.series_id).rows} == labels
    runs = client.get(f"/api/v1/deals/{room.race_id}").json()["runs"]
    assert {run["player"]: run["label"] for run in runs} == labels


def test_a_room_that_its_last_person_leaves_is_unlocked(people):
    room = open_room(people[0], locked=True)
    actions.add_bot(room.pk, people[0].pk, "novice")
    leave_room(room.pk, people[0].pk)
    join_room(room, people[0])
    assert described(room)["host"] == people[0].pk


def test_a_locked_room_offers_no_seat_to_someone_who_gave_theirs_up(client, people):
    room = open_room(*people[:2])
    actions.change_options(room.pk, room.host_id, RoomOptions(locked=True))
    leave_room(room.pk, people[1].pk)
    client.force_login(people[1])
    assert 'value="sit"' not in client.get(f"/r/{room.code}").text
    actions.change_options(room.pk, room.host_id, RoomOptions(locked=False))
    assert 'value="sit"' in client.get(f"/r/{room.code}").text
