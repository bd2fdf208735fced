import pytest

from games.engine.moves import parse_move
from games.sentences import word
from tests.engine.boards import allows, board, dealt, play, shown

RUN = ["KS", "QH", "JS", "TH", "9S", "8H", "7S", "6H", "5S", "4H", "3S", "2H"]


def test_nothing_is_hidden():
    assert not any(dealt("freecell").hidden)


def test_a_cell_holds_any_one_card_and_gives_it_back():
    game = play(board("freecell", t1="9C 8H 7S", t2="8D"), "t1>c1")
    assert word(game.objection(parse_move(game.variant, "t1>c1"))) == "c1 is full."
    assert not allows(game, "t1>c2x2")
    assert shown(play(game, "c1>c2", "c2>t2"), "t2") == "8D 7S"


@pytest.mark.parametrize(
    ("cells", "other_piles", "limit"), [(0, 0, 1), (1, 0, 2), (4, 0, 5), (0, 2, 4), (2, 1, 6)]
)
@pytest.mark.parametrize("target_is_empty", [False, True])
def test_a_run_is_as_long_as_the_empty_cells_and_other_piles_allow(
    cells, other_piles, limit, target_is_empty
):
    full = [f"c{n}" for n in range(1, 5 - cells)] + [f"t{n}" for n in range(3, 9 - other_piles)]
    for cards in (limit, limit + 1):
        target = "" if target_is_empty else RUN[-cards - 1]
        game = board("freecell", t1=" ".join(RUN), t2=target, **dict.fromkeys(full, "AC"))
        assert allows(game, f"t1>t2x{cards}") == (cards == limit)
