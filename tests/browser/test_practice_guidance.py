"""The practice keeps its step, shows where to press, and starts no clock that was not asked for."""

import re
import time

import pytest
from playwright.sync_api import expect

from games.engine.variants import full_games
from tests.browser.practice_driver import (
    SLOW_TAP_SECONDS,
    expect_step,
    expect_the_end,
    steps_of,
    take_the_lesson,
    tap,
)
from tests.browser.table_driver import TableDriver, split_move
from tests.browser.table_games import Solo
from tests.browser.test_first_game import LEARN, SKIP, answer, offer_on, started

BLUE = re.compile(r"\((80|181), \d+, 255")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).tap()


def test_a_reload_or_another_language_keeps_the_step_and_opening_it_anew_does_not(site, new_page):
    page = new_page(site, phone=True, reduced_motion="reduce")
    table, count = TableDriver(page), page.locator("[data-slot=count]")
    page.goto("/rules/deuces-and-queens#practice")
    table.move("r1>u3", "touch")
    for _ in range(3):
        press(page, "Show me")
    expect_step(page, 4)
    played = table.piles()
    page.reload()
    expect_step(page, 4)
    page.get_by_role("combobox", name="Language").select_option("de")
    expect(count).to_have_text("Schritt 4 von 9")
    assert table.piles() == played
    page.get_by_role("combobox", name="Sprache").select_option(index=0)
    page.get_by_role("link", name="Leave the practice").tap()
    page.get_by_role("link", name=LEARN).tap()
    take_the_lesson(page, "deuces-and-queens", "touch")
    page.reload()
    expect_the_end(page)
    press(page, "Practise again")
    page.reload()
    expect_step(page, 1)


def test_leaving_the_practice_or_its_offer_deals_no_solo_game(site, new_page):
    page, before = new_page(site, phone=True, newcomer=True), started(site)
    page.goto("/play/box-kite-sprint")
    expect(offer_on(page)).to_be_visible()
    page.keyboard.press("Escape")
    press(page, "Start the game")
    answer(page, LEARN)
    press(page, "Show me")
    page.reload()
    expect_step(page, 2)
    page.go_back()
    press(page, "Start the game")
    answer(page, LEARN)
    expect_step(page, 1)
    page.get_by_role("link", name="Leave the practice").tap()
    expect(page.locator("#undealt")).to_be_visible()
    page.reload()
    expect(page.locator("#undealt")).to_be_visible()
    assert started(site) == before
    press(page, "Start the game")
    TableDriver(page).wait()


def test_the_practice_that_new_deal_offers_outlasts_a_reload_and_back_deals_nothing(site, new_page):
    game = Solo(site, "deuces-and-queens", r1="2H")
    page, before = new_page(site, phone=True, guest=game.guest, newcomer=True), started(site)
    page.goto(f"/attempts/{game.attempt}")
    TableDriver(page).wait().press("deal")
    page.locator("#new-deal").get_by_label("Game").first.select_option("box-kite")
    press(page, "Deal")
    answer(page, LEARN)
    press(page, "Show me")
    page.reload()
    expect_step(page, 2)
    page.go_back()
    expect(page.locator("#new-deal")).to_be_visible()
    expect(page.locator("#new-deal [aria-busy]")).to_have_count(0)
    assert started(site) == before
    press(page, "Deal")
    answer(page, SKIP)
    expect(page.get_by_role("heading", level=1)).to_have_text("Box Kite")


def test_a_shared_deal_offers_the_practice_and_then_deals_its_cards(site, new_page):
    game = Solo(site, "box-kite", t1="QD 7H", t2="8C").after("t1>t2")
    game.socket.resign()
    deal_of = "SELECT deal_id FROM attempts_attempt WHERE id = %s"
    [(deal,)] = site.sql(deal_of, game.attempt)
    page, before = new_page(site, phone=True, newcomer=True), started(site)
    page.goto(f"/deals/{deal}")
    page.get_by_label("Your name").fill("Bo")
    press(page, "Play these cards")
    # It comes up under the finger, where a tap at once would be taken for half of a double tap.
    offer_on(page).get_by_role("button", name=LEARN).click()
    press(page, "Show me")
    page.reload()
    take_the_lesson(page, "box-kite", "touch", start=2)
    assert started(site) == before
    press(page, "Start the game")
    TableDriver(page).wait()
    assert site.sql(deal_of, int(page.url.rpartition("/")[2]))[0][0] == deal
    assert page.request.get("/api/v1/me").json()["player"]["name"] == "Bo"


@pytest.mark.parametrize("slug", [game.slug for game in full_games()])
def test_signs_show_home_and_slow_taps_on_them_do_the_hard_steps(site, new_page, slug):
    page = new_page(site, phone=True, reduced_motion="reduce")
    table, sign = TableDriver(page), page.locator(".practice-sign b")

    def press_sign(words, seconds=SLOW_TAP_SECONDS):
        expect(sign).to_have_text(words)
        expect(sign).to_be_in_viewport(ratio=0.99)
        box = sign.bounding_box()
        tap(table, (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2), seconds)

    page.goto(f"/rules/{slug}#practice")
    expect(sign).to_have_text("Home: the foundations")
    frame = page.locator(".practice-sign").bounding_box()
    for pile in page.locator(".practice .pile").all():
        box = pile.bounding_box()
        x, y = box["x"] + 5 - frame["x"], box["y"] + 5 - frame["y"]
        framed = 0 < x < frame["width"] and 0 < y < frame["height"]
        assert framed == (pile.get_attribute("data-role") == "foundation")
    for number, step in enumerate(steps_of(slug), start=1):
        expect_step(page, number)
        if step.hold:
            press_sign("Press here for one second", 1)
            press_sign("Tap here")
            continue
        source, target, count = split_move(step.move)
        if count * step.times == 1:
            press(page, "Show me")
            continue
        press_sign("Tap here")
        if source in table.marked("spread-out"):
            press_sign("Tap here")
        expect(sign).to_be_hidden()
        tap(table, table.aim(target, target)[0], SLOW_TAP_SECONDS)
    expect_the_end(page)


@pytest.mark.parametrize("slug", [game.slug for game in full_games()])
def test_the_target_stays_blue_and_the_end_puts_no_button_under_a_finger(site, new_page, slug):
    page = new_page(site, phone=True, reduced_motion="reduce")
    table, steps = TableDriver(page), steps_of(slug)
    page.goto(f"/rules/{slug}#practice")
    source, target, _ = split_move(steps[0].move)
    tap(table, table.aim(source, target)[0], 0.03)
    marked = page.locator(".target-top.suggested-target-top")
    expect(marked.locator(".card-face").or_(marked).last).to_have_css("background-color", BLUE)
    arrow = table.pile(target).locator(".pile-tag").bounding_box()
    assert page.locator(".practice-sign b").bounding_box()["y"] >= arrow["y"] + arrow["height"]
    cards_begin = page.locator(".practice .pile").first.bounding_box()["y"]
    for _ in range(len(steps) + sum(bool(step.hold) for step in steps)):
        press(page, "Show me")
    expect_the_end(page)
    for button in page.locator(".practice .button:visible").all():
        box = button.bounding_box()
        assert box["y"] + box["height"] <= cards_begin


def test_a_late_second_tap_on_play_solo_leaves_the_offer_open(site, new_page):
    page = new_page(site, phone=True, newcomer=True)
    page.goto("/")
    solo = page.get_by_role("button", name="Play solo")
    solo.tap()
    expect(offer_on(page)).to_be_visible()
    box, table = solo.bounding_box(), TableDriver(page)

    def tap_later(point):
        table.touch("touchStart", point, timestamp=time.time() + 5)
        table.touch("touchEnd", timestamp=time.time() + 5)

    tap_later((box["x"] + box["width"] / 2, box["y"] + box["height"] / 2))
    expect(offer_on(page)).to_be_visible()
    tap_later((4, 4))
    expect(offer_on(page)).to_be_hidden()


def test_a_result_says_when_its_count_is_more_than_the_table_shows(site, new_page):
    game = Solo(site, "box-kite", t1="2H", t2="3S").after("t1>u3 u3>t2")
    game.socket.resign()
    page = new_page(site, phone=True, guest=game.guest)
    page.goto(f"/attempts/{game.attempt}")
    expect(page.locator("#result")).to_contain_text("At your best, 9 of 104 cards home")


def test_a_room_has_no_link_where_the_practices_last_button_was(site, new_page):
    guest = site.guest()
    page = new_page(site, phone=True, guest=guest)
    page.goto("/r/" + guest.post("/rooms", variant="box-kite")["code"])
    expect(page.locator("#lobby")).to_be_visible()
    expect(page.locator(".site-header nav")).to_be_hidden()
