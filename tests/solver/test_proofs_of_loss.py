"""Every shortcut of the review's search, against one that knows only the engine."""

import random
from collections import Counter
from dataclasses import replace
from heapq import heappop, heappush

import pytest

from games.engine.cards import DECK, EMPTY
from games.engine.game import Game
from games.engine.variants import VARIANTS
from games.solver.judge import Judge
from games.solver.mixes import Mixes
from games.solver.movegen import MoveGenerator
from games.solver.proving import Proof
from games.solver.reductions import ReducedTable
from games.solver.search import Search
from games.solver.stacks import Table
from tests.engine.boards import board, legal_moves

DEALS, PLAIN_LIMIT = 50, 400


def small(slug, counts, **changes):
    """The variant with fewer piles. Its positions are laid out by `nearly_cleared`."""
    variant = replace(VARIANTS[slug], **changes)
    groups = [
        replace(
            group,
            count=(count := counts.get(group.prefix, group.count)),
            bases=group.bases[:count],
            dealt=0,
        )
        for group in variant.groups
    ]
    if variant.stock is None:
        spare = variant.cards - sum(len(group.bases) for group in groups)
        groups[-1] = replace(groups[-1], dealt=(spare,) + (0,) * (groups[-1].count - 1))
    return replace(variant, groups=tuple(groups))


def one_suit(slug, suit, counts):
    return replace(small(slug, counts | {"u": 1, "d": 1}), decks=2, suits=suit)


def two_pairs():
    return replace(small("aces-and-kings", {"u": 2, "d": 2, "t": 1}), decks=4, suits="C")


def kite():
    base = VARIANTS["box-kite-sprint"]
    up, down, columns = base.groups
    groups = (
        replace(up, count=1, bases=("AH",)),
        replace(down, count=1, bases=("KH",)),
        replace(columns, count=2, dealt=12),
    )
    return replace(base, suits="H", groups=groups)


SMALL = {
    "box kite": (kite(), 8),
    "deuces and queens": (one_suit("deuces-and-queens", "C", {"r": 1, "t": 2}), 9),
    "aces and kings": (one_suit("aces-and-kings", "C", {"r": 1, "t": 1}), 16),
    "aces and kings, two pairs": (two_pairs(), 14),
    "klondike": (small("klondike", {"t": 2}), 16),
    "klondike, draw three": (small("klondike-3", {"t": 2}), 16),
    "freecell": (small("freecell", {"c": 1, "t": 3}), 14),
}


def nearly_cleared(variant, most_left, rng):
    """Full foundations, with some of their top cards scattered over the other piles."""
    piles = [bytearray() for _ in variant.piles]
    spare = Counter(variant.pack)
    homes = [n for n, pile in enumerate(variant.piles) if pile.role == "foundation"]
    for n in homes:
        for _ in range(13):
            top = piles[n][-1] if piles[n] else EMPTY
            card = next(c for c in DECK if spare[c] and variant.piles[n].accepts(top, c))
            spare[card] -= 1
            piles[n].append(card)
    left = [piles[n].pop() for n in rng.choices(homes, k=rng.randint(3, most_left)) if piles[n]]
    rng.shuffle(left)
    for card in left:
        roomy = [
            n
            for n, pile in enumerate(variant.piles)
            if n not in homes and len(piles[n]) < (1 if pile.refills else pile.capacity)
        ]
        piles[rng.choice(roomy)].append(card)
    game = Game(variant, tuple(map(bytes, piles)))
    game.banked = variant.cards - len(left)
    return game


def wander(game, count, rng):
    """Positions of one deal, each a few random moves from this one."""
    for _ in range(count):
        later = game.copy()
        for _ in range(rng.randrange(5)):
            if moves := list(legal_moves(later)):
                later.play(rng.choice(moves))
        if not later.cleared:
            yield later


def plain_search(start):
    """Every legal move from every position, the most banked first."""
    seen, queue = set(), [(0, 0, start)]
    while queue:
        if len(seen) > PLAIN_LIMIT:
            return "unknown"
        game = heappop(queue)[2]
        for move in legal_moves(game):
            after = game.copy()
            after.play(move)
            if after.cleared:
                return "winnable"
            if (position := (*map(bytes, after.piles), *after.hidden)) not in seen:
                seen.add(position)
                heappush(queue, (-after.banked, len(seen), after))
    return "unwinnable"


@pytest.mark.parametrize("name", SMALL)
def test_a_proof_of_a_loss_agrees_with_a_plain_exhaustive_search(name):
    (variant, most_left), rng, agreed = SMALL[name], random.Random(name), Counter()
    for _ in range(DEALS):
        judge = Judge(variant)  # One for a deal, so that what it remembers is checked too.
        for game in wander(nearly_cleared(variant, most_left, rng), 2, rng):
            verdicts = {judge.advance(judge.begin(game, variant.weights), 2000).verdict}
            verdicts.add(plain_search(game))
            assert verdicts != {"winnable", "unwinnable"}, game.piles
            agreed.update(verdicts if len(verdicts) == 1 else ())
    assert agreed["winnable"] >= 3
    assert agreed["unwinnable"] >= 3


@pytest.mark.parametrize(("spots", "pairs"), [(1, 1), (2, 1), (1, 2), (2, 2)])
def test_no_position_that_the_search_can_win_is_too_deep_to_dig_out(spots, pairs):
    """Larger positions than the plain search can finish. The engine checks each win."""
    counts = {"u": pairs, "d": pairs, "t": spots}
    variant = replace(small("aces-and-kings", counts), decks=2 * pairs, suits="C")
    rng, hopeless = random.Random(0), 0
    for _ in range(50):
        table = ReducedTable(variant)
        for game in wander(nearly_cleared(variant, 26, rng), 4, rng):
            is_hopeless = table.digging.is_hopeless(table.whole(game))
            fresh = ReducedTable(variant)
            assert fresh.digging.is_hopeless(fresh.whole(game)) == is_hopeless, game.piles
            if is_hopeless:
                hopeless += 1
                plain = Table(variant)
                start = plain.whole(game)
                search = Search(MoveGenerator(plain, start), start, variant.weights, rng)
                assert Proof(game, search).advance(300).verdict != "winnable", game.piles
    assert hopeless >= 5


@pytest.mark.parametrize(("ranks", "excess"), [("A238JQK", 0), ("A238QK", 1), ("A23JQK", -2)])
def test_the_worked_example_of_mixes(ranks, excess):
    mix = sum(1 << 8 * "A23456789TJQK".index(rank) for rank in ranks)
    assert Mixes(pairs=1, spots=2).excess(mix) == excess


@pytest.mark.parametrize(("top_first", "is_hopeless"), [("J83Q2KA", True), ("8J3Q2KA", False)])
def test_the_worked_example_of_digging(monkeypatch, top_first, is_hopeless):
    usual, counts = VARIANTS["aces-and-kings"], {"u": 1, "d": 1, "t": 2}
    groups = [replace(each, count=counts.get(each.prefix, each.count)) for each in usual.groups]
    monkeypatch.setitem(VARIANTS, "example", replace(usual, groups=tuple(groups), layouts=()))
    ranks = {"u1": "A234567", "d1": "KQJT987654", "t1": "9", "t2": "T", "waste": top_first[::-1]}
    piles = {name: " ".join(rank + "C" for rank in pile) for name, pile in ranks.items()}
    game = board("example", **piles)
    table = ReducedTable(game.variant)
    assert table.digging.applies
    assert table.digging.is_hopeless(table.whole(game)) == is_hopeless


def test_a_spot_can_hold_only_cards_from_the_stock_until_that_is_gone():
    up, down = "A23456789TJQK", "KQJT98765432A"
    ranks = {"u1": up, "u2": up[:9], "u3": up[:7], "u4": up[:9]}
    ranks |= {"d1": down, "d2": down[:11], "d3": down[:9], "d4": down[:11]}
    ranks |= {"r1": "8A224K", "r2": "K", "t1": "J", "t2": "Q", "t3": "T", "t4": "T"}
    ranks |= {"stock": "AQKQTA", "waste": "J3J29"}
    piles = {name: " ".join(rank + "C" for rank in pile) for name, pile in ranks.items()}
    game = board("aces-and-kings", **piles)
    table, plain = ReducedTable(game.variant), Table(game.variant)
    assert table.digging.is_hopeless(table.whole(game))
    start = plain.whole(game)
    search = Search(MoveGenerator(plain, start), start, game.variant.weights, random.Random(0))
    assert Proof(game, search).advance(100_000).verdict == "unwinnable"


def test_a_line_is_legal_where_a_spot_is_empty_before_the_stock_is():
    variant, rng, wins = VARIANTS["aces-and-kings"], random.Random(1), 0
    for _ in range(400):
        game, judge = nearly_cleared(variant, 25, rng), Judge(variant)
        for move in judge.advance(judge.begin(game, variant.weights), 100).line:
            game.play(move)
        wins += game.cleared
    assert wins >= 300
