"""A hint or a rescue costs the win exactly when it is given."""

import os
from types import SimpleNamespace

import pytest

from games.attempts import assists
from games.attempts.ending import end_attempt
from games.attempts.log import pack_entry
from games.attempts.models import Attempt, Forfeit, State
from games.attempts.search_processes import Thinker
from games.attempts.starting import start_solo
from games.attempts.storage import Append, store_appends
from games.engine.moves import UNDO
from games.engine.variants import VARIANTS
from games.errors import Message
from games.players.operations import create_guest
from games.reviews import rescue
from games.solver.hints import Hint
from tests.accounts.helpers import device_of
from tests.support.deals import spend_the_last_card

pytestmark = pytest.mark.django_db
VARIANT = VARIANTS["box-kite-sprint"]


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    """How long each answer was held back, had its search taken no time."""
    seconds = []
    monkeypatch.setattr(rescue, "time", SimpleNamespace(monotonic=lambda: 0, sleep=seconds.append))
    return seconds


def ranked_game(made=slice(None)):
    """After those of its moves, of which the last loses it."""
    seed, moves = spend_the_last_card(VARIANT)
    attempt = start_solo(create_guest("Ann"), VARIANT, seed=seed)
    Attempt.objects.filter(pk=attempt.pk).update(unranked="")
    for move in moves[made]:
        make(attempt, move)
    return attempt


def make(attempt, move):
    attempt.refresh_from_db()
    entry = pack_entry(move, 1000 * (attempt.move_count + 1))
    append = Append(attempt.pk, attempt.move_count, entry, attempt.banked, 0, 0)
    assert store_appends([append]) == [True]


def ask(attempt, kind):
    answer = device_of(attempt.player).post(f"/api/v1/attempts/{attempt.pk}/{kind}")
    attempt.refresh_from_db()
    return answer


def test_a_rescue_that_takes_a_move_back_costs_the_win():
    assert ask(attempt := ranked_game(), "rescue").json()["undo"] == 1
    assert (attempt.ranked, attempt.forfeit) == (True, Forfeit.RESCUE)


@pytest.mark.parametrize("made", [slice(0), slice(-1)], ids=["no move", "still winnable"])
def test_a_rescue_that_takes_nothing_back_is_free(made):
    assert ask(attempt := ranked_game(made), "rescue").json()["undo"] == 0
    assert attempt.forfeit == ""


@pytest.mark.parametrize(("lost", "forfeit"), [(False, ""), (True, Forfeit.HINT)])
def test_a_hint_with_no_move_is_free_unless_it_says_that_the_game_is_lost(
    lost, forfeit, monkeypatch
):
    monkeypatch.setattr(Thinker, "think", lambda *_: Hint(None, Message("hint_none"), lost))
    assert ask(attempt := ranked_game(), "hint").status_code == 200
    assert attempt.forfeit == forfeit


@pytest.mark.parametrize(
    ("kind", "module", "search"),
    [("hint", assists, "suggest"), ("rescue", rescue, "find_turning_point")],
)
def test_help_whose_process_dies_is_free_and_can_be_asked_for_again(
    kind, module, search, monkeypatch
):
    attempt = ranked_game()
    with monkeypatch.context() as dying:
        dying.setattr(module, search, Dies())
        assert (ask(attempt, kind).status_code, attempt.forfeit) == (503, "")
    assert (ask(attempt, kind).status_code, attempt.forfeit) == (200, kind)


class Dies:
    """Ends the process that unpickles it."""

    def __reduce__(self):
        return os._exit, (1,)


@pytest.mark.parametrize("kind", ["hint", "rescue"])
@pytest.mark.parametrize(
    "change",
    [
        lambda attempt: make(attempt, UNDO),
        lambda attempt: assists.pause(attempt.pk),
        lambda attempt: end_attempt(attempt.pk, State.RESIGNED),
    ],
    ids=["undo", "pause", "end"],
)
def test_a_game_that_changes_during_the_search_gets_no_answer_and_pays_nothing(
    kind, change, monkeypatch
):
    attempt, think = ranked_game(), Thinker.think
    monkeypatch.setattr(Thinker, "think", lambda *question: (think(*question), change(attempt))[0])
    answer = ask(attempt, kind)
    assert (answer.status_code, attempt.forfeit) == (409, "")
    assert list(answer.json()) == ["code", "detail"]


def test_while_the_win_is_at_stake_the_wait_for_a_rescue_tells_nothing(waits):
    winnable, lost = ranked_game(slice(-1)), ranked_game()
    for attempt in (winnable, lost, lost):
        ask(attempt, "rescue")
    assert waits == [rescue.RANKED_RESCUE_SECONDS] * 2
