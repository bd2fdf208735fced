"""Playing on from the middle of a recorded run."""

import pytest

from games.attempts import practice
from games.attempts.log import ENTRY_BYTES, moves_in, pack_entry, replay
from games.attempts.models import Attempt
from games.attempts.practice import play_on
from games.attempts.starting import start_solo
from games.attempts.storage import Append, read_log, store_appends
from games.engine.moves import RESTART, UNDO, parse_move
from games.engine.variants import VARIANTS
from games.errors import Refusal
from games.players.operations import create_guest
from games.realtime.held_attempt import HeldAttempt
from games.reports.postmortem import post_mortem
from tests.support.games import resign
from tests.support.refusals import raises_saying

pytestmark = pytest.mark.django_db

KLONDIKE = VARIANTS["klondike"]
DRAW = parse_move(KLONDIKE, "stock>waste")
ONCE_ROUND_THE_STOCK = [DRAW] * 24 + [parse_move(KLONDIKE, "waste>stock")]


def make(attempt, moves):
    log = b"".join(pack_entry(move, 500) for move in moves)
    stored = len(read_log(attempt)) // ENTRY_BYTES
    assert store_appends([Append(attempt.pk, stored, log, 0, 0, 0)]) == [True]


def run_of(moves):
    run = start_solo(create_guest("Ann"), KLONDIKE, seed="long")
    make(run, moves)
    resign(run)
    return run


@pytest.mark.parametrize(
    "detour", [[DRAW, UNDO] * 4750, [DRAW, DRAW, RESTART] * 3000, ONCE_ROUND_THE_STOCK * 380]
)
def test_a_practice_of_a_long_game_stores_only_the_way_to_its_position(detour):
    run = run_of([*detour, DRAW, DRAW, DRAW, DRAW])
    log = read_log(play_on(run.player, run, len(detour) + 3))
    assert moves_in(log) == [DRAW] * 3
    assert replay(run.deal, log).view() == replay(run.deal, run.log[:-ENTRY_BYTES]).view()


def test_a_position_too_deep_is_refused(monkeypatch):
    monkeypatch.setattr(practice, "MAX_LEAD_IN", 5)
    run = run_of([DRAW] * 6)
    play_on(run.player, run, 5)
    with raises_saying(Refusal, "earlier move"):
        play_on(run.player, run, 6)


def test_asking_again_gives_the_same_practice_until_it_has_been_played():
    run = run_of([DRAW] * 6)
    first = play_on(run.player, run, 4)
    assert play_on(run.player, run, 4) == first
    assert play_on(create_guest("Bo"), run, 4) != first
    make(first, [DRAW])
    assert first not in (play_on(run.player, run, 4), play_on(run.player, run, 5))


def test_only_the_players_own_moves_are_counted():
    run = run_of([DRAW] * 20)
    attempt = play_on(run.player, run, 15)
    make(attempt, [DRAW] * 4)
    assert HeldAttempt.load(attempt.pk).describe_board(0)["lead_in"] == 15
    resign(attempt)
    report = post_mortem(Attempt.objects.get(pk=run.pk).deal, None, attempt.pk)
    assert [each.moves for each in report.runs + report.latecomers] == [20, 4]
