from games.engine.piles import ANY_RANK, DOWN, STOCK, UP, WASTE, Build, Piles
from games.engine.variant import Variant
from games.engine.weights import Weights

ACES_AND_KINGS = Variant(
    slug="aces-and-kings",
    name="Aces and Kings",
    summary="Build up from the Aces and down from the Kings, in any suit. It is a quick game.",
    decks=2,
    groups=(
        Piles("u", "foundation", 4, starts="A", builds=Build(UP)),
        Piles("d", "foundation", 4, starts="K", builds=Build(DOWN)),
        Piles("r", "reserve", 2, dealt=13),
        Piles("t", "tableau", 4, dealt=1, starts=ANY_RANK, refills=True),
        STOCK,
        WASTE,
    ),
    race_minutes=15,
    layouts=(
        ("r1-2 | u1-4 | stock", "| d1-4 | waste", "| t1-4"),
        ("r1-2 | u1-4", "| d1-4", "| t1-4", "| . waste stock"),
    ),
    weights=Weights(
        reserve=10,
        stock=30,
        waste=58,
        in_order=-10,
        waste_in_order=-29,
        blocking=0,
        buried=2.5,
        closed=0,
        choice=-12,
        move=2,
        turn=3,
        effort=300,
        sight=15,
        easy=0.3,
        hard=0.08,
    ),
)
