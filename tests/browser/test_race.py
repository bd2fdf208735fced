"""Whole races in real browsers."""

import re

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from tests.browser.picker_driver import pick_game
from tests.browser.room_driver import RoomDriver


@pytest.mark.parametrize(
    ("slug", "winners_way", "rivals_way"),
    [("box-kite", "drag", "touch-drag"), ("deuces-and-queens", "click", "touch-drag")],
)
def test_two_friends_race_from_the_home_page_to_the_leaderboard(
    site, new_page, slug, winners_way, rivals_way
):
    # Animations only cost time here; the other races keep them.
    ann = RoomDriver(site, new_page(site, reduced_motion="reduce")).make("Ann", VARIANTS[slug].name)
    bo = RoomDriver(site, new_page(site, phone=True)).join(ann.link, "Bo")
    bo.press("I am ready")
    expect(ann.cell("Bo", "mark")).to_be_visible()
    ann.press("I am ready")
    ann.skip_countdown()

    assert ann.table.wait().piles() == bo.table.wait().piles()
    bo.bank_a_card(rivals_way)
    banked = VARIANTS[slug].banked_at_start + 1
    expect(ann.page.locator(".rival b")).to_have_text(str(banked))
    line = ann.winning_line()
    site.allow_time_for(line)
    ann.table.play(line, winners_way)
    expect(bo.announcements).to_contain_text("Ann solved it in")
    bo.resign()

    expect(ann.heading).to_have_text("You win round 1!")
    expect(bo.heading).to_have_text(re.compile("Ann.* wins"))
    expect(bo.cell("Bo", "rank")).to_have_text("2")
    expect(bo.page.locator(".highlight")).to_contain_text(f"{banked} card")
    time = bo.cell("Ann", "result").inner_text().split()[-1]
    ann.page.goto(f"/leaderboards/{slug}")
    own_row = ann.page.locator("tr.you").first
    expect(own_row).to_contain_text("Ann")
    ann.page.goto(f"/leaderboards/{slug}?by=time")
    expect(own_row).to_contain_text(time)


def test_one_room_clears_a_deal_of_each_other_variant(site, new_page):
    ann = RoomDriver(site, new_page(site, reduced_motion="reduce")).make("Ann")
    rival = site.guest("Bo").enter(ann.code)
    others = [variant for variant in VARIANTS.values() if not variant.featured]
    ann.page.get_by_label("Rounds").select_option("1")
    for variant in others:
        ann.page.get_by_text("More settings").click()
        pick_game(ann.page, variant.slug)
        ann.page.get_by_role("combobox", name="Deals").select_option("any")
        ann.page.locator("#how-to-play summary").click()
        expect(ann.page.locator(f'[data-rules-of="{variant.slug}"]')).to_be_visible()
        ann.press("Start now")
        ann.skip_countdown()
        assert rival.until("board")["variant"] == variant.slug
        ann.clear()
        rival.resign()
        rival.phase("results")
        ann.page.reload()
        expect(ann.cell("Ann", "points")).to_have_text("1")
