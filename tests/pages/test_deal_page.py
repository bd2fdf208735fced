import html
import re
import shlex

import pytest

from games.accounts.merging import merge_guest
from games.attempts.assists import hint
from games.attempts.ghosts import ghosts_for
from games.attempts.practice import play_on
from games.attempts.starting import race_ghosts, start_solo
from games.engine.variants import VARIANTS
from games.players.operations import create_guest
from tests.accounts.helpers import device_of
from tests.support.games import begin_race, open_room, play, resign, stock_pool
from tests.support.results import daily, finish, guests, race, solo

pytestmark = pytest.mark.django_db
BOX_KITE = VARIANTS["box-kite"]


def headline(response):
    [markup] = re.findall(r"<h1>(.*?)</h1>", response.text, re.DOTALL)
    return " ".join(re.sub("<.*?>", "", markup).split())


def own_result(player, attempt, query=""):
    """The sentences under the headline, the game that is reviewed, and the one that is shared."""
    page = device_of(player).get(f"/deals/{attempt.deal_id}{query}").text
    [said] = re.findall(r'</h1>\s*<p class="muted">(.*?)</p>', page, re.DOTALL)
    reviewed, shared = (re.search(rf"{mark}(\d+)", page) for mark in ('data-attempt="', "against="))
    return " ".join(said.split()), reviewed and int(reviewed[1]), shared and int(shared[1])


def try_again(player, attempt):
    attempt.deal.refresh_from_db()
    return race_ghosts(player, attempt.deal)


def test_a_secret_deal_says_not_yet_and_nothing_else(client):
    stock_pool()
    attempt = start_solo(create_guest("Annabel"), BOX_KITE)
    page = client.get(f"/deals/{attempt.deal_id}")
    assert (page.status_code, headline(page)) == (403, "Not yet")
    assert attempt.deal.seed not in page.text
    assert "Annabel" not in page.text


@pytest.mark.parametrize(
    ("banked", "expected"),
    [
        ((104, 20), "Ann won in 5:00"),
        ((12, 20), "Bo won with 20 cards home"),
        ((20, 20), "2 players share first place"),
        ((8, 8), "Nobody took a place"),
    ],
)
def test_the_headline_tells_how_a_race_ended_but_not_where(client, clock, banked, expected):
    room = open_room(create_guest("Ann"), create_guest("Bo"))
    for attempt, cards in zip(begin_race(room, clock), banked, strict=True):
        if cards > 8:
            play(attempt, cards)
        resign(attempt)
    page = client.get(f"/deals/{attempt.deal_id}?replay=²")
    assert headline(page) == expected
    assert room.code not in page.text


def test_a_typed_seed_stays_text_in_the_page_and_in_its_command(client):
    seed = "-x'; <i>$(echo)"
    attempt = start_solo(create_guest("Ann"), BOX_KITE, seed=seed)
    resign(attempt)
    page = client.get(f"/deals/{attempt.deal_id}")
    command, _ = re.findall("<pre.*?>(.*?)</pre>", page.text)
    assert shlex.split(html.unescape(command))[1:] == ["deal", "box-kite", f"--seed={seed}"]
    assert "<i>" not in page.text


def test_a_players_own_result_is_told_once(clock):
    [ann] = guests("Ann")
    page = device_of(ann).get(f"/deals/{solo(ann, 300).deal_id}").text
    assert page.count("solved it in 5:00") == 1
    assert "You solved it in 5:00" in page


@pytest.mark.parametrize("retry", [(50, 20), (50, None)])
def test_trying_again_does_not_replace_a_racers_result(clock, retry):
    ann, bo = guests("Ann", "Bo")
    _, second = race(clock, {ann: 100, bo: 120})
    later = finish(try_again(bo, second), *retry)
    for query in ("", f"?replay={later.pk}"):
        said = "You solved it in 2:00 · 2nd place"
        assert own_result(bo, second, query) == (said, None, second.pk)


def test_a_latecomers_result_is_their_best_game_and_never_a_practice(clock):
    ann, bo = guests("Ann", "Bo")
    first = solo(ann, 100)
    best = finish(try_again(bo, first), 50, 30)
    finish(try_again(bo, first), 50, 20)
    practice = finish(play_on(bo, best, 3), 60)
    said = "You got 30 cards home · That would be 2nd of 2"
    assert own_result(bo, first, f"?replay={practice.pk}") == (said, best.pk, best.pk)


@pytest.mark.parametrize("kind", ["a solved practice", "no move", "a worse game", "too fast"])
def test_the_game_that_you_have_just_finished_is_on_its_results_page(clock, monkeypatch, kind):
    monkeypatch.setattr("games.reports.postmortem.MAX_LATECOMERS", 1)
    ann, bo = guests("Ann", "Bo")
    first = solo(ann, 100)
    best = finish(try_again(bo, first), 50, 30)
    clock.skip(60)
    latest = {
        "a solved practice": lambda: finish(play_on(bo, first, 3), 60),
        "no move": lambda: finish(try_again(bo, first), None),
        "a worse game": lambda: finish(try_again(bo, first), 50, 20),
        "too fast": lambda: finish(try_again(bo, first), 0.5),
    }[kind]()
    path, row = f"/deals/{first.deal_id}", f'data-run="{latest.pk}"'
    assert (row in device_of(bo).get(path).text, row in device_of(ann).get(path).text) == (
        True,
        False,
    )
    assert own_result(bo, first)[2] == best.pk


def test_after_a_merge_a_players_result_is_the_game_that_stands(clock):
    ann, guest = guests("Ann", "Guest")
    stands = daily(ann, 0.5, banked=60)  # Too fast, so neither game has a place to be known by.
    clock.skip(60)
    daily(guest, 100)
    merge_guest(guest, ann)
    clock.skip(2 * 86400)
    assert own_result(ann, stands) == ("Your game was too fast to count", stands.pk, stands.pk)


def test_a_game_that_was_too_fast_is_never_called_solved(client, clock):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    path = f"/deals/{solo(ann, 0.5).deal_id}"
    assert headline(client.get(path)) == "This game was too fast to count"
    assert headline(device_of(ann).get(path)) == "Your game was too fast to count"
    assert ">solved<" not in client.get(path).text
    raced, _ = race(clock, {bo: 0.5, cy: 100})
    assert own_result(bo, raced)[0] == "Your game was too fast to count"
    daily(ann, 0.5)
    assert "Your game was too fast to count" in device_of(ann).get("/daily?variant=box-kite").text


def test_a_solo_game_with_help_says_so_in_its_headline(client, clock):
    stock_pool()
    hint(attempt := start_solo(create_guest("Ann"), BOX_KITE))
    page = client.get(f"/deals/{finish(attempt, 100).deal_id}")
    assert headline(page) == "Ann solved it in 1:40, with help"


def test_a_later_game_with_help_says_so_in_the_list_and_beside_the_table(client, clock):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    first = solo(ann, 100)
    hint(later := try_again(bo, first))
    finish(later, 50)
    assert client.get(f"/deals/{first.deal_id}").text.count(">With help<") == 1
    assert own_result(bo, first)[0].startswith("You solved it in 0:50, with help")
    assert [ghost["helped"] for ghost in ghosts_for(try_again(cy, first))] == [False, True]
