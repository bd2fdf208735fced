import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.players.operations import create_guest
from games.races.models import Room
from games.races.seating import leave_room
from games.reports.waiting import waiting_for
from tests.accounts.helpers import device_of
from tests.clubs.helpers import act, club_of
from tests.support.games import begin_race, open_room, resign

pytestmark = pytest.mark.django_db


@pytest.fixture
def room():
    return open_room(create_guest("Ann"))


@pytest.mark.parametrize(
    "typed", [" {a} {b} ", "{a}-{b}", "http://cards.example/r/{a}{b}/?from=chat", "/r/{a}{b}#top"]
)
def test_a_code_is_found_however_it_is_typed_or_pasted(client, room, typed):
    code = typed.format(a=room.code[:3].lower(), b=room.code[3:])
    response = client.get("/join", {"code": code}, follow=True)
    assert response.redirect_chain[-1][0] == f"/r/{room.code}"


def test_a_blank_code_gets_advice(client):
    assert "the end of the invite link" in client.get("/join?code=+/", follow=True).text


@pytest.mark.parametrize(
    ("change", "status", "words"),
    [
        ({"code": "222222"}, 404, "no room with the code"),
        ({"expired": True}, 410, "has expired"),
        ({"locked": True}, 403, "locked this room"),
    ],
)
def test_a_room_that_cannot_be_entered_says_why_and_offers_a_new_one(
    client, room, change, status, words
):
    Room.objects.update(**change)
    page = client.get(f"/r/{room.code}")
    assert page.status_code == status
    assert words in page.text
    assert "Make a new room" in page.text
    assert ('action="/join"' in page.text) == (status == 404)


def test_on_loopback_the_lobby_says_how_to_let_friends_in(client, room):
    assert "HOST=0.0.0.0" in client.get(f"/r/{room.code}", headers={"Host": "localhost"}).text


def test_the_invite_and_its_preview_carry_the_address_that_friends_reach(client, room, settings):
    settings.NETWORK_HOSTS, origin = ["192.168.1.5"], "http://192.168.1.5:8000"
    page = client.get(f"/r/{room.code}", headers={"Host": "localhost"}, SERVER_PORT="8000").text
    assert f'data-copy="{origin}/r/{room.code}"' in page
    assert f'property="og:image" content="{origin}/static/img/preview.jpg"' in page
    assert "HOST=0.0.0.0" not in page


@pytest.mark.parametrize("part", ["", "/invitation"])
@pytest.mark.parametrize("members_only", [True, False])
def test_a_clubs_link_is_the_newest_and_goes_only_to_its_members(part, members_only):
    ann, guest = create_guest("Ann"), create_guest("Guest")
    club = club_of(ann)
    club.room.give_seat(guest)
    Room.objects.update(members_only=members_only)
    act(ann, club, "link")
    own_link = f"/r/{club.room.code}"
    for_member, for_guest = (device_of(each).get(own_link + part).text for each in (ann, guest))
    invitation = club.get_absolute_url() if members_only else own_link
    assert f'data-copy="http://testserver{invitation}"' in for_member
    assert (club.code in for_guest, "data-copy" in for_guest) == (False, not members_only)


def test_home_leads_back_to_a_room_for_the_evening_at_no_cost_to_others(clock):
    ann, bo, cy = (create_guest(name) for name in ("Ann", "Bo", "Cy"))
    room = open_room(ann, bo)

    def leads_back(player):
        return f'href="/r/{room.code}"' in device_of(player).get("/").text

    assert [leads_back(each) for each in (ann, bo, cy)] == [True, True, False]
    attempts = begin_race(room, clock)
    assert not leads_back(ann), "Her game is listed instead"
    for attempt in attempts:
        resign(attempt)
    leave_room(room.pk, bo.pk)
    assert [leads_back(each) for each in (ann, bo)] == [True, False]
    clock.skip(3 * 3600)
    for player in (ann, bo, cy):
        with CaptureQueriesContext(connection) as queries:
            assert waiting_for(player).rooms == []
        assert len(queries) == 1


def test_an_expired_room_leads_those_who_sat_in_it_to_its_last_podium(client, clock):
    ann = create_guest("Ann")
    room = open_room(ann, create_guest("Bob"), rounds=1)
    for attempt in begin_race(room, clock):
        resign(attempt)
    Room.objects.update(expired=True)
    link = f'href="/series/{room.series.get().pk}"'
    assert link not in client.get(f"/r/{room.code}").text
    client.force_login(ann)
    assert link in client.get(f"/r/{room.code}").text
