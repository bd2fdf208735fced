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
    layouts=(
        ("r1-4 | u1-8", "| d1-8", "| t1-8", "| . waste stock"),
        ("u1-8", "d1-8", "t1-8", "r1-4 . waste stock"),
    ),
    weights=Weights(
        reserve=10,
        stock=44,
        waste=60,
        in_order=-20,
        waste_in_order=-29,
        blocking=0,
        buried=2.5,
        closed=0,
        choice=-12,
        move=4,
        turn=6,
        noise=10,
        effort=700,
        sight=4,
        easy=0.7,
        hard=0.35,
    ),
)
