import time

from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.attempts import assists, ghosts
from games.attempts.starting import race_ghosts
from tests.accounts.helpers import device_of
from tests.support.results import daily, finish, guests, solo


def test_a_full_field_is_sorted_once_but_loses_a_voided_run_at_once(
    db, clock, monkeypatch, django_assert_num_queries
):
    monkeypatch.setattr(ghosts, "MAX_GHOSTS", 2)
    *players, di, eve, fay = guests("Ann", "Bo", "Cy", "Di", "Eve", "Fay")
    runs = [daily(player, 100 + n) for n, player in enumerate(players)]
    clock.skip(2 * 86400)
    finish(race_ghosts(di, runs[0].deal), 90)
    latecomer = race_ghosts(eve, runs[0].deal)

    def names():
        return [ghost["name"] for ghost in ghosts.ghosts_for(latecomer)]

    assert names() == ["Ann", "Bo"]
    with django_assert_num_queries(1):
        assert names() == ["Ann", "Bo"]
    void_result(runs[0].pk)
    assert names() == ["Bo", "Cy"]
    void_result(runs[1].pk)
    assert names() == ["Cy", "Di"]
    finish(race_ghosts(fay, runs[0].deal), 80)
    assert names() == ["Cy", "Fay"]


def test_a_run_that_comes_back_joins_a_full_field_within_a_minute(db, clock, monkeypatch):
    monkeypatch.setattr(ghosts, "MAX_GHOSTS", 1)
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    deal = daily(ann, 100).deal
    daily(bo, 101)
    clock.skip(2 * 86400)
    latecomer = race_ghosts(cy, deal)
    set_banned(ann, True)
    assert ghosts.ghosts_for(latecomer)[0]["name"] == "Bo"
    set_banned(ann, False)
    later = time.time() + 61
    monkeypatch.setattr(time, "time", lambda: later)  # The cache keeps real time.
    assert ghosts.ghosts_for(latecomer)[0]["name"] == "Ann"


def test_the_sender_runs_beside_you_and_your_place_is_in_the_whole_field(db, clock):
    *players, late = guests(*"ABCDEFGHIJK", "Late")
    runs = [daily(player, 100 + n) for n, player in enumerate(players)]
    clock.skip(2 * 86400)
    device, deal = device_of(late), runs[0].deal_id
    assert f"?against={runs[-1].pk}" in device_of(players[-1]).get(f"/deals/{deal}").text
    device.post(f"/api/v1/deals/{deal}/ghost-race?against={runs[-1].pk}")
    mine = late.attempts.get()
    assert "".join(ghost["name"] for ghost in ghosts.ghosts_for(mine)) == "ABCDEFGHK"
    assists.pause(mine.pk)
    clock.skip(5)
    assists.resume(mine.pk)
    finish(mine, 108.5)
    assert device.get(f"/api/v1/attempts/{mine.pk}/place").json() == {"place": 10, "of": 12}
    page = device.get(f"/deals/{deal}").text
    assert page.index("10th") < page.index('id="standings-heading"')
    assert ">With a pause<" in page
    device = device_of(players[0])
    device.post(f"/api/v1/deals/{deal}/ghost-race?against={mine.pk}")
    beside = ghosts.ghosts_for(players[0].attempts.latest("pk"))
    assert [ghost["id"] for ghost in beside if ghost["paused"]] == [mine.pk]


def test_a_run_on_another_deal_cannot_be_asked_for(db, clock):
    ann, bo = guests("Ann", "Bo")
    closed, secret = solo(ann, 100), daily(bo, 100)
    assert [each["id"] for each in ghosts.ghosts_for(race_ghosts(bo, closed.deal, secret.pk))] == [
        closed.pk
    ]


def place_of(attempt):
    return device_of(attempt.player).get(f"/api/v1/attempts/{attempt.pk}/place").json()


def ids_beside(attempt):
    return [ghost["id"] for ghost in ghosts.ghosts_for(attempt)]


def test_starting_over_makes_nobody_a_second_player(db, clock):
    [ann] = guests("Ann")
    first = solo(ann, 100, banked=30)
    second = finish(race_ghosts(ann, first.deal), 100, banked=20)
    assert place_of(second) == {"place": 1, "of": 1}
    assert ids_beside(race_ghosts(ann, first.deal)) == [first.pk]


def test_a_rival_stands_once_by_their_first_game_or_else_their_best_later_one(db, clock):
    ann, bo, cy, di = guests("Ann", "Bo", "Cy", "Di")
    anns = solo(ann, 100, banked=20)
    retry = finish(race_ghosts(ann, anns.deal), 100)
    bos = [
        finish(race_ghosts(bo, anns.deal), seconds, banked)
        for seconds, banked in [(50, 30), (100, 40), (90, 40), (90, 40)]
    ]
    cys = finish(race_ghosts(cy, anns.deal), 100, banked=25)
    assert ids_beside(cys) == [anns.pk, bos[2].pk]
    assert place_of(cys) == {"place": 2, "of": 3}
    assert ids_beside(race_ghosts(di, anns.deal, retry.pk)) == [bos[2].pk, cys.pk, retry.pk]


def test_a_merged_player_stands_once_by_the_game_that_counts(db, clock):
    ann, guest, bo = guests("Ann", "Guest", "Bo")
    stands = daily(ann, 200)
    clock.skip(60)
    daily(guest, 100)
    merge_guest(guest, ann)
    clock.skip(2 * 86400)
    late = finish(race_ghosts(bo, stands.deal), 150)
    assert (ids_beside(late), place_of(late)) == ([stands.pk], {"place": 1, "of": 2})
