"""Where, along a winning line, the table would first offer Finish.

The browser (rules/finish.js) offers it once every card has been seen, if banking cards and turning
the stock can clear the deal. That can be some moves before the line's own closing run.
"""

from collections.abc import Iterator

from games.engine.cards import EMPTY
from games.engine.game import Game
from games.engine.moves import UNDO, Move
from games.engine.shuffle import Opening
from games.engine.variant import Variant

MAX_POSITIONS = 1000
"""For a whole line, as a race waits for the answer. Past it, Finish is taken to be on offer."""


def moves_before_finish(variant: Variant, opening: Opening, line: list[Move]) -> int:
    """After this many of the line's moves, or any fewer, Finish is not on offer."""
    game, dead_ends = Game(variant, opening), set[bytes]()
    unseen = list(game.hidden)
    for made, move in enumerate(line):
        for pile in game.play(move):
            unseen[pile] = min(unseen[pile], game.hidden[pile])
        if not any(unseen) and _may_finish(game.copy(), dead_ends):
            return made
    return 0


def _may_finish(game: Game, tried: set[bytes]) -> bool:
    """A depth-first search. Whatever is in `tried` when it returns False leads nowhere."""
    untried = [_moves_to_try(game)]
    while not game.cleared and len(tried) < MAX_POSITIONS:
        if move := next(untried[-1], None):
            game.play(move)
            is_new = (position := b"\xff".join(game.piles)) not in tried
            tried.add(position)
            untried.append(_moves_to_try(game) if is_new else iter(()))
        elif len(untried) > 1:
            untried.pop()
            game.play(UNDO)
        else:
            return False
    return True


def _moves_to_try(game: Game) -> Iterator[Move]:
    variant, piles = game.variant, game.piles
    tops = [cards[-1] if cards else EMPTY for cards in piles]
    roles = [pile.role for pile in variant.piles]
    sources = [
        n for n, role in enumerate(roles) if piles[n] and role not in ("foundation", "stock")
    ]
    # Foundations that stand equally high and go on alike are one choice.
    targets = {
        (pile.builds, len(piles[n]), pile.takes[tops[n]]): n
        for n, pile in enumerate(variant.piles)
        if pile.role == "foundation" and len(piles[n]) < pile.capacity
    }
    moves = [
        Move(source, target)
        for source in sources
        for target in targets.values()
        if variant.piles[target].accepts(tops[target], tops[source])
    ]
    if variant.stock is not None and variant.waste is not None:
        turns = Move(variant.stock, variant.waste), Move(variant.waste, variant.stock)
        moves += [turn for turn in turns if not game.objection(turn)]
    return iter(moves)
