from itertools import cycle

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS, full_games, sizes_of
from tests.browser.axe import assert_accessible
from tests.browser.practice_driver import expect_step, take_the_lesson
from tests.browser.table_driver import TableDriver

WAYS = ["touch", "touch", "touch-drag", "keyboard", "click", "drag"]
GAMES = [game.slug for game in full_games()]


@pytest.mark.parametrize(("slug", "way"), list(zip(GAMES, cycle(WAYS))))
def test_a_lesson_can_be_completed(site, new_page, slug, way):
    page = new_page(site, phone=way.startswith("touch"))
    page.goto(f"/rules/{slug}#practice")
    take_the_lesson(page, slug, way)
    smallest = sizes_of(VARIANTS[slug])[0]
    expect(page.get_by_role("link", name="Play solo")).to_have_attribute(
        "href", f"/play/{smallest.slug}"
    )


def test_a_rules_picture_shows_each_rank_once_and_backs_in_colour(site, new_page):
    page = new_page(site, phone=True)
    page.goto("/rules/box-kite")
    expect(page.locator(".card-face").first).to_be_visible()
    expect(page.locator(".card-large-rank:visible")).to_have_count(0)
    expect(page.locator(".card-back").first).to_have_css("border-top-color", "rgb(156, 42, 48)")


def test_the_practice_explains_a_stray_move_and_follows_an_equal_one(site, new_page):
    page = new_page(site, phone=True)
    page.goto("/rules/deuces-and-queens")
    expect(page.locator("#sample-table [data-card]").first).to_be_visible()
    assert_accessible(page)
    page.get_by_role("link", name="Learn it").tap()
    table, status = TableDriver(page), page.locator("#practice").get_by_role("status")
    expect_step(page, 1)
    dealt = table.piles()

    table.move("r1>t1", "touch-drag")
    expect(status).to_have_text("This pile takes: 8 or 10.")
    table.move("r3>t1", "touch-drag")
    expect(status).to_contain_text("That is allowed, but")
    assert table.piles() == dealt
    assert_accessible(page)

    table.move("r1>u3", "touch-drag")
    expect_step(page, 2)
    assert table.marked("suggested-target") == ["u3"]
    page.touchscreen.tap(*table.aim("r2", "d1")[0])
    assert table.piles()["r2"] == dealt["r2"]

    page.go_back()
    expect(page.get_by_role("heading", name="Three things to know")).to_be_visible()
