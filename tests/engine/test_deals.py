import hashlib
from collections import Counter

import pytest

from games.engine.cards import NAMES
from games.engine.shuffle import clean_seed, deal_cards, fingerprint, random_seed
from games.engine.variants import VARIANTS, find_variant, full_games, sizes_of
from games.errors import Refusal
from tests.engine.boards import dealt, every_variant
from tests.support.refusals import raises_saying


def numbered(prefix, count, cards=0, face_down=0):
    return [(f"{prefix}{n}", cards, face_down) for n in range(1, count + 1)]


def talon(cards):
    return [("stock", cards, cards), ("waste", 0, 0)]


KLONDIKE = numbered("u", 4) + [(f"t{n}", n, n - 1) for n in range(1, 8)] + talon(24)
# Each pile's name, cards and face-down cards. Stored moves rely on this order.
LAYOUTS = {
    "box-kite": numbered("u", 4, 1) + numbered("d", 4, 1) + numbered("t", 12, 8, 7),
    "deuces-and-queens": [
        *numbered("u", 4),
        *numbered("d", 4),
        *numbered("r", 3, 13),
        *numbered("t", 4, 1),
        *talon(61),
    ],
    "aces-and-kings": [
        *numbered("u", 4),
        *numbered("d", 4),
        *numbered("r", 2, 13),
        *numbered("t", 4, 1),
        *talon(74),
    ],
    "double-aces-and-kings": [
        *numbered("u", 8),
        *numbered("d", 8),
        *numbered("r", 4, 13),
        *numbered("t", 8, 1),
        *talon(148),
    ],
    "klondike": KLONDIKE,
    "klondike-3": KLONDIKE,
    "freecell": [
        *numbered("u", 4),
        *numbered("c", 4),
        *[(f"t{n}", 7 if n <= 4 else 6, 0) for n in range(1, 9)],
    ],
    "box-kite-sprint": numbered("u", 2, 1) + numbered("d", 2, 1) + numbered("t", 12, 4, 3),
    "deuces-and-queens-sprint": [
        *numbered("u", 2),
        *numbered("d", 2),
        *numbered("r", 3, 6),
        *numbered("t", 5, 1),
        *talon(29),
    ],
}
PINNED = {
    "box-kite": "99660854d45f1f77aadbe21b",
    "deuces-and-queens": "692cde87cda574e109f75039",
    "klondike": "5690e23e674d21619f65f121",
    "klondike-3": "6e5f6e4e63469dfaf8a21876",
    "aces-and-kings": "243fd809e1a956e5126cc3ff",
    "double-aces-and-kings": "ce5f6f237735558e07b8cab0",
    "freecell": "fcb2109333be2495fd28dfd5",
    "box-kite-sprint": "e04fe063406a6ca223da8804",
    "deuces-and-queens-sprint": "710a263260a394fc00e1219d",
}


@every_variant
def test_piles_are_dealt_as_the_rules_say_and_keep_their_order(variant):
    view = dealt(variant.slug).view()
    piles = [(name, len(cards), cards.count("?")) for name, cards in view.items()]
    assert piles == LAYOUTS[variant.slug]


@every_variant
def test_a_deal_holds_whole_suits(variant):
    counts = Counter(b"".join(deal_cards(variant, "test")))
    suits = "HS" if variant.slug == "box-kite-sprint" else "CDHS"
    assert sorted(counts) == [card for card, name in enumerate(NAMES) if name[1] in suits]
    assert set(counts.values()) == {variant.decks}


def test_box_kite_starts_with_its_aces_and_kings_banked():
    game = dealt("box-kite")
    bases = [cards[0] for name, cards in game.view().items() if name[0] in "ud"]
    assert bases == ["AC", "AD", "AH", "AS", "KC", "KD", "KH", "KS"]
    assert game.banked == 8


@every_variant
def test_a_seed_gives_the_same_deal_in_every_release(variant):
    cards = b"".join(deal_cards(variant, "pinned"))
    assert hashlib.sha256(cards).hexdigest().startswith(PINNED[variant.slug])


def test_the_shuffle_is_the_documented_one():
    cards = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
    stream = hashlib.shake_256(b"shuffle:klondike:friday night").digest(8 * 52)
    for i in range(51, 0, -1):
        j = int.from_bytes(stream[8 * i : 8 * i + 8], "big") % (i + 1)
        cards[i], cards[j] = cards[j], cards[i]
    opening = deal_cards(VARIANTS["klondike"], "Friday Night")
    assert [NAMES[card] for card in b"".join(opening)] == cards


def test_the_fingerprint_is_the_hash_of_variant_and_seed():
    expected = hashlib.sha256(b"box-kite:friday night").hexdigest()
    assert fingerprint(VARIANTS["box-kite"], "Friday  Night") == expected


def test_every_card_reaches_a_place_about_equally_often():
    deals = (deal_cards(VARIANTS["klondike"], str(seed)) for seed in range(2600))
    counts = Counter(b"".join(opening)[0] for opening in deals)
    chi_squared = sum((counts[card] - 50) ** 2 / 50 for card in range(52))
    assert chi_squared < 88  # One in a thousand, at 51 degrees of freedom.


@pytest.mark.parametrize("typed", ["CAFÉ 7", "  café \t 7\r\n", "cafe\u0301\u00a0７"])
def test_case_and_spacing_do_not_change_a_seed(typed):
    variant = VARIANTS["box-kite"]
    assert deal_cards(variant, clean_seed(typed)) == deal_cards(variant, "café 7")
    assert deal_cards(variant, clean_seed(typed)) != deal_cards(variant, "café 8")


@pytest.mark.parametrize("typed", ["", "  ", "x" * 65, "a\0b", "\ud800"], ids=ascii)
def test_a_bad_seed_is_refused(typed):
    with raises_saying(Refusal, "deal code"):
        clean_seed(typed)


def test_a_random_seed_has_128_bits():
    assert len(bytes.fromhex(random_seed())) == 16
    assert random_seed() != random_seed()


def test_a_variant_is_found_however_it_is_typed():
    assert find_variant(" Box  KITE ") is VARIANTS["box-kite"]


def test_an_unknown_variant_lists_the_known_ones():
    with raises_saying(Refusal, "box-kite, deuces-and-queens"):
        find_variant("spider")


@pytest.mark.parametrize("slug", ["box-kite", "deuces-and-queens"])
def test_a_sprint_is_a_size_of_its_game(slug):
    full, sprint = VARIANTS[slug], VARIANTS[f"{slug}-sprint"]
    assert sprint.game is full.game is full
    assert sizes_of(full) == sizes_of(sprint) == [sprint, full]
    assert (sprint.short_name, sprint.cards, sprint.race_minutes) == ("Sprint", 52, 7)
    assert full in full_games()
    assert sprint not in full_games()
