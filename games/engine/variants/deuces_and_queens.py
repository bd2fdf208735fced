from dataclasses import replace

from games.engine.piles import DOWN, EITHER_WAY, STOCK, UP, WASTE, Build, Piles
from games.engine.variant import Variant
from games.engine.weights import Weights

DEUCES_AND_QUEENS = Variant(
    slug="deuces-and-queens",
    name="Deuces and Queens",
    summary="Build up from the 2s and down from the Queens. Suits never matter.",
    featured=True,
    decks=2,
    groups=(
        Piles("u", "foundation", 4, starts="2", builds=Build(UP, wraps=True)),
        Piles("d", "foundation", 4, starts="Q", builds=Build(DOWN, wraps=True)),
        Piles("r", "reserve", 3, dealt=13),
        Piles("t", "tableau", 4, dealt=1, builds=Build(EITHER_WAY, wraps=True)),
        STOCK,
        WASTE,
    ),
    layouts=(
        ("r1-3 | ~ u1-4 . d1-4", "| t1-4 . waste stock"),
        ("~ u1-4 . d1-4", ". waste stock", "r1-3 . t1-4"),
    ),
    weights=Weights(
        reserve=18,
        stock=61,
        waste=61,
        misfit=0,
        in_order=0,
        waste_in_order=-15,
        blocking=0,
        buried=1,
        closed=0.02,
        choice=-3,
        move=14,
        turn=14,
        effort=1000,
        sight=4,
        easy=0.7,
        hard=0.3,
    ),
)

DEUCES_AND_QUEENS_SPRINT = Variant(
    slug="deuces-and-queens-sprint",
    name="Deuces and Queens Sprint",
    summary="Deuces and Queens in five minutes, with one deck.",
    size_of=DEUCES_AND_QUEENS,
    short_name="Sprint",
    decks=1,
    groups=(
        Piles("u", "foundation", 2, starts="2", builds=Build(UP, wraps=True)),
        Piles("d", "foundation", 2, starts="Q", builds=Build(DOWN, wraps=True)),
        Piles("r", "reserve", 3, dealt=6),
        Piles("t", "tableau", 5, dealt=1, builds=Build(EITHER_WAY, wraps=True)),
        STOCK,
        WASTE,
    ),
    race_minutes=7,
    layouts=(
        ("r1-3 | u1-2 . d1-2", "| t1-5 . waste stock"),
        ("u1-2 . d1-2", "r1-3 . waste stock", "t1-5"),
    ),
    weights=replace(
        DEUCES_AND_QUEENS.weights,
        reserve=17,
        stock=58,
        waste=58,
        in_order=5,
        buried=3,
        closed=0.043,
        move=15.5,
        turn=15.5,
        noise=2,
        effort=200,
        sight=12,
        grader="novice",
        easy=0.8,
        hard=0.5,
    ),
)
