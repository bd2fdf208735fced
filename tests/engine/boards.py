"""Positions written as text, for tests."""

import random

import pytest

from games.engine.cards import parse_card
from games.engine.game import Game
from games.engine.moves import RESTART, UNDO, IllegalMove, Move, parse_move
from games.engine.shuffle import deal_cards
from games.engine.variants import VARIANTS

every_variant = pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)


def legal_moves(game):
    """Every legal move of cards; undo and restart are left out."""
    for source, pile in enumerate(game.variant.piles):
        longest = len(game.piles[source]) - game.hidden[source] if pile.runs else 1
        for cards in range(1, longest + 1):
            for target in range(len(game.piles)):
                if not game.objection(move := Move(source, target, cards)):
                    yield move


def dealt(slug, seed="test"):
    return Game(VARIANTS[slug], deal_cards(VARIANTS[slug], seed))


def board(slug, **piles):
    """Only the named piles hold cards, bottom first. `?7H` is face down, as is all the stock."""
    variant = VARIANTS[slug]
    written = [piles.get(pile.name, "").split() for pile in variant.piles]
    opening = tuple(bytes(parse_card(name.lstrip("?")) for name in names) for names in written)
    game = Game(variant, opening)
    for index, names in enumerate(written):
        if index != variant.stock:
            game.hidden[index] = sum(name.startswith("?") for name in names)
    game.banked = sum(len(cards.split()) for name, cards in piles.items() if name[0] in "ud")
    return game


def play(game, *moves):
    for move in moves:
        game.play(parse_move(game.variant, move))
    return game


def allows(game, move):
    return game.objection(parse_move(game.variant, move)) is None


def shown(game, pile):
    return " ".join(game.view()[pile])


def state(game):
    return [bytes(pile) for pile in game.piles], list(game.hidden), game.banked


def wander(game, rng: random.Random, steps):
    """Plays random legal moves, with some undos and restarts, and yields after each."""
    for _ in range(steps):
        luck = rng.random()
        move = RESTART if luck < 0.01 else UNDO if luck < 0.15 else None
        try:
            game.play(move := move or rng.choice([*legal_moves(game)] or [UNDO]))
        except IllegalMove:
            continue
        yield move


def reshuffle(opening, unseen, rng):
    """The opening with the bottom `unseen[i]` cards of each pile shuffled among those places."""
    pool = [card for cards, count in zip(opening, unseen, strict=True) for card in cards[:count]]
    rng.shuffle(pool)
    return tuple(
        bytes(pool.pop() for _ in range(count)) + cards[count:]
        for cards, count in zip(opening, unseen, strict=True)
    )


def never_seen(variant, opening, moves):
    """For each pile, how many cards at its bottom have stayed face down through these moves."""
    game = Game(variant, opening)
    unseen = list(game.hidden)
    for move in moves:
        game.play(move)
        unseen = list(map(min, unseen, game.hidden))
    return unseen
