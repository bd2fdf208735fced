import random

import pytest

from games.leaderboards import ladders
from games.leaderboards.ladders import StoredLadder, key_of, player_in, ranks_on, score_in
from games.leaderboards.models import DailyResult
from games.leaderboards.periods import BoardName
from games.leaderboards.storage import Draft, find_board, open_boards

BOARD = BoardName("test", None)


def store(scores):
    [board] = open_boards({BOARD}).values()
    draft = Draft(DailyResult, DailyResult.objects.all())
    draft.start_over()
    for player, score in scores.items():
        row = draft.row(player, board)
        row.attempt, row.best, row.best_ms, row.by_result = 0, 0, 0, key_of(score, player)
    draft.save([board])


@pytest.mark.parametrize("spread", [2, 1000], ids=["mostly ties", "few ties"])
def test_ranks_and_pages_match_a_plain_sort_as_players_come_move_and_go(db, monkeypatch, spread):
    monkeypatch.setattr(ladders, "SPAN", 3)
    rng, scores = random.Random(spread), {}
    for step in range(30):
        for player in rng.sample(range(1, 80), rng.choice([1, 3, 40])):
            scores[player] = rng.randint(-spread, spread)
            if rng.random() < (0.9 if step > 20 else 0.2):
                del scores[player]
        store(scores)

        board = find_board(BOARD)
        ladder = StoredLadder(board, DailyResult, "by_result")
        order = sorted(scores, key=lambda player: (scores[player], player))
        assert len(ladder) == len(order)
        assert max(board.spans["by_result"][1]) <= 6
        for start in range(0, len(order) + 7, 7):
            keys = ladder.keys_at(start, 7)
            assert list(map(player_in, keys)) == order[start : start + 7]
            assert ranks_on(ladder, keys) == {
                key: 1 + sum(score < score_in(key) for score in scores.values()) for key in keys
            }
