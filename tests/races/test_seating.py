import pytest

from games.errors import Conflict, Forbidden, Gone, NotFound, TooMany
from games.players.operations import create_guest
from games.races import actions
from games.races.options import RoomOptions
from games.races.seating import check_welcome, find_room, join_room, leave_room, mark_connected
from tests.support.games import begin_race, described, open_room, play, resign, wait
from tests.support.refusals import raises_saying

ADDRESS = "127.0.0.1"


def test_a_code_may_be_typed_in_any_case_with_stray_spaces(people):
    room = open_room(people[0])
    code = room.code
    wide = "".join(chr(ord(each) + 0xFEE0) for each in code)
    for typed in (code.lower(), f" {code[:3]} {code[3:]}\n", f"{code[:3]}-{code[3:]}", wide):
        assert find_room(typed, ADDRESS) == room


@pytest.mark.parametrize(
    "pasted",
    [
        "http://host:8000/r/{} see you at 8/9?",
        "Race me at solitaire! https://host/r/{}/?from=chat#top, quick",
        "https://host/r/{}See you",
        "the code is {}, thanks",
    ],
)
def test_an_invitation_may_be_pasted_with_the_words_around_it(client, people, pasted):
    code = open_room(people[0]).code
    assert client.get("/join", {"code": pasted.format(code)}).url == f"/r/{code}"


def test_guessing_codes_is_cut_short_for_that_address_alone(people):
    room = open_room(people[0])
    for _ in range(60):
        assert find_room(room.code, ADDRESS) == room
        with pytest.raises(NotFound):
            find_room("NO SUCH", ADDRESS)
    with pytest.raises(TooMany):
        find_room(room.code, ADDRESS)
    assert find_room(room.code, "127.0.0.2") == room


def test_joining_twice_changes_nothing(people):
    room = open_room(*people[:2])
    before = described(room)
    join_room(room, people[0])
    assert described(room) == before


def test_namesakes_can_be_told_apart(people):
    namesake = create_guest(" ANN")
    tag = f"#{namesake.pk}"
    assert list(described(open_room(people[0], namesake))["players"]) == ["Ann", f"ANN {tag}"]
    room = open_room(people[0], create_guest(f"Ann {tag}"), namesake)
    assert list(described(room)["players"]) == ["Ann", f"Ann {tag}", f"ANN {tag} {tag}"]


def test_the_fifty_first_racer_is_told_that_the_room_is_full(people):
    room = open_room(*(create_guest(None) for _ in range(50)))
    with raises_saying(Conflict, "full"):
        join_room(room, people[0])
    with raises_saying(Conflict, "full"):
        actions.add_bot(room.pk, room.host_id, "novice")


def test_a_locked_room_seats_nobody_and_lets_only_its_former_players_watch(people):
    room = open_room(*people[:2])
    actions.change_options(room.pk, people[0].pk, RoomOptions(locked=True))
    leave_room(room.pk, people[1].pk)
    room.refresh_from_db()
    assert not check_welcome(room, people[1]).seated
    for outsider in people[1:3]:
        with raises_saying(Forbidden, "locked"):
            join_room(room, outsider)
    assert list(described(room)["players"]) == ["Ann"]


def test_someone_who_gave_up_their_seat_can_be_removed(people):
    room = open_room(*people[:2])
    leave_room(room.pk, people[1].pk)
    [former] = described(room)["left"]
    actions.remove_player(room.pk, people[0].pk, former["id"])
    assert described(room)["left"] == []
    with raises_saying(Forbidden, "removed"):
        check_welcome(room, people[1])


def test_a_removed_player_stays_out_even_after_leaving(people):
    room = open_room(*people[:2])
    actions.remove_player(room.pk, people[0].pk, people[1].pk)
    leave_room(room.pk, people[1].pk)
    with raises_saying(Forbidden, "removed"):
        join_room(room, people[1])


def test_the_host_cannot_remove_a_rival_who_is_winning(people, clock):
    room = open_room(*people[:2])
    anns, bobs = begin_race(room, clock)
    play(bobs, 50)
    with pytest.raises(Conflict):
        actions.remove_player(room.pk, people[0].pk, people[1].pk)
    resign(anns)
    assert described(room)["players"]["Bob"]["state"] == "playing"


def test_hosting_passes_on_when_the_host_is_gone_and_returns_with_them(people, clock):
    room = open_room(*people[:3])
    wait(clock, 59, room, present=people[1:])
    assert room.host == people[0]
    wait(clock, 2, room, present=people[1:])
    assert room.host == people[1]
    mark_connected(room.pk, [people[0].pk])
    assert described(room)["host"] == people[0].pk
    leave_room(room.pk, people[0].pk)
    join_room(room, people[0])
    assert described(room)["host"] == people[1].pk


def test_an_empty_room_lives_a_day_and_its_results_for_good(people, clock):
    room = open_room(*people[:2], rounds=1)
    attempt, other = begin_race(room, clock)
    play(attempt)
    resign(other)
    wait(clock, 23 * 3600, room)
    assert find_room(room.code, ADDRESS).host == people[0]
    wait(clock, 3600, room)
    with pytest.raises(Gone):
        find_room(room.code, ADDRESS)
    assert room.race.attempts.get(player=people[0]).place == 1
