import json
import re
from dataclasses import replace

import pytest
from django.utils.html import strip_tags

from games.engine.records import read_record
from games.engine.variants import VARIANTS, full_games
from games.sentences.techniques import link_to
from games.solver.techniques import techniques_of

pytestmark = pytest.mark.django_db


def sample_on(page):
    return json.loads(re.search(r'<script id="sample"[^>]*>(.*?)</script>', page)[1])


def words_of(client, slug):
    return " ".join(strip_tags(client.get(f"/rules/{slug}", follow=True).text).split())


@pytest.mark.parametrize("slug", VARIANTS)
def test_a_lesson_is_legal_play_on_a_true_deal(client, slug):
    sample = sample_on(client.get(f"/rules/{slug}", follow=True).text)
    moves = [each["move"] for each in sample["steps"] if each["move"] for _ in range(each["times"])]
    record = {"variant": sample["variant"], "piles": sample["opening"], "moves": moves}
    game = read_record(json.dumps(record).encode()).replay()
    assert 5 <= len(game.undo_stack) <= 10
    assert game.banked > VARIANTS[slug].game.banked_at_start
    assert any(step["hold"] for step in sample["steps"])


@pytest.mark.parametrize("slug", VARIANTS)
def test_the_text_agrees_with_the_declaration(client, slug):
    variant, words = VARIANTS[slug], words_of(client, slug)
    assert f"The {variant.cards} cards come from {variant.decks} deck" in words
    assert not re.search(r"\b(bank|clear|resign|tableau)", words.split('{"variant"')[0], re.I)
    assert f"lasts up to {variant.race_minutes} minutes" in words
    if variant.stock is not None:
        assert f"{variant.piles[variant.stock].dealt} cards in the stock" in words
        assert ("One pass through the stock" in words) != variant.redeals


@pytest.mark.parametrize(
    ("slug", "point"),
    [
        ("box-kite", "Keep an Ace or King for last"),
        ("deuces-and-queens", "Runs never move as a group"),
        ("deuces-and-queens", "King and Ace are neighbours in the columns"),
        ("deuces-and-queens", "An empty column stays empty"),
        ("freecell", "4 cells and 8 columns of 6–7 cards"),
        ("freecell", "one card more than there are empty cells"),
        ("box-kite", "52 cards come from 2 decks. Only these suits are used: ♥ and ♠"),
        ("deuces-and-queens", "3 reserves of 6 cards, 5 columns and 29"),
    ],
)
def test_what_other_descriptions_leave_open_is_stated(client, slug, point):
    assert point in words_of(client, slug)


@pytest.mark.parametrize("variant", VARIANTS.values(), ids=VARIANTS)
def test_each_technique_that_a_hint_can_name_is_explained_once_with_a_picture(client, variant):
    assert techniques_of(variant)
    for technique in techniques_of(variant):
        link = link_to(technique, variant)
        path, anchor = link["url"].split("#")
        page = client.get(path).text
        [section] = re.findall(rf'id="{anchor}">(.*?)</section>', page, re.S)
        assert link["name"] in section
        assert 'class="picture"' in section


def test_a_variant_with_no_text_gets_a_page_from_its_declaration(client, monkeypatch):
    new = replace(VARIANTS["klondike"], slug="one-pass", name="One Pass", redeals=False)
    monkeypatch.setitem(VARIANTS, new.slug, new)
    page = client.get("/rules/one-pass").text
    assert "only once" in page
    assert "#practice" not in page
    assert len(sample_on(page)["opening"]["t7"]) == 7


def test_the_index_leads_to_every_game_in_order(client):
    assert re.findall(r'rules-choice" href="/rules/([^"]+)"', client.get("/rules").text) == [
        game.slug for game in full_games()
    ]


def test_a_slug_may_be_typed_loosely(client):
    assert client.get("/rules/Box Kite").url == "/rules/box-kite"
    assert client.get("/rules/box-kite-sprint").url == "/rules/box-kite"
    assert client.get("/rules/spider").status_code == 404
