from functools import partial
from io import StringIO
from random import Random
from types import SimpleNamespace

import pytest
from django.core.management import CommandError, call_command

from games.attempts.log import replay
from games.attempts.models import Attempt, State
from games.attempts.results import rebuild_all
from games.demo import filling
from games.players.models import Player
from tests.support.deals import same_deals_each_time
from tests.support.results import everything_derived, guests, solo

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_the_demo_really_plays_and_marks_its_players(client, clock, monkeypatch):
    monkeypatch.setattr(filling, "_GRADED_SHARE", 0)
    options = ["--players=2", "--days=1", "--variant=Deuces and Queens"]
    monkeypatch.setattr(filling, "random", SimpleNamespace(Random=partial(Random, 0)))
    assert "Daily #1 " in client.get("/daily").text
    clock.skip(7 * 24 * 3600)
    with same_deals_each_time():
        call_command("demo", *options, stdout=StringIO())

    assert "Daily #1 " in client.get("/daily").text  # Its numbering starts with its own days.
    assert {"race", "solo"} <= {attempt.mode for attempt in Attempt.objects.all()}
    for attempt in Attempt.objects.all():
        game = replay(attempt.deal, bytes(attempt.log))
        assert (game.banked, game.cleared) == (attempt.banked, attempt.state == State.CLEARED)
        assert attempt.scored_at is not None
    assert list(Player.objects.values_list("demo", flat=True)) == [True, True]
    for player in Player.objects.all():
        assert '<span class="badge">demo</span>' in client.get(f"/players/{player.pk}").text
    live = everything_derived()
    rebuild_all()
    assert everything_derived() == live


def test_the_demo_refuses_to_mix_with_real_games():
    solo(*guests("Ann"), None)
    with pytest.raises(CommandError, match="already has games"):
        call_command("demo")
    assert Player.objects.count() == 1
