import time

import pytest

from games import throttles
from games.errors import TooMany
from games.http import refusal_response
from games.throttles import Throttle
from tests.support.refusals import raises_saying

TRIES = Throttle("too_many_rooms", "10 per 10 minutes")


@pytest.fixture(autouse=True)
def _limited(settings):
    settings.RATE_LIMITS, settings.REDIS_URL = True, ""


def test_retry_after_says_when_the_limit_lifts(monkeypatch):
    began = time.time()
    TRIES.spend("ann", cost=10)
    monkeypatch.setattr(time, "time", lambda: began + 200)
    with raises_saying(TooMany, "Try again in 7 minutes") as refused:
        TRIES.spend("ann")
    wait = int(refusal_response(refused.value)["Retry-After"])
    assert 400 <= wait <= 410
    monkeypatch.setattr(time, "time", lambda: began + 200 + wait)
    TRIES.spend("ann")


def test_a_use_is_charged_its_cost_and_a_check_nothing():
    TRIES.spend("ann", cost=7)
    TRIES.check("ann", cost=3)
    with pytest.raises(TooMany):
        TRIES.check("ann", cost=4)
    TRIES.spend("ann", cost=3)
    with pytest.raises(TooMany):
        TRIES.spend("ann")


def test_a_use_that_costs_more_than_the_limit_takes_all_of_it():
    TRIES.spend("ann", cost=500)
    with pytest.raises(TooMany):
        TRIES.check("ann")


def test_an_unreachable_redis_is_asked_once_and_the_limit_still_holds(
    settings, monkeypatch, tmp_path, caplog
):
    settings.REDIS_URL = f"redis+unix://{tmp_path}/absent"
    monkeypatch.setattr(throttles, "_redis_retry_at", 0.0)
    for _ in range(10):
        TRIES.spend("ann")
    with pytest.raises(TooMany):
        TRIES.spend("ann")
    assert caplog.text.count("Redis is unreachable") == 1
