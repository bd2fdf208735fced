import json
import re

import pytest

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned, void_result
from games.attempts import ghosts
from games.attempts.models import Attempt, State
from games.challenges.models import Challenge
from games.challenges.operations import close_challenge
from games.deals.models import Deal
from games.players.models import Player
from solitaire_site.cleanup import clean_up
from tests.accounts.helpers import PASSWORD, board, device_of
from tests.support.games import play, stock_pool
from tests.support.results import finish, guests, listed

pytestmark = pytest.mark.usefixtures("db", "clock")

HOUR = 3600


def post(player, path, **body):
    return device_of(player).post(f"/api/v1{path}", body, "application/json")


def make(maker, hours=24):
    stock_pool()
    code = post(maker, "/challenges", variant="box-kite", hours=hours).json()["code"]
    return f"/challenges/{code}"


def begin(player, link):
    return Attempt.objects.get(pk=post(player, f"{link}/attempt").json()["attempt"])


def report(link, viewer=None):
    return device_of(viewer).get(f"/api/v1{link}").json()


def places(link):
    return [(row["rank"], row["name"]) for row in report(link)["rows"]]


@pytest.mark.parametrize(("hours", "status"), [(0, 400), (1, 200), (168, 200), (169, 400)])
def test_a_challenge_lasts_from_an_hour_to_seven_days(hours, status):
    stock_pool()
    assert (
        post(*guests("Ann"), "/challenges", variant="box-kite", hours=hours).status_code == status
    )


def test_each_has_one_try_at_one_deal_and_its_time_stays_in_the_standings(clock):
    ann, bo = guests("Ann", "Bo")
    link = make(ann)
    first = finish(begin(ann, link), 200)
    clock.skip(HOUR)
    second = finish(begin(bo, link), 100)
    sloppy = link[:12] + link[12:].upper() + ".%20"
    assert (begin(ann, sloppy), second.deal) == (first, first.deal)
    assert places(link) == [(1, "Bo"), (2, "Ann")]
    assert listed("wins", "best_ms", by="wins") == [(1, "Ann", 1, None), (1, "Bo", 1, None)]


def test_it_is_secret_until_its_end_and_then_leads_to_the_results(clock):
    ann, bo = guests("Ann", "Bo")
    link = make(ann, hours=2)
    attempt, device = finish(begin(ann, link), 200), device_of(ann)
    secrets = [
        f"/deals/{attempt.deal_id}",
        f"/api/v1/deals/{attempt.deal_id}/solution",
        f"/api/v1/attempts/{attempt.pk}/record",
    ]
    clock.skip(2 * HOUR - 1)
    assert {device.get(path).status_code for path in secrets} == {403}
    for path in (link, f"/api/v1{link}", "/", "/account/data.json"):
        assert attempt.deal.seed not in device.get(path).getvalue().decode()
    assert post(bo, f"/attempts/{begin(bo, link).pk}/hint").status_code == 403
    clock.skip(1)
    assert {device.get(path).status_code for path in secrets} == {200}
    assert device.get(link).url == f"/deals/{attempt.deal_id}"
    assert post(*guests("Late"), f"{link}/attempt").status_code == 410


def test_only_its_maker_ends_it_early_and_games_in_play_keep_their_scores():
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    link = make(ann)
    play(attempt := begin(bo, link), 30)
    assert post(bo, f"{link}/close").status_code == 403
    assert report(link)["playing"] == 1
    assert [post(ann, f"{link}/close").status_code for _ in range(2)] == [200, 200]
    attempt.refresh_from_db()
    assert (attempt.state, attempt.best, attempt.deal.secret) == (State.TIMED_OUT, 30, False)
    assert places(link) == [(1, "Bo")]
    assert post(cy, f"{link}/attempt").status_code == 410


def test_ending_it_early_counts_against_nobody_but_the_maker_who_did():
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    link = make(ann)
    own, friends, given_up = (begin(player, link) for player in (ann, bo, cy))
    play(own, 20), play(friends, 103), finish(given_up, 100, banked=30)
    post(ann, f"{link}/close")
    assert board("played") == {"Ann": 1, "Cy": 1}
    friends.refresh_from_db()
    assert friends.unranked_because == "This is not a loss. The challenge was ended early."


def test_ending_it_once_its_time_is_up_spares_nobody(clock):
    ann, bo = guests("Ann", "Bo")
    link = make(ann, hours=1)
    play(begin(bo, link), 20)
    clock.skip(HOUR + 1)
    post(ann, f"{link}/close")
    assert board("played") == {"Bo": 1}


def test_an_ending_by_the_operator_does_not_count_against_the_maker_either():
    [ann] = guests("Ann")
    play(begin(ann, make(ann)), 20)
    close_challenge(Challenge.objects.get())
    assert (Attempt.objects.get().state, board("played")) == (State.TIMED_OUT, {})


def test_those_who_went_before_run_beside_you_and_the_maker_is_never_left_out(monkeypatch):
    monkeypatch.setattr(ghosts, "MAX_GHOSTS", 1)
    ann, bo, cy, di, eve = guests("Ann", "Bo", "Cy", "Di", "Eve")
    link = make(ann)
    finish(begin(ann, link), 300), finish(begin(bo, link), 200), play(begin(cy, link), 50)
    mine = begin(di, link)
    assert [ghost["name"] for ghost in ghosts.ghosts_for(mine)] == ["Bo", "Ann"]
    finish(begin(eve, link), 100)
    assert [ghost["name"] for ghost in ghosts.ghosts_for(mine)] == ["Eve", "Ann"]
    finish(mine, 250)
    assert device_of(di).get(f"/api/v1/attempts/{mine.pk}/place").json() == {"place": 3, "of": 4}


def test_home_lists_your_challenges_once_each_until_a_week_after_their_end(clock):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    link = make(ann, hours=1)

    def listings():
        return [device_of(each).get("/").text.count('waiting-row"') for each in (ann, bo, cy)]

    attempt = begin(bo, link)
    assert listings() == [1, 1, 0]
    finish(attempt, 100), finish(begin(ann, link), 200)
    assert listings() == [1, 1, 0]
    clock.skip(HOUR)
    assert listings() == [1, 1, 0]
    clock.skip(7 * 24 * HOUR)
    assert listings() == [0, 0, 0]


def test_a_maker_who_never_played_finds_the_results_below_open_challenges(clock):
    ann, bo = guests("Ann", "Bo")
    first, second, later, sooner = (make(ann, hours=hours) for hours in (1, 2, 9, 8))
    finish(begin(bo, first), 100)
    clock.skip(3 * HOUR)
    home = device_of(ann).get("/").text
    assert re.findall('waiting-row" href="(.*?)"', home) == [sooner, later, second, first]
    assert home.count("The results are ready.") == 2
    assert "Bo</bdi> won" in device_of(ann).get(first, follow=True).text
    assert "Nobody took a place" in device_of(ann).get(second, follow=True).text


def test_a_maker_who_plays_first_sends_the_link_with_the_result():
    ann, bo = guests("Ann", "Bo")
    link = make(ann)
    for player in (ann, bo):
        finish(begin(player, link), 100)
    makers, friends = (device_of(player).get(link).text for player in (ann, bo))
    assert re.search(r"Can you beat me[^>]*Solved in 1:40[^>]*>.*?Send the link", makers)
    assert "Share your result" not in makers
    assert ("Share your result" in friends, "Send the link" in friends) == (True, False)


def test_a_merge_hands_over_the_challenge_and_keeps_the_earlier_try(clock):
    guest, ann = guests("Phone", "Ann")
    link = make(guest)
    finish(begin(guest, link), 100, banked=20)
    clock.skip(60)
    finish(begin(ann, link), 100)
    merge_guest(guest, ann)
    assert [(row["name"], row["best"]) for row in report(link)["rows"]] == [("Ann", 20)]
    exported = json.loads(device_of(ann).get("/account/data.json").getvalue())
    assert [each["code"] for each in exported["challenges"]] == [report(link)["code"]]
    assert post(ann, f"{link}/close").status_code == 200


@pytest.mark.parametrize("remove", [delete_player, lambda player: set_banned(player, True)])
def test_it_goes_on_without_a_maker_who_is_removed(remove):
    maker, bo, cy = guests("Pest", "Bo", "Cy")
    link = make(maker)
    finish(begin(maker, link), 100), finish(begin(bo, link), 200)
    remove(maker)
    voided = finish(begin(cy, link), 150)
    kept = [] if maker.banned else ["Deleted player"]
    assert places(link) == list(enumerate([*kept, "Cy", "Bo"], start=1))
    void_result(voided.pk)
    assert (places(link), report(link)["maker"]) == (list(enumerate([*kept, "Bo"], start=1)), None)
    assert "Pest" not in device_of(bo).get(link).text + device_of(bo).get("/").text


def test_an_operator_finds_and_ends_one():
    link = make(*guests("Ann"))
    operator = device_of(Player.objects.create_superuser("op", PASSWORD))
    page, challenge = "/admin/challenges/challenge/", Challenge.objects.get()
    for path in (f"{page}?q=ann", f"{page}{challenge.pk}/change/"):
        shown = operator.get(path).text
        assert (challenge.code in shown, challenge.deal.seed in shown) == (True, False)
    ending = {"action": "close", "_selected_action": challenge.pk}
    assert "End these challenges?" in operator.post(page, ending).text
    assert report(link)["open"]
    operator.post(page, ending | {"confirmed": "yes"})
    assert report(link)["deal"] == challenge.pk


def test_clean_up_deletes_only_those_that_nobody_played(clock):
    [ann] = guests("Ann")
    played, _ = make(ann), make(ann)
    finish(begin(ann, played), 100)
    clock.skip(32 * 24 * HOUR)
    fresh = make(ann)
    clean_up()
    assert {each.get_absolute_url() for each in Challenge.objects.all()} == {played, fresh}
    assert Deal.objects.count() == 2
