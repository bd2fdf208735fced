import random
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from games.engine.game import Game
from games.engine.moves import RESTART, UNDO, IllegalMove, Move
from tests.engine.boards import dealt, every_variant, never_seen, reshuffle, state, wander

quick = settings(max_examples=5)
seeds = given(seed=st.integers(min_value=0))


def any_move(variant, rng):
    piles = range(len(variant.piles))
    return Move(rng.choice(piles), rng.choice(piles), rng.choice([1, 1, 2, 3, 5]))


@every_variant
@quick
@seeds
def test_no_card_is_lost_or_made_and_the_score_counts_the_foundations(variant, seed):
    game = dealt(variant.slug, str(seed))
    cards = Counter(b"".join(game.opening))
    for _ in wander(game, random.Random(seed), 60):
        assert Counter(b"".join(game.piles)) == cards
        assert game.banked == sum(len(v) for name, v in game.view().items() if name[0] in "ud")


@every_variant
@quick
@seeds
def test_undo_and_restart_return_to_exactly_the_earlier_position(variant, seed):
    game = dealt(variant.slug, str(seed))
    history = [state(game)]
    for move in wander(game, random.Random(seed), 60):
        if move == RESTART:
            del history[1:]
        elif move == UNDO:
            history.pop()
        else:
            history.append(state(game))
        assert state(game) == history[-1]
    for earlier in reversed(history[:-1]):
        game.play(UNDO)
        assert state(game) == earlier


@every_variant
@quick
@seeds
def test_a_move_reports_every_pile_it_changed_and_a_refused_one_changes_nothing(variant, seed):
    game, rng = dealt(variant.slug, str(seed)), random.Random(seed)
    view = game.view()
    for _ in range(600):
        before = state(game)
        try:
            view |= game.view(game.play(UNDO if rng.random() < 0.01 else any_move(variant, rng)))
        except IllegalMove:
            assert state(game) == before
        else:
            assert view == game.view()


@every_variant
@quick
@seeds
def test_neither_a_view_nor_a_refusal_depends_on_a_hidden_card(variant, seed):
    game, rng = dealt(variant.slug, str(seed)), random.Random(seed)
    moves = list(wander(game, rng, 20))
    twin = Game(variant, reshuffle(game.opening, never_seen(variant, game.opening, moves), rng))
    assert twin.opening != game.opening or variant.slug == "freecell"
    game.play(RESTART)
    for move in moves:
        assert twin.view() == game.view()
        for attempt in (any_move(variant, rng) for _ in range(40)):
            assert str(twin.objection(attempt)) == str(game.objection(attempt))
        game.play(move)
        twin.play(move)
