import json

import pytest

from games.attempts.models import Attempt, Unranked
from games.attempts.results import rebuild_players
from games.attempts.starting import race_ghosts, start_solo
from games.daily.starting import start_daily
from games.engine.records import read_record
from games.engine.variants import VARIANTS
from games.players.operations import create_guest
from games.reports import postmortem
from tests.support.games import begin_race, open_room, play, resign, stock_pool

pytestmark = pytest.mark.django_db
BOX_KITE = VARIANTS["box-kite"]


def rows(runs, *fields):
    return [tuple(run[field] for field in fields) for run in runs]


@pytest.fixture
def racers(clock):
    return begin_race(open_room(*map(create_guest, ["Ann", "Bo", "bo"])), clock)


@pytest.mark.parametrize("tail", ["", "/solution"])
def test_a_deal_is_secret_until_its_race_is_settled(client, racers, tail):
    play(racers[0])
    response = client.get(f"/api/v1/deals/{racers[0].deal_id}{tail}")
    assert (response.status_code, list(response.json())) == (403, ["code", "detail"])


@pytest.mark.parametrize("deal", [12345, 10**30])
def test_an_unknown_deal_is_not_found(client, deal):
    assert client.get(f"/api/v1/deals/{deal}").status_code == 404


def test_a_race_has_standings_leads_latecomers_and_a_winning_line(client, racers):
    ann, bo, cy = racers
    play(bo, banked=20, ms=10_000)
    play(ann, ms=60_000)
    resign(bo)
    resign(cy)
    ann.deal.refresh_from_db()
    play(race_ghosts(create_guest("Di"), ann.deal), ms=30_000)
    race_ghosts(create_guest("Still playing"), ann.deal)

    report = client.get(f"/api/v1/deals/{ann.deal_id}?replay={10**30}").json()
    assert rows(report["runs"], "label", "place", "best", "time_ms", "longest_think_ms") == [
        ("Ann", 1, 104, 60_000, 60_000),
        ("Bo", 2, 20, 10_000, 10_000),
        (f"bo #{cy.player_id}", None, 8, 0, 0),
    ]
    assert rows(report["latecomers"], "name", "mode", "place") == [("Di", "ghost", None)]
    assert rows(report["leads"][:2], "attempt", "banked") == [(bo.pk, 9), (ann.pk, 21)]
    assert ann.deal.race.room.code not in json.dumps(report)

    solution = client.get(f"/api/v1/deals/{ann.deal_id}/solution")
    assert read_record(solution.content).replay().cleared
    assert solution.json()["fingerprint"] == report["fingerprint"]


def test_a_daily_lists_its_top_the_viewer_and_the_replay_asked_for(client, clock, monkeypatch):
    monkeypatch.setattr(postmortem, "MAX_OF_A_DAILY", 2)
    stock_pool()
    runs = [start_daily(create_guest(name), BOX_KITE) for name in "ABCDEFG"]
    for run, banked in zip(runs, [40, 30, 30, 25, 20, 15, 12], strict=True):
        play(run, banked)
        resign(run)
    Attempt.objects.filter(pk=runs[0].pk).update(unranked=Unranked.PACE)
    rebuild_players([runs[0].player_id])
    clock.skip(2 * 86400)

    client.force_login(runs[6].player)
    report = client.get(f"/api/v1/deals/{runs[0].deal_id}?replay={runs[4].pk}").json()
    assert rows(report["runs"], "name", "place") == [("B", 1), ("C", 1), ("E", 4), ("G", 6)]
    assert (report["mode"], report["run_count"]) == ("daily", 6)

    report = client.get(f"/api/v1/deals/{runs[0].deal_id}?replay={runs[0].pk}").json()
    assert rows(report["runs"], "name", "place") == [("B", 1), ("C", 1), ("G", 6), ("A", None)]
    monkeypatch.setattr(postmortem, "MAX_OF_A_DAILY", 7)
    report = client.get(f"/api/v1/deals/{runs[0].deal_id}").json()
    assert ("".join(run["name"] for run in report["runs"]), report["run_count"]) == ("BCDEFGA", 7)


def test_a_replay_of_another_deal_is_not_listed(client):
    stock_pool()
    ann = create_guest("Ann")
    resign(closed := start_solo(ann, BOX_KITE, seed="picnic"))
    resign(secret := start_daily(ann, BOX_KITE))
    report = client.get(f"/api/v1/deals/{closed.deal_id}?replay={secret.pk}").json()
    assert rows(report["runs"] + report["latecomers"], "attempt") == [(closed.pk,)]


def test_the_winning_line_is_played_on_from_any_move_but_its_last(client):
    stock_pool()
    resign(run := start_solo(create_guest("Ann"), BOX_KITE))
    client.force_login(run.player)
    path = f"/api/v1/deals/{run.deal_id}/solution"
    line = client.get(path).json()["moves"]
    some, whole = (
        client.post(f"{path}/play-on", {"n": n}, "application/json") for n in (40, len(line))
    )
    record = client.get(f"/api/v1/attempts/{some.json()['attempt']}/record").json()
    assert (record["moves"], whole.status_code) == (line[:40], 400)


def test_a_chosen_seed_has_no_winning_line(client):
    attempt = start_solo(create_guest("Ann"), BOX_KITE, seed="picnic")
    resign(attempt)
    assert client.get(f"/api/v1/deals/{attempt.deal_id}").json()["proven"] is False
    assert client.get(f"/api/v1/deals/{attempt.deal_id}/solution").status_code == 404
