"""A practice that was stored before lead-ins were keeps its own."""

from importlib import import_module

import pytest
from django.apps import apps

from games.attempts.models import Attempt
from games.attempts.practice import play_on
from tests.attempts.test_practice import DRAW, make, run_of
from tests.support.games import resign


@pytest.mark.django_db
def test_stored_practices_get_their_lead_ins_whether_over_or_in_play():
    run = run_of([DRAW] * 9)
    over, in_play, from_the_opening, _ = (play_on(run.player, run, n) for n in (7, 5, 0, 3))
    for attempt in (over, in_play, from_the_opening):
        make(attempt, [DRAW])
    resign(over)
    Attempt.objects.update(lead_in=0)
    import_module("games.attempts.migrations.0006_lead_in").count_lead_ins(apps, None)
    assert list(Attempt.objects.order_by("pk").values_list("lead_in", flat=True)) == [0, 7, 5, 0, 3]
