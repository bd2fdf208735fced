from datetime import timedelta

import pytest
from django.utils import timezone

from games import clock as server_clock

DAY = 24 * 3600

pytestmark = pytest.mark.django_db


@pytest.fixture
def guest(client, clock, monkeypatch):
    monkeypatch.setattr(timezone, "now", server_clock.now)  # Sessions lapse by Django's clock.
    return client.post("/api/v1/guests", {"name": "Ann"}, "application/json").json()


def test_a_guest_is_known_after_each_year_of_absence(client, clock, guest):
    for _ in range(3):
        cookie = client.cookies.pop("sessionid")
        assert timedelta(seconds=int(cookie["max-age"])) > timedelta(days=366)
        client.cookies["sessionid"] = cookie.value
        clock.skip(366 * DAY)
        assert client.get("/api/v1/me").json() == {"player": guest}


def test_a_guest_lapses_after_400_days_of_absence(client, clock, guest):
    clock.skip(401 * DAY)
    assert client.get("/api/v1/me").json() == {"player": None}
