from dataclasses import replace

from games.engine.piles import DOWN, EITHER_WAY, UP, Build, Piles
from games.engine.variant import Variant
from games.engine.weights import Weights

BOX_KITE = Variant(
    slug="box-kite",
    name="Box Kite",
    summary="Empty twelve columns. Build up from the Aces and down from the Kings.",
    featured=True,
    decks=2,
    groups=(
        Piles("u", "foundation", 4, bases=("AC", "AD", "AH", "AS"), builds=Build(UP, "same")),
        Piles("d", "foundation", 4, bases=("KC", "KD", "KH", "KS"), builds=Build(DOWN, "same")),
        Piles("t", "tableau", 12, dealt=8, face_up="top", builds=Build(EITHER_WAY, wraps=True)),
    ),
    layouts=(
        (". d1-4 . . u1-4 .", "t1-12"),
        ("~ d1-4 . u1-4", "t1-6", "t7-12"),
    ),
    weights=Weights(
        bottom=-5,
        keeper=-21,
        misfit=4,
        in_order=-5,
        blocking=0,
        unmoved=-7.5,
        buried=2.8,
        closed=0.011,
        move=1.7,
        noise=9,
        effort=1100,
        sight=14,
        hard=0.2,
    ),
)

BOX_KITE_SPRINT = Variant(
    slug="box-kite-sprint",
    name="Box Kite Sprint",
    summary="Box Kite in five minutes, with only the hearts and spades.",
    size_of=BOX_KITE,
    short_name="Sprint",
    decks=2,
    suits="HS",
    groups=(
        Piles("u", "foundation", 2, bases=("AH", "AS"), builds=Build(UP, "same")),
        Piles("d", "foundation", 2, bases=("KH", "KS"), builds=Build(DOWN, "same")),
        Piles("t", "tableau", 12, dealt=4, face_up="top", builds=Build(EITHER_WAY, wraps=True)),
    ),
    race_minutes=7,
    layouts=(
        (". d1-2 . . u1-2 .", "t1-12"),
        ("d1-2 . u1-2", "t1-6", "t7-12"),
        ("+ d1-2 . u1-2", "t1-6", "t7-12"),
    ),
    weights=replace(
        BOX_KITE.weights,
        closed=0.03,
        move=4,
        noise=3,
        effort=500,
        grader="novice",
        easy=0.8,
        hard=0.5,
    ),
)
