from games.engine.layouts import BOX_KITE_LAYOUTS
from games.engine.piles import DOWN, EITHER_WAY, UP, Build, Piles
from games.engine.variant import Variant
from games.engine.weights import Weights

BOX_KITE = Variant(
    slug="box-kite",
    name="Box Kite",
    summary="Dig through twelve piles, building up from the Aces and down from the Kings.",
    featured=True,
    decks=2,
    groups=(
        Piles("u", "foundation", 4, bases=("AC", "AD", "AH", "AS"), builds=Build(UP, "same")),
        Piles("d", "foundation", 4, bases=("KC", "KD", "KH", "KS"), builds=Build(DOWN, "same")),
        Piles("t", "tableau", 12, dealt=8, face_up="top", builds=Build(EITHER_WAY, wraps=True)),
    ),
    layouts=BOX_KITE_LAYOUTS,
    weights=Weights(misfit=30, in_order=-9, bottom=-19, buried=4, move=2, sight=20),
)
