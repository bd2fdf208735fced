from dataclasses import replace

from games.engine.piles import DOWN, STOCK, UP, WASTE, Build, Piles
from games.engine.variant import Variant
from games.engine.weights import Weights

KLONDIKE = Variant(
    slug="klondike",
    name="Klondike",
    summary="The solitaire that everyone knows. The stock turns one card at a time.",
    well_known=True,
    decks=1,
    groups=(
        Piles("u", "foundation", 4, starts="A", builds=Build(UP, "same")),
        Piles(
            "t",
            "tableau",
            7,
            dealt=(1, 2, 3, 4, 5, 6, 7),
            face_up="top",
            starts="K",
            builds=Build(DOWN, "alternate"),
            runs=True,
        ),
        STOCK,
        WASTE,
    ),
    redeals=True,
    race_minutes=10,
    layouts=(
        ("u1-4 . waste stock", "t1-7"),
        ("u1-2 | t1-7 | . stock", "u3-4 | | waste"),
        ("+ u1-4", "+ waste stock", "t1-7"),
    ),
    weights=Weights(
        stock=25,
        waste=26,
        bottom=-3,
        misfit=28,
        in_order=-3,
        waste_in_order=0,
        blocking=10,
        buried=3,
        closed=0,
        move=8,
        turn=2,
        noise=7,
        effort=500,
        sight=20,
        easy=0.7,
        hard=0.3,
    ),
)

KLONDIKE_3 = replace(
    KLONDIKE,
    slug="klondike-3",
    name="Klondike, draw three",
    summary="The harder Klondike. The stock turns three cards at a time.",
    well_known=False,
    draw=3,
    weights=replace(KLONDIKE.weights, easy=0.4, hard=0.12),
)
