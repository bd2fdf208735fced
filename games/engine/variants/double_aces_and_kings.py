from games.engine.layouts import DOUBLE_ACES_AND_KINGS_LAYOUTS
from games.engine.piles import ANY_RANK, DOWN, STOCK, UP, WASTE, Build, Piles
from games.engine.variant import Variant
from games.engine.weights import Weights

DOUBLE_ACES_AND_KINGS = Variant(
    slug="double-aces-and-kings",
    name="Double Aces and Kings",
    summary="Aces and Kings with four decks and sixteen foundations.",
    decks=4,
    groups=(
        Piles("u", "foundation", 8, starts="A", builds=Build(UP)),
        Piles("d", "foundation", 8, starts="K", builds=Build(DOWN)),
        Piles("r", "reserve", 4, dealt=13),
        Piles("t", "tableau", 8, dealt=1, starts=ANY_RANK, refills=True),
        STOCK,
        WASTE,
    ),
    race_minutes=30,
    layouts=DOUBLE_ACES_AND_KINGS_LAYOUTS,
    weights=Weights(),
)
