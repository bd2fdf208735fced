"""The home page, and what every page has."""

import re

from playwright.sync_api import expect

from tests.browser.room_driver import RoomDriver, assert_fit_for_all


def test_the_main_action_is_on_a_phones_first_screen_and_a_bad_name_loses_nothing(site, new_page):
    page = new_page(site, phone=True)
    page.goto("/")
    make_a_room = page.get_by_role("button", name="Make a room")
    expect(make_a_room).to_be_in_viewport(ratio=1)
    page.get_by_role("radio", name="Klondike", exact=True).check()
    page.get_by_label("Your name").fill("x" * 25)
    make_a_room.click()
    expect(page.get_by_role("alert")).to_contain_text("too long")
    assert_fit_for_all(page)

    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", level=1)).to_have_text("Klondike")


def test_a_first_visit_sees_one_game_one_size_and_three_ways_to_play(site, new_page):
    page = new_page(site, phone=True, newcomer=True)
    page.goto("/")
    main = page.get_by_role("main")
    ways = ["Make a room", "Race now", "Play solo"]
    expect(main.get_by_role("button")).to_have_text([*ways, "Join"])
    for way in ways:
        expect(main.get_by_role("button", name=way)).to_be_in_viewport(ratio=1)
    expect(main.get_by_role("radio", checked=True)).to_have_count(2)
    expect(main.locator("a:visible, select")).to_have_count(0)


def test_a_members_club_and_unfinished_game_are_on_the_first_screen(site, new_page):
    ann = site.guest("Ann")
    for name in ("The Sunday Table of the Whole Family", "Fridays", "Mondays"):
        ann.post("/clubs", name=name, variant="box-kite")
    ann.solo(seed="home").close()
    page = new_page(site, phone=True, guest=ann)
    page.goto("/")
    expect(page.locator(".waiting-row:visible")).to_contain_text(["Fridays", "Continue"])
    expect(page.get_by_role("heading", level=1)).to_contain_text("Sunday Table")
    expect(page.get_by_role("link", name="Open the club")).to_be_in_viewport(ratio=1)
    assert_fit_for_all(page)
    page.get_by_text("Show 1 more").tap()
    expect(page.get_by_role("link", name="Mondays")).to_be_visible()


def test_race_now_needs_no_name_and_fills_up_with_labelled_bots(site, new_page):
    visitor = RoomDriver(site, new_page(site))
    visitor.page.goto("/")
    visitor.page.get_by_role("radio", name="Deuces and Queens").check()
    visitor.press("Race now")
    expect(visitor.page.locator('[data-slot="timer"]')).to_have_text(re.compile(r"\d+ s"))
    site.skip(10)
    visitor.skip_countdown()
    visitor.table.wait()
    expect(visitor.page.locator(".rival small").first).to_have_text("Bot")


def test_play_solo_deals_at_once(site, new_page):
    visitor = RoomDriver(site, new_page(site))
    visitor.page.goto("/")
    visitor.page.get_by_role("radio", name="Full").check()
    visitor.press("Play solo")
    dealt = visitor.table.wait().piles()
    assert len(dealt["t12"]) == 8
    visitor.page.goto("/play/box-kite?seed=%20")  # A blank seed is no seed.
    assert visitor.table.wait().piles() == dealt


def test_races_start_on_sprint_and_remember_the_players_choice(site, new_page):
    visitor = RoomDriver(site, new_page(site, phone=True))
    page = visitor.page
    sprint, full = (page.get_by_role("radio", name=size) for size in ("Sprint", "Full"))
    page.goto("/")
    page.get_by_role("radio", name="FreeCell").tap()
    expect(sprint).to_be_disabled()
    expect(full).to_be_checked()
    page.get_by_role("radio", name="Deuces and Queens").tap()
    page.get_by_label("Your name").fill("Ann")
    visitor.press("Make a room")
    expect(visitor.heading).to_have_text("Deuces and Queens Sprint")
    expect(sprint).to_be_checked()
    full.check()
    expect(visitor.heading).to_have_text("Deuces and Queens")

    page.goto("/")
    expect(page.get_by_role("radio", name="Deuces and Queens")).to_be_checked()
    expect(full).to_be_checked()
    sprint.tap()
    visitor.press("Play solo")
    visitor.table.wait()
    expect(page).to_have_title(re.compile("Deuces and Queens Sprint"))


def test_the_theme_follows_the_system_until_it_is_chosen(site, new_page):
    page = new_page(site, color_scheme="dark")
    page.goto("/")
    toggle = page.get_by_role("button", name="Dark theme")
    expect(toggle).to_have_attribute("aria-pressed", "true")
    toggle.click()
    assert 'data-theme="light"' in page.goto("/no-such-page").text()
    expect(page.locator(".panel")).to_have_css("background-color", "rgb(251, 247, 236)")
    page.context.clear_cookies()
    page.reload()
    assert_fit_for_all(page)
