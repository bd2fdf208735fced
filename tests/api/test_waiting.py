"""A request that finds the pool dry waits for the worker."""

from types import SimpleNamespace

import pytest

from games.api import waiting
from games.deals.models import WantedVariant
from games.players.operations import create_guest
from tests.accounts.helpers import device_of
from tests.support.games import stock_pool

pytestmark = pytest.mark.django_db


def post(path, variant):
    device = device_of(create_guest("Ann"))
    return device.post(f"/api/v1/{path}", {"variant": variant}, "application/json")


@pytest.mark.parametrize("path", ["solo", "challenges", "daily/box-kite/attempt"])
def test_a_start_waits_for_a_deal_to_arrive(monkeypatch, path):
    clock = SimpleNamespace(monotonic=lambda: 0, sleep=lambda seconds: stock_pool())
    monkeypatch.setattr(waiting, "time", clock)
    assert post(path, "box-kite").status_code == 200


def test_a_start_gives_up_at_last_and_leaves_its_variant_wanted(monkeypatch):
    monkeypatch.setattr(waiting, "LONGEST_WAIT_SECONDS", -1)
    assert post("solo", "double-aces-and-kings").status_code == 503
    assert WantedVariant.objects.get().slug == "double-aces-and-kings"
