import json
from datetime import timedelta

import pytest

from games.api import reviews as endpoints
from games.attempts.ending import end_attempt
from games.attempts.log import pack_entry
from games.attempts.models import State
from games.attempts.practice import play_on
from games.attempts.starting import start_solo
from games.attempts.storage import Append, store_appends
from games.engine.moves import UNDO
from games.engine.records import read_record
from games.engine.variants import VARIANTS
from games.players.operations import create_guest
from games.reviews import access, queue
from games.reviews.models import Review
from games.solver.judge import Judge
from games.solver.review import SOLVER_VERSION
from games.throttles import Throttle
from tests.accounts.helpers import device_of
from tests.support.deals import spend_the_last_card
from tests.support.games import begin_race, open_room, play, resign, stock_pool

pytestmark = pytest.mark.django_db
SLUG = "box-kite-sprint"


def work():
    written = 0
    while queue.write_next_review(lambda: None):
        written += 1
    return written


def ask(client, attempt):
    return client.get(f"/api/v1/attempts/{attempt.pk}/review")


def reviewed(client, attempt):
    ask(client, attempt)
    work()
    return ask(client, attempt).json()


def store(attempt, moves):
    log = b"".join(pack_entry(move, 1000 * number) for number, move in enumerate(moves, start=1))
    append = Append(attempt.pk, attempt.move_count, log, attempt.banked, attempt.best, 0)
    assert store_appends([append]) == [True]
    attempt.refresh_from_db()


def given_up(player=None):
    stock_pool(SLUG)
    attempt = start_solo(player or create_guest("Ann"), VARIANTS[SLUG])
    play(attempt, banked=12)
    resign(attempt)
    return attempt


@pytest.fixture
def racers(clock):
    return begin_race(open_room(*map(create_guest, ["Ann", "Bo", "Cy"]), slug=SLUG), clock)


def test_a_review_is_worked_out_once_and_its_line_clears_the_deal(client):
    attempt = given_up()
    assert [ask(client, attempt).status_code for _ in range(2)] == [202, 202]
    assert work() == 1
    review = ask(client, attempt).json()
    assert (review["winnable_until"], review["then"]) == (attempt.move_count, None)
    record = client.get(f"/api/v1/attempts/{attempt.pk}/record").json()
    record["moves"] += review["line"]
    assert read_record(json.dumps(record).encode()).replay().cleared
    assert work() == 0


def test_plans_are_worked_out_when_read_so_that_a_review_stored_without_them_has_them(client):
    review = reviewed(client, given_up())
    assert "plans" not in Review.objects.get().summary
    assert [move for plan in review["plans"] for move in plan["moves"]] == review["line"]
    assert all(len(plan["steps"]) == len(plan["moves"]) for plan in review["plans"])


def test_the_losing_move_is_numbered_both_with_undos_and_without(client):
    opening_seed, moves = spend_the_last_card(VARIANTS[SLUG])
    attempt = start_solo(create_guest("Ann"), VARIANTS[SLUG], seed=opening_seed)
    store(attempt, [moves[0], UNDO, *moves])
    end_attempt(attempt.pk, State.RESIGNED)
    review = reviewed(client, attempt)
    assert (review["winnable_until"], review["then"]) == (len(moves) - 1, "lost")
    assert review["move_number"] == len(moves) + 2
    assert review["own_move_number"] == len(moves)
    assert "an Ace or a King" in review["reason"]
    assert review["technique"]["url"] == "/rules/box-kite#last-card"
    assert Review.objects.get().summary["reason"] == {"code": "no_ace_or_king_to_end", "values": {}}


@pytest.mark.parametrize(("rescued", "number"), [(0, 0), (1, 1), (3, 3)])
def test_a_practice_counts_only_its_players_own_moves(client, rescued, number):
    seed, moves = spend_the_last_card(VARIANTS[SLUG])
    source = start_solo(create_guest("Ann"), VARIANTS[SLUG], seed=seed)
    store(source, moves)
    practice = play_on(source.player, source, len(moves))
    if rescued:
        store(practice, [UNDO] * rescued + moves[-rescued:])
    end_attempt(practice.pk, State.RESIGNED)
    assert reviewed(client, practice)["own_move_number"] == number


def test_playing_on_from_a_reviews_line_begins_at_that_position(client):
    attempt = given_up()
    client.force_login(attempt.player)
    line = reviewed(client, attempt)["line"]

    def post(onward):
        body = {"n": attempt.move_count, "onward": onward}
        return client.post(f"/api/v1/attempts/{attempt.pk}/play-on", body, "application/json")

    record = client.get(f"/api/v1/attempts/{post(line[:9]).json()['attempt']}/record").json()
    record["moves"] += line[9:]
    assert read_record(json.dumps(record).encode()).replay().cleared
    for onward in (line, ["t1>t1"], ["nonsense"], ["undo"] * 999, ["restart"] * 1001):
        assert post(onward).status_code == 400


def test_while_the_deal_is_secret_only_its_finished_player_is_told_and_gets_no_line(client, racers):
    ann, bo, _ = racers
    play(ann, banked=12)
    client.force_login(ann.player)
    assert ask(client, ann).status_code == 409
    resign(ann)
    assert not {"line", "plans", "clash", "technique"} & set(reviewed(client, ann))
    reason = {"code": "no_ace_or_king_to_end", "values": {}}
    Review.objects.update(summary=ann.review.summary | {"reason": reason, "hidden": True})
    assert ask(client, ann).json()["reason"] is None
    assert client.get(f"/api/v1/deals/{ann.deal_id}/turning-points").status_code == 403
    client.force_login(bo.player)
    assert ask(client, ann).status_code == 403


def test_a_race_lists_the_turning_points_of_those_who_moved_and_did_not_clear(client, racers):
    ann, bo, cy = racers
    play(ann, banked=12)
    play(bo)
    resign(ann)
    resign(cy)
    path = f"/api/v1/deals/{ann.deal_id}/turning-points"
    assert client.get(path).json() == {"turning_points": [], "waiting": 1}
    work()
    answer = client.get(path).json()
    [point] = answer["turning_points"]
    assert (point["attempt"], point["banked"], answer["waiting"]) == (ann.pk, 12, 0)
    assert not {"line", "plans", "clash"} & set(point)


def order_of_writing(clock, meanwhile=lambda: None):
    """By the name of each game's player. `meanwhile` happens during the first search."""
    order, events = [], [meanwhile]

    def give_way():
        clock.skip(1)
        if events and Review.objects.exclude(claimed_at=None).exists():
            events.pop()()
            clock.skip(1)

    while queue.write_next_review(give_way):
        order.append(Review.objects.exclude(claimed_at=None).latest("claimed_at"))
    return "".join(review.attempt.player.name for review in order)


def ask_as(reader, attempts, clock):
    for attempt in attempts:
        clock.skip(1)
        assert ask(device_of(reader), attempt).status_code == 202


def test_players_take_turns_however_many_reviews_each_asks_for(clock):
    for name, count in {"A": 4, "B": 2, "C": 1}.items():
        player = create_guest(name)
        ask_as(player, [given_up(player) for _ in range(count)], clock)
    assert order_of_writing(clock) == "ABCABAA"


def test_a_review_asked_for_during_anothers_search_comes_next(clock):
    greedy, other = create_guest("A"), create_guest("B")
    ask_as(greedy, [given_up(greedy) for _ in range(3)], clock)
    late = given_up(other)
    assert order_of_writing(clock, lambda: ask_as(other, [late], clock)) == "ABAA"


def test_asking_about_others_games_uses_ones_own_turns_and_cannot_hold_theirs_back(clock):
    greedy, reader = create_guest("Greedy"), create_guest("Reader")
    *games, own, wanted = [given_up(create_guest(name)) for name in "ABCDE"]
    ask_as(greedy, [*games, own], clock)
    ask_as(own.player, [own], clock)
    ask_as(reader, [wanted], clock)
    assert order_of_writing(clock) == "ADEBC"


def test_a_claimed_review_is_left_alone_until_its_worker_must_have_died(client, clock):
    attempt = given_up()
    ask(client, attempt)
    Review.objects.update(claimed_at=attempt.started_at)
    assert work() == 0
    clock.skip((queue.CLAIM_LASTS + timedelta(seconds=1)).total_seconds())
    assert work() == 1


@pytest.mark.parametrize(("then", "redone"), [("unknown", 1), ("lost", 0), (None, 0)])
def test_only_what_an_older_solver_left_unknown_is_worked_out_again(client, then, redone):
    attempt = given_up()
    reviewed(client, attempt)
    Review.objects.update(summary=attempt.review.summary | {"then": then})
    assert ask(client, attempt).json()["then"] == then
    Review.objects.update(solver_version=SOLVER_VERSION - 1)
    assert [ask(client, attempt).status_code for _ in range(2)] == [202 if redone else 200] * 2
    assert work() == redone
    assert ask(client, attempt).status_code == 200
    assert Review.objects.filter(solver_version=SOLVER_VERSION).count() == redone


def test_only_new_reviews_are_throttled(client, settings, monkeypatch):
    settings.RATE_LIMITS = True
    monkeypatch.setattr(
        endpoints, "REVIEWS", Throttle("too_many_reviews", "9 per minute", "1 per minute")
    )
    first, second = given_up(), given_up()
    assert [ask(client, each).status_code for each in (first, first, second)] == [202, 202, 429]
    assert Review.objects.count() == 1


def test_a_full_queue_takes_only_a_players_own_game(client, monkeypatch):
    monkeypatch.setattr(access, "MAX_WAITING", 0)
    attempt = given_up()
    assert ask(client, attempt).status_code == 503
    client.force_login(attempt.player)
    assert ask(client, attempt).status_code == 202


def test_a_search_that_fails_claims_nothing_and_is_not_tried_again(client, monkeypatch, caplog):
    monkeypatch.setattr(Judge, "advance", lambda *_: 1 / 0)
    seed, moves = spend_the_last_card(VARIANTS[SLUG])
    store(attempt := start_solo(create_guest("Ann"), VARIANTS[SLUG], seed=seed), moves)
    end_attempt(attempt.pk, State.RESIGNED)
    review = reviewed(client, attempt)
    assert (review["winnable_until"], review["then"]) == (None, "unknown")
    assert "ZeroDivisionError" in caplog.text
    assert work() == 0
