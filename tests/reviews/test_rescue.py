import pytest

from games.attempts.ending import end_attempt
from games.attempts.models import State
from games.attempts.practice import play_on
from games.attempts.starting import start_solo
from games.engine.moves import UNDO
from games.engine.variants import VARIANTS
from games.players.operations import create_guest
from games.reviews import rescue
from tests.reviews.test_reviews import SLUG, reviewed, store
from tests.support.deals import spend_the_last_card
from tests.support.games import begin_race, open_room, play, stock_pool

pytestmark = pytest.mark.django_db


def post(client, attempt, action):
    client.force_login(attempt.player)
    return client.post(f"/api/v1/attempts/{attempt.pk}/{action}")


@pytest.fixture
def lost():
    """A game whose last kept move lost it."""
    seed, moves = spend_the_last_card(VARIANTS[SLUG])
    attempt = start_solo(create_guest("Ann"), VARIANTS[SLUG], seed=seed)
    store(attempt, [moves[0], UNDO, *moves])
    attempt.refresh_from_db()
    return attempt


def test_a_rescue_goes_back_to_the_last_winnable_position(client, lost):
    assert post(client, lost, "rescue").json() == {"undo": 1, "then": "lost", "n": lost.move_count}


def test_only_a_practice_is_judged(client):
    stock_pool(SLUG)
    play(attempt := start_solo(create_guest("Ann"), VARIANTS[SLUG]), banked=12)
    assert post(client, attempt, "winnable").status_code == 403


@pytest.mark.parametrize("action", ["rescue", "winnable"])
def test_a_racer_gets_neither(client, clock, action):
    ann, _ = begin_race(open_room(create_guest("Ann"), create_guest("Bo"), slug=SLUG), clock)
    assert post(client, ann, action).status_code == 403


def test_a_practice_is_told_what_the_review_found_without_searching_for_it_again(
    client, lost, monkeypatch
):
    end_attempt(lost.pk, State.RESIGNED)
    lost.refresh_from_db()
    number = reviewed(client, lost)["move_number"]
    monkeypatch.setattr(rescue, "VERDICT_WORK", 0)
    before, after = (play_on(lost.player, lost, n) for n in (number - 1, number))
    assert post(client, before, "winnable").json()["verdict"] == "winnable"
    assert post(client, after, "winnable").json()["verdict"] == "unwinnable"
    assert post(client, lost, "winnable").status_code == 409


def test_a_rescue_goes_back_past_the_start_of_a_practice_that_began_lost(client, lost):
    end_attempt(lost.pk, State.RESIGNED)
    lost.refresh_from_db()
    practice = play_on(lost.player, lost, reviewed(client, lost)["move_number"])
    assert post(client, practice, "rescue").json()["undo"] == 1
