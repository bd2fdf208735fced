import random
from itertools import cycle
from statistics import mean

import pytest

from games.engine.variants import VARIANTS
from games.solver import grading
from games.solver.blind import play_blind
from games.solver.grading import FEWEST_GAMES, MAX_GAMES, grade
from games.solver.stacks import Table
from tests.support.deals import proven, winnable_openings

VARIANT = VARIANTS["klondike"]


def test_easy_deals_are_won_more_often_than_hard_ones_in_fresh_games():
    variant, rng = VARIANTS["aces-and-kings"], random.Random(1)
    wins = {"easy": [], "medium": [], "hard": []}
    for opening in winnable_openings(variant):
        games = [play_blind(Table(variant), opening, variant.weights, rng) for _ in range(4)]
        wins[grade(variant, opening)] += [won for _, won in games]
    assert mean(wins["easy"]) > mean(wins["hard"]) + 0.3


@pytest.mark.parametrize(
    ("results", "band", "most_games"),
    [("W", "easy", FEWEST_GAMES), ("WL", "medium", MAX_GAMES), ("L", "hard", MAX_GAMES // 2)],
)
def test_the_win_rate_gives_the_band_and_a_clear_one_stops_the_sampling(
    monkeypatch, results, band, most_games
):
    script, played = cycle(results), []

    def scripted(*_):
        played.append(next(script))
        return [], played[-1] == "W"

    monkeypatch.setattr(grading, "play_blind", scripted)
    assert grade(VARIANT, proven(VARIANT)[0]) == band
    assert FEWEST_GAMES <= len(played) <= most_games
