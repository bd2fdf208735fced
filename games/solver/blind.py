"""The blind player: the same search, over only what a player has seen."""

import random
from collections.abc import Iterable

from games.engine.game import Game
from games.engine.moves import Move
from games.engine.shuffle import Opening
from games.engine.weights import Weights
from games.solver.movegen import MoveGenerator
from games.solver.search import Node, Search
from games.solver.stacks import Table

PATIENCE = 15
"""How many times further the player looks when no card turns."""
MAX_MOVES = 600


def plan(search: Search, sight: int, to_beat: int) -> list[Move]:
    """The best moves that turn a card, or else that bank more than `to_beat`; perhaps none."""
    cards, patience = search.variant.cards, sight * PATIENCE
    banking: Node | None = None
    for searched, node in enumerate(search):
        score = node.banked
        if score == cards:
            return search.moves_to(node)
        if score > to_beat and (banking is None or node.priority < banking.priority):
            banking = node
        if searched >= (sight if search.best_turning() else patience):
            break
    best = search.best_turning() or banking
    return search.moves_to(best) if best else []


def play_blind(
    table: Table, opening: Opening, weights: Weights, rng: random.Random, after: Iterable[Move] = ()
) -> tuple[list[Move], bool]:
    """A game without undo, `after` any moves given: its own, and whether they clear the deal."""
    game = Game.after(table.variant, opening, after)
    moves: list[Move] = []
    while not game.cleared:
        start = table.seen(game)
        search = Search(MoveGenerator(table, start), start, weights, rng)
        planned = plan(search, weights.sight, game.banked)
        if not planned or len(moves) + len(planned) > MAX_MOVES:
            break
        for move in planned:
            game.play(move)
        moves += planned
    return moves, game.cleared
