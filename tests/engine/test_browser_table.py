"""Runs frontend/tests against games that the engine plays here."""

import json
import os
import random
import subprocess
from pathlib import Path

import pytest

from games.engine.browser import browser_table
from games.engine.game import Game
from games.engine.layouts import compile_layouts
from games.engine.moves import RESTART, UNDO, format_move
from games.engine.records import write_record
from games.engine.shuffle import deal_cards
from games.engine.variants import VARIANTS
from games.solver.finish import moves_before_finish
from tests.engine.boards import legal_moves
from tests.support.deals import pooled_deal, winnable_deals
from tests.support.programs import need_program

FRONTEND = Path(__file__).parents[2] / "frontend"


def wander(game, moves):
    chance = random.Random(game.variant.slug)
    for number in range(moves):
        legal = list(legal_moves(game))
        if number == moves // 3:
            yield RESTART
        elif game.undo_stack and (not legal or chance.random() < 0.15):
            yield UNDO
        else:
            yield chance.choice(legal)


def vectors_of(variant, seed, choose_moves):
    game = Game(variant, deal_cards(variant, seed))
    names = [pile.name for pile in variant.piles]
    opening = write_record(variant, seed, game.opening)["piles"]
    vectors = {"opening": opening, "view": game.view(), "turns": []}
    for move in choose_moves(game):
        legal = sorted(format_move(variant, each) for each in legal_moves(game))
        changed = game.view(game.play(move))
        step = game.undo_stack[-1] if game.undo_stack else None
        vectors["turns"].append(
            {
                "legal": legal,
                "move": format_move(variant, move),
                "changed": changed,
                "view": game.view(),
                "step": step and [names[step.source], names[step.target], *step[2:]],
                "banked": game.banked,
            }
        )
    return vectors


def way_vectors(variant, deal):
    game = Game(variant, deal.opening)
    vectors = {"view": game.view(), "length": moves_before_finish(variant, deal.opening, deal.line)}
    changes = ((format_move(variant, move), game.view(game.play(move))) for move in deal.line)
    return vectors | {"turns": [{"move": move, "changed": changed} for move, changed in changes]}


def variant_vectors(variant):
    deal = pooled_deal(variant)
    return {
        "rules": browser_table(variant),
        "automatic": compile_layouts((), variant.piles),
        "games": [
            vectors_of(variant, "vectors", lambda game: wander(game, 240)),
            vectors_of(variant, deal.seed, lambda game: deal.line),
        ],
        "ways": [way_vectors(variant, each) for each in winnable_deals(variant)],
    }


@pytest.mark.slow
def test_the_browsers_interpreter_agrees_with_the_engine(tmp_path):
    node = need_program("node", "nodejs")
    vectors = tmp_path / "vectors.json"
    vectors.write_text(json.dumps({slug: variant_vectors(each) for slug, each in VARIANTS.items()}))
    tests = sorted(FRONTEND.glob("tests/*.test.js"))
    env = {**os.environ, "VECTORS": str(vectors)}
    run = subprocess.run([node, "--test", *tests], env=env, capture_output=True, text=True)
    assert tests
    assert run.returncode == 0, run.stdout + run.stderr


@pytest.mark.parametrize("rows", [("u1-4 stock waste",), ("u1-4 stock waste", "t1-7 t1")])
def test_a_layout_must_name_every_pile_once(rows):
    with pytest.raises(ValueError, match="must name every pile once"):
        compile_layouts([rows], VARIANTS["klondike"].piles)
