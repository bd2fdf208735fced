import threading
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime

import pytest
from django.db import connection

from games.attempts.models import Attempt, Unranked
from games.daily.days import today
from games.daily.starting import start_daily
from games.daily.streaks import DailyHistory
from games.deals import pool
from games.deals.models import Deal
from games.engine.variants import VARIANTS
from tests.support.games import stock_pool
from tests.support.results import BOX_KITE, begin_daily, daily, guests

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_everyone_gets_one_attempt_at_the_same_deal(clock):
    ann, bo = guests("Ann", "Bo")
    first = daily(ann, 100)
    clock.skip(3600)
    assert begin_daily(ann) == first
    other = begin_daily(bo)
    assert (other.deal, other.ranked) == (first.deal, True)
    assert (other.started_at - first.started_at).seconds == 3600


def test_each_variant_and_each_utc_day_has_its_own_deal(clock):
    [ann] = guests("Ann")
    stock_pool("deuces-and-queens")
    clock.set(datetime(2027, 3, 27, 23, 59, 59, tzinfo=UTC))
    attempts = [start_daily(ann, VARIANTS["deuces-and-queens"]), begin_daily(ann)]
    clock.skip(1)
    attempts.append(begin_daily(ann))
    assert len({attempt.deal_id for attempt in attempts}) == 3


def test_the_deal_is_secret_and_playable_until_an_hour_after_its_date_has_ended_everywhere(clock):
    attempt = begin_daily(*guests("Ann"))
    assert attempt.deadline == datetime(2027, 3, 11, 13, tzinfo=UTC)
    clock.set(attempt.deadline)
    assert not attempt.deal.secret
    clock.skip(-1)
    assert attempt.deal.secret


def test_an_easy_deal_is_preferred():
    for difficulty in ("hard", "", "easy", "medium"):
        stock_pool(difficulty=difficulty)
    assert begin_daily(*guests("Ann")).deal.difficulty == "easy"


def test_a_dry_pool_costs_nobody_their_try():
    [ann] = guests("Ann")
    with pytest.raises(pool.PoolIsDry):
        start_daily(ann, BOX_KITE)
    assert not ann.attempts.exists()


def test_first_presses_at_once_claim_one_deal(transactional_db):
    stock_pool(count=6)
    presses = guests("Ann", "Bo", "Cy") * 2
    together = threading.Barrier(len(presses))

    def press(player):
        together.wait(60)
        attempt = start_daily(player, BOX_KITE)
        connection.close()
        return attempt

    with ThreadPoolExecutor(len(presses)) as threads:
        attempts = list(threads.map(press, presses))
    assert len({attempt.pk for attempt in attempts}) == 3
    assert len({attempt.deal_id for attempt in attempts}) == 1
    assert Deal.objects.filter(pooled=True).count() == 5


def test_of_the_tries_that_a_merge_leaves_the_one_that_is_no_repeat_stands(clock):
    guest, ann = guests("Phone", "Ann")
    unplayed = begin_daily(guest)
    clock.skip(60)
    played = daily(ann, 100)
    Attempt.objects.filter(pk=unplayed.pk).update(player=ann, unranked=Unranked.REPEAT)
    assert begin_daily(ann) == played
    assert DailyHistory(ann).days(played.variant)[today()].attempt == played.pk
