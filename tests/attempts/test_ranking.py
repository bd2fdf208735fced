import pytest

from games.attempts import assists
from games.attempts.access import check_readable, record_of
from games.attempts.ghosts import ghosts_for
from games.attempts.practice import play_on
from games.attempts.starting import race_ghosts, start_clock, start_solo, unfinished_solo
from games.engine.variants import VARIANTS
from games.errors import Forbidden, Refusal
from games.players.operations import create_guest
from games.realtime.deadlines import fire_deadlines
from games.realtime.held_attempt import HeldAttempt
from tests.support.games import begin_race, open_room, play, resign, stock_pool
from tests.support.refusals import raises_saying

BOX_KITE = VARIANTS["box-kite"]


@pytest.fixture
def ann(db, clock):
    stock_pool(count=2)
    return create_guest("Ann")


def test_a_solo_game_on_a_picked_deal_is_ranked_and_secret_until_it_ends(ann):
    attempt = start_solo(ann, BOX_KITE)
    with raises_saying(Forbidden, "secret"):
        check_readable(attempt, ann)
    play(attempt, ms=300_000)
    check_readable(attempt, None)
    assert (attempt.state, attempt.ranked, attempt.best_ms) == ("cleared", True, 300_000)


def test_a_chosen_seed_is_unranked_and_private_while_in_play(ann):
    attempt = start_solo(ann, BOX_KITE, seed="  Kite  Day ")
    assert (attempt.unranked, attempt.deal.seed, attempt.deal.proven) == ("seed", "Kite Day", False)
    assert unfinished_solo(ann, BOX_KITE, "kite day") == attempt
    assert unfinished_solo(ann, BOX_KITE, "other") is None
    check_readable(attempt, ann)
    with pytest.raises(Forbidden):
        check_readable(attempt, None)


def test_resuming_by_seed_does_not_confirm_a_guess_at_a_secret_one(ann):
    attempt = start_solo(ann, BOX_KITE)
    assert unfinished_solo(ann, BOX_KITE, attempt.deal.seed) is None


def test_a_new_solo_game_resigns_the_last_of_that_variant_only(ann):
    other = start_solo(ann, VARIANTS["klondike"], seed="a")
    first, second = start_solo(ann, BOX_KITE), start_solo(ann, BOX_KITE)
    for attempt in (other, first, second):
        attempt.refresh_from_db()
    assert [each.state for each in (other, first, second)] == ["playing", "resigned", "playing"]
    assert first.ranked
    assert first.deal != second.deal


def test_an_abandoned_solo_game_ends_after_a_week(ann, clock):
    attempt = start_solo(ann, BOX_KITE)
    clock.skip(7 * 86400 + 3)
    fire_deadlines()
    attempt.refresh_from_db()
    assert (attempt.state, attempt.scored_at) == ("timed_out", attempt.deadline)


@pytest.mark.parametrize(("seed", "lost_ms"), [(None, 100_000), ("unranked", 0)])
def test_a_pause_hides_the_cards_and_costs_a_ranked_game_its_time(ann, clock, seed, lost_ms):
    start_clock(attempt := start_solo(ann, BOX_KITE, seed=seed))
    clock.skip(5)
    assists.pause(attempt.pk)
    clock.skip(100)
    paused = HeldAttempt.load(attempt.pk).describe_board(0)
    assert (paused["state"], paused["elapsed_ms"], paused["ranked"]) == (
        "paused",
        5000 + lost_ms,
        not seed,
    )
    assert {card for pile in paused["piles"].values() for card in pile} == {"?"}
    assists.resume(attempt.pk)
    clock.skip(1)
    assert HeldAttempt.load(attempt.pk).describe_board(0)["elapsed_ms"] == 6000 + lost_ms


def test_a_race_has_no_pause_and_no_hint(ann, clock):
    attempt, _ = begin_race(open_room(ann, create_guest("Bob")), clock)
    with raises_saying(Forbidden, "no hint, rescue or pause"):
        assists.pause(attempt.pk)
    with raises_saying(Forbidden, "no hint, rescue or pause"):
        assists.hint(attempt)


def test_a_clear_faster_than_a_person_is_kept_as_a_loss(ann):
    attempt = start_solo(ann, BOX_KITE)
    play(attempt, ms=2000)
    assert (attempt.state, attempt.best) == ("cleared", 104)
    assert "a loss. It was faster than a person" in attempt.unranked_because


def test_ghosts_are_raced_unranked_and_only_on_a_closed_deal(ann):
    run, bob = start_solo(ann, BOX_KITE), create_guest("Bob")
    play(run, 20, ms=9000)
    with pytest.raises(Forbidden):
        race_ghosts(bob, run.deal)
    resign(run)
    latecomer = race_ghosts(bob, run.deal)
    [ghost] = ghosts_for(latecomer)
    assert not latecomer.ranked
    assert (ghost["name"], ghost["timeline"][-1]) == ("Ann", (9000, 20))


def test_playing_on_starts_from_the_runs_position(ann):
    run = start_solo(ann, BOX_KITE)
    with pytest.raises(Forbidden):
        play_on(ann, run, 0)
    play(run)
    practice = play_on(create_guest("Bob"), run, 50)
    assert record_of(practice)["moves"] == record_of(run)["moves"][:50]
    assert not practice.ranked
    for bad in (-1, run.move_count, run.move_count + 1):
        with pytest.raises(Refusal):
            play_on(ann, run, bad)
