from functools import cache

from games.engine.game import Game
from games.engine.shuffle import deal_cards
from games.solver.proving import solve


def replay(variant, opening, moves):
    game = Game(variant, opening)
    for move in moves:
        game.play(move)
    return game


@cache
def proven(variant, number=0):
    """Always the same winnable opening, with its line."""
    for attempt in range(100):
        opening = deal_cards(variant, f"{number}-{attempt}")
        if line := solve(variant, opening, variant.weights.effort).line:
            return opening, line
    raise AssertionError(f"No deal of {variant.name} was solved")
