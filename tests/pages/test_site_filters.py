import pytest

from games.engine.variants import VARIANTS
from games.pages.templatetags.site import clock
from games.pages.templatetags.variant_brief import short_rules


@pytest.mark.parametrize(
    ("ms", "precision", "shown"),
    [
        (247_399, "", "4:07"),
        (247_399, "tenths", "4:07.3"),
        (59_999, "", "0:59"),
        (3_607_000, "", "1:00:07"),
        (None, "", "–"),
    ],
)
def test_the_clock_never_rounds_up(ms, precision, shown):
    assert clock(ms, precision) == shown


@pytest.mark.parametrize(
    ("slug", "words"),
    [
        ("box-kite", "build down: K, Q … 2, A. Each foundation takes one suit"),
        ("box-kite", "for your last move: Ace or King"),
        ("deuces-and-queens", "4 foundations build up: 2, 3 … K, A."),
        ("deuces-and-queens", "build down: Q, J … A, K. The suit does not matter"),
        ("deuces-and-queens", "go through the stock only once"),
        ("klondike", "one lower. Red goes on black"),
        ("klondike", "An empty column takes only this card: King"),
        ("klondike-3", "Tap the stock to draw 3 cards"),
        ("freecell", "Each cell holds any one card"),
        ("freecell", "one card more than there are empty cells"),
        ("box-kite-sprint", "Get all 52 cards home"),
        ("box-kite-sprint", "Only these suits are used: ♥ and ♠"),
        ("aces-and-kings", "gets a card from the stock"),
    ],
)
def test_the_lobbys_rules_are_read_from_the_declaration(slug, words):
    assert words in " ".join(short_rules(VARIANTS[slug]))
