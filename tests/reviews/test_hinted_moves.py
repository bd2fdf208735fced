"""A review says whether the move that it is about was a hint's."""

import json

import pytest

from games.attempts.assists import hint, was_hinted
from games.attempts.ending import end_attempt
from games.attempts.log import moves_in, replay
from games.attempts.models import State
from games.attempts.starting import start_solo
from games.attempts.storage import read_log
from games.engine.moves import UNDO
from games.engine.variants import VARIANTS
from games.players.operations import create_guest
from games.reviews import queue
from games.solver.review import TurningPoint
from tests.engine.boards import legal_moves
from tests.reviews.test_reviews import SLUG, reviewed, store
from tests.support.games import stock_pool

pytestmark = pytest.mark.django_db


@pytest.fixture
def attempt():
    stock_pool(SLUG)
    return start_solo(create_guest("Ann"), VARIANTS[SLUG])


def another_move(attempt, move):
    """One that leaves `move` legal."""
    game = replay(attempt.deal, read_log(attempt))
    return next(each for each in legal_moves(game) if not {*each[:2]} & {*move[:2]})


@pytest.mark.parametrize("follows", [True, False])
def test_the_review_says_whether_the_hint_was_followed(client, attempt, monkeypatch, follows):
    move = hint(attempt)[0].move
    hint(attempt)
    store(attempt, [move if follows else another_move(attempt, move)])
    end_attempt(attempt.pk, State.RESIGNED)
    first_move = TurningPoint(0, "unknown", attempt.deal.solution)
    monkeypatch.setattr(queue, "find_turning_point", lambda *_, **__: first_move)
    review = reviewed(client, attempt)
    assert (review["move_number"], review["hinted"]) == (1, follows)
    client.force_login(attempt.player)
    [exported] = json.loads(client.get("/account/data.json").getvalue())["attempts"]
    assert exported["hints_after_moves"] == [0]


@pytest.mark.parametrize("undone", [True, False])
def test_a_hint_is_about_one_position_however_the_player_comes_back_to_it(attempt, undone):
    move = hint(attempt)[0].move
    store(attempt, [another_move(attempt, move), *[UNDO] * undone, move])
    log = moves_in(read_log(attempt))
    assert was_hinted(attempt, log, len(log) - 1) == undone
