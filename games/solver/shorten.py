"""Tidies a winning line for people to read."""

from games.engine.game import Game
from games.engine.moves import Move
from games.engine.variant import Variant

_LOOK_AHEAD = 16


def shorten(start: Game, line: list[Move]) -> list[Move]:
    """Wherever cards stop on a pile for no reason, send them straight to where they go next."""
    variant = start.variant
    # Filling a cell or an empty pile sooner can leave too little room for a run in between.
    needs_replay = any(pile.limited_runs for pile in variant.piles)
    # A card that stops on an empty spot draws another when it leaves, unless the stock is gone.
    piles = zip(variant.piles, start.piles, strict=True)
    has_gap = any(pile.refills and not cards for pile, cards in piles)
    stock = b"" if variant.stock is None else start.piles[variant.stock]
    may_draw = variant.redeals or (has_gap and bool(stock))
    length = 0
    while length != len(line):
        length = len(line)
        for first in reversed(range(length)):
            shorter = (
                _without_stopover(variant, line, first, may_draw) if first < len(line) else None
            )
            if shorter is not None and (not needs_replay or until_cleared(start, shorter)):
                line = shorter
    return line


def start_plainly(start: Game, line: list[Move], other_than: Move | None) -> list[Move]:
    """A line that opens by taking a card off a foundation teaches little, so a move that any
    player would think of is brought to its front, if the line still wins that way."""
    piles = start.variant.piles
    for move in line[:_LOOK_AHEAD]:
        if piles[move.source].role == "foundation" or move == other_than:
            continue
        if reordered := starting_with(start, line, move):
            return reordered
    return line


def starting_with(start: Game, line: list[Move], move: Move) -> list[Move]:
    """The line with that move of it brought to the front. Empty unless it still wins."""
    if move not in line:
        return []
    index = line.index(move)
    return until_cleared(start, [move, *line[:index], *line[index + 1 :]])


def _without_stopover(
    variant: Variant, line: list[Move], first: int, may_draw: bool
) -> list[Move] | None:
    """The line with move `first` and the next move of the same cards made as one, if they can."""
    source, stopover, cards = line[first]
    if variant.stock in (source, stopover):
        return None
    if may_draw and variant.piles[stopover].refills:
        return None
    touched: set[int] = set()
    for second in range(first + 1, len(line)):
        onward = line[second]
        if stopover in (onward.source, onward.target):
            break
        touched.update((onward.source, onward.target))
    else:
        return None
    if onward.source != stopover or onward.cards != cards or onward.target == variant.stock:
        return None
    before, between, after = line[:first], line[first + 1 : second], line[second + 1 :]
    direct, pile = Move(source, onward.target, cards), variant.piles[source]
    if onward.target == source:
        # Going there and back may have turned a card that a later run needs.
        if source not in touched and not (pile.refills or pile.runs):
            return [*before, *between, *after]
    elif onward.target not in touched:
        return [*before, direct, *between, *after]
    elif source not in touched and not pile.refills:
        return [*before, *between, direct, *after]
    return None


def until_cleared(start: Game, line: list[Move]) -> list[Move]:
    """A changed line may clear before its end. Empty if the engine refuses it, or it never does."""
    game = start.copy()
    for made, move in enumerate(line, start=1):
        if game.objection(move):
            break
        game.play(move)
        if game.cleared:
            return line[:made]
    return []
