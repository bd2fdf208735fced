from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.attempts.starting import start_solo
from games.deals import stocking
from games.deals.models import Deal
from games.deals.pool import claim_deal, deal_from_seed, want
from games.engine.game import Game
from games.engine.shuffle import deal_cards
from games.engine.variants import VARIANTS
from games.errors import Unavailable
from games.players.operations import create_guest
from tests.support.deals import same_deals_each_time
from tests.support.games import resign, stock_pool
from tests.support.refusals import raises_saying

BOX_KITE = VARIANTS["box-kite"]
STOCKED = sorted(slug for slug, variant in VARIANTS.items() if variant.game.featured)


def test_pooled_deals_have_a_random_seed_and_a_line_that_clears(db):
    stocker = stocking.Stocker()
    assert all(stocker.add_proven_deal() for _ in STOCKED)
    deals = list(Deal.objects.all())
    assert sorted(deal.slug for deal in deals) == STOCKED
    assert len({deal.seed for deal in deals}) == len(STOCKED)
    for deal in deals:
        assert len(bytes.fromhex(deal.seed)) == 16
        game = Game(deal.variant, deal_cards(deal.variant, deal.seed))
        assert game.opening == deal.opening
        for move in deal.solution:
            game.play(move)
        assert game.cleared
        assert deal.secret


def test_other_variants_are_stocked_only_once_wanted(db):
    for slug in STOCKED:
        stock_pool(slug, 2, for_bots=True)
    stocker = stocking.Stocker()
    assert not stocker.add_proven_deal()
    want(VARIANTS["aces-and-kings"])
    assert not stocker.add_graded_deal()
    assert stocker.add_proven_deal()
    assert Deal.objects.latest("pk").slug == "aces-and-kings"


def test_a_graded_deal_comes_with_its_bots_games(db):
    for slug in STOCKED:
        stock_pool(slug, 2, for_bots=True)
        if slug != "deuces-and-queens":
            stock_pool(slug, 2, for_bots=True, difficulty="easy")
    with same_deals_each_time():
        assert stocking.Stocker().add_graded_deal()
    deal = Deal.objects.latest("pk")
    assert deal.slug == "deuces-and-queens"
    assert deal.difficulty in ("easy", "medium", "hard")
    assert set(deal.bot_games) == {"novice", "regular", "expert"}


def test_claims_spare_the_deals_that_cost_more(db):
    [graded] = stock_pool(difficulty="hard", for_bots=True)
    [for_bots] = stock_pool(for_bots=True)
    [plain] = stock_pool()
    assert [claim_deal(BOX_KITE) for _ in range(4)] == [plain, for_bots, graded, None]


@pytest.mark.django_db(transaction=True)
def test_each_deal_is_claimed_once():
    def claim(_):
        try:
            return claim_deal(BOX_KITE)
        finally:
            connection.close()

    deals = stock_pool(count=12)
    with ThreadPoolExecutor(4) as threads:
        claimed = [deal.pk for deal in threads.map(claim, range(16)) if deal]
    assert sorted(claimed) == [deal.pk for deal in deals]


def test_a_dry_pool_never_gives_an_unproven_deal_and_costs_no_game(db):
    ann = create_guest("Ann")
    current = start_solo(ann, BOX_KITE, seed="a")
    with raises_saying(Unavailable, "shuffling"):
        start_solo(ann, BOX_KITE)
    assert list(ann.attempts.values_list("pk", "state")) == [(current.pk, "playing")]


def test_a_typed_code_is_proven_once_its_deal_has_closed_and_no_sooner(db):
    [deal] = stock_pool(difficulty="hard")

    def typed(variant=BOX_KITE):
        copy = deal_from_seed(variant, f" {deal.seed.upper()} ")
        return copy.solution, copy.difficulty

    assert typed() == ([], "")
    attempt = start_solo(create_guest("Ann"), BOX_KITE)
    assert typed() == ([], "")
    resign(attempt)
    assert typed() == (deal.solution, "hard")
    assert typed(VARIANTS["klondike"]) == ([], "")


def test_a_typed_code_is_looked_up_along_an_index_with_no_sorting(db):
    with CaptureQueriesContext(connection) as queries, connection.cursor() as cursor:
        deal_from_seed(BOX_KITE, "picnic")
        if connection.vendor == "postgresql":  # Or it would rightly scan so small a table.
            cursor.execute("SET LOCAL enable_seqscan = off")
        cursor.execute(f"{connection.ops.explain_query_prefix()} {queries[0]['sql']}")
        plan = str(cursor.fetchall())
    assert "deals_by_seed" in plan
    assert not {"B-TREE", "Sort"} & {*plan.split()}
