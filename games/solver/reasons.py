"""Reasons, for a player, why a move or a game is lost."""

from games.engine.cards import DECK, NAMES, SYMBOLS
from games.engine.game import Game
from games.engine.moves import Move
from games.errors import Message
from games.solver.stacks import Table

ADVICE = {
    "clash_stock": Message("advice_prepare"),
    "waste_card_covered": Message("advice_cover"),
    "clash_too_soon": Message("advice_wait"),
    "clash_card_needed": Message("advice_two_places"),
    "clash_covered": Message("advice_cover"),
    "clash_twin": Message("advice_place"),
    "clash_place_taken": Message("advice_place"),
    "clash_holder_gone": Message("advice_holder"),
}
"""The habit that avoids each clash."""


def why_it_lost(before: Game, move: Move, line: list[Move]) -> Message | None:
    """What a move that is proved to lose did for good, if that is plain. `line` would have won."""
    variant, after, table = before.variant, before.copy(), Table(before.variant)
    after.play(move)
    position = table.whole(after)
    if not any(stack.ends for stack in position):
        return no_last_card(table)
    if position[move.source].closed:
        return Message("column_closed")
    if move.source == variant.stock and not variant.redeals and _plays_the_waste(before, line):
        return Message("waste_covered")
    instead = before.copy()
    instead.play(line[0])
    if _has_room(before) and _has_room(instead) and not _has_room(after):
        return Message("last_space_filled")
    return None


def find_clash(game: Game, move: Move, line: list[Move]) -> Message | None:
    """How a move got in the way of the line: the first use that it has for either pile."""
    game, stock = game.copy(), game.variant.stock
    if stock in (move.source, move.target):
        if not game.variant.redeals and _plays_the_waste(game, line):
            return Message("waste_card_covered", card=SYMBOLS[game.piles[move.target][-1]])
        count = next((n for n, step in enumerate(line) if stock in (step.source, step.target)), 0)
        return Message("clash_stock", count=count) if count else None
    card = SYMBOLS[game.piles[move.source][-move.cards]]
    for step in line:
        source, target, cards = step
        other = SYMBOLS[game.piles[source][-cards]]
        if step == move or {source, target} == {stock, move.source}:
            return Message("clash_too_soon", card=card)
        if source == move.source:
            return Message("clash_card_needed", card=other)
        if source == move.target:
            return Message("clash_covered", card=other)
        if target == move.target and other == card:
            return Message("clash_twin", card=other)
        if target == move.target:
            return Message("clash_place_taken", card=other)
        if target == move.source:
            top = SYMBOLS[game.piles[move.source][-1]]
            return Message("clash_holder_gone", card=other, top=top)
        game.play(step)
    return None


def no_last_card(table: Table) -> Message:
    cards = table.empty[0].rule.last_cards
    ranks = {NAMES[card][0] for card in DECK if cards >> card & 1}
    if ranks == {"K"}:
        return Message("no_king_to_end")
    return Message("no_ace_or_king_to_end") if ranks == {"A", "K"} else Message("no_card_to_end")


def _plays_the_waste(game: Game, line: list[Move]) -> bool:
    """Whether the line takes the waste's top card before it turns the stock."""
    stock, waste = game.variant.stock, game.variant.waste
    return next((move.source for move in line if move.source in (stock, waste)), None) == waste


def _has_room(game: Game) -> bool:
    """Whether some cell or column is empty and takes any card."""
    return any(
        not cards and pile.takes[-1].bit_count() == len(DECK)
        for pile, cards in zip(game.variant.piles, game.piles, strict=True)
    )
