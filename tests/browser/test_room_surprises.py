"""The room's page keeps up with second taps, lost links and what changed between rounds."""

import json
import re
import time

import pytest
from playwright.sync_api import expect

from tests.browser.picker_driver import pick_game
from tests.browser.room_driver import Link, RoomDriver, until_a_bank
from tests.support.clients import skip_countdown

COUNT_WAKE_LOCKS = """window.awake = 0;
navigator.wakeLock.request = async () => (window.awake++, { release: () => window.awake-- });"""


@pytest.fixture
def visitor(site, new_page):
    return lambda **options: RoomDriver(site, new_page(site, **options))


def test_a_watcher_outlasts_a_lock_and_a_lost_link_and_gives_a_name_to_sit_down(site, visitor):
    host = site.guest("Ann")
    socket = host.enter(code := host.post("/rooms", variant="box-kite")["code"])
    bo = visitor(phone=True)
    link = Link(bo.page)
    bo.watch(f"/r/{code}").sees("lobby")
    socket.send("settings", locked=True)
    expect(bo.page.locator(".ready-bar")).to_contain_text("locked")
    link.cut()
    socket.send("add_bot", strength="novice")
    link.mend()
    expect(bo.row("Wren Bot")).to_be_visible()

    socket.send("settings", locked=False)
    bo.press("Take a seat")
    bo.sees("join").page.get_by_label("Your name").fill("Bo")
    bo.press("Take a seat")
    expect(bo.row("Bo")).to_contain_text("you")


def test_a_double_tap_acts_once_and_neither_it_nor_a_late_frame_is_scolded(site, visitor):
    ann = visitor()
    link = Link(ann.page)
    ann.make("Ann")
    link.send(type="watch", player=1)
    twice = "button => { button.click(); button.click(); }"
    for name in ("Novice", "Regular", "Expert", "👋"):
        ann.page.get_by_role("button", name=name, exact=True).evaluate(twice)
    expect(ann.announcements).to_contain_text("👋")
    expect(ann.page.locator("#roster tr")).to_have_count(4)
    ann.page.get_by_text("More settings").click()
    ann.page.locator("#removable").evaluate(
        "list => { list.children[0].click(); list.children[1].click(); }"
    )
    # The server answers in order, so all the rest has been answered when this shows.
    ann.page.get_by_label("Rounds").select_option("5")
    expect(ann.page.locator("#lobby header")).to_contain_text("5 rounds")
    assert ann.page.locator("#roster tr").count() == 3
    assert ann.page.locator(".toast").text_content() == ""
    assert "no_race_on" in "".join(link.heard)


def test_between_rounds_changes_stay_in_view_and_the_screen_stays_on(site, visitor):
    ann = visitor()
    ann.page.add_init_script(COUNT_WAKE_LOCKS)
    ann.make("Ann")
    ann.page.get_by_label("Rounds").select_option("2")
    rival = site.guest("Bo").enter(ann.code)

    def play_round():
        ann.press("Start now")
        skip_countdown(site, rival)
        ann.resign()
        ann.sees("spectate")
        assert ann.page.evaluate("awake") == 1
        rival.play(until_a_bank(site.solution(rival.attempt)))
        rival.resign()
        ann.sees("lobby")

    play_round()
    ann.press("Stop the timer")
    assert ann.page.evaluate("awake") == 1
    pick_game(ann.page, "deuces-and-queens")
    expect(ann.page.locator("#lobby header")).to_contain_text("The next game is Deuces and Queens.")
    play_round()
    expect(ann.page.locator("#lobby header")).not_to_contain_text("The next game")
    assert ann.page.evaluate("awake") == 0

    podium = ann.page.locator(".podium-caption a").get_attribute("href")
    with ann.page.expect_popup() as opened:
        ann.page.locator(".podium-caption a").click()
    expect(opened.value.locator("tr", has_text="Bo")).to_contain_text("Won 2 rounds")
    with opened.value.expect_event("close"):
        ann.press("Start now")
    skip_countdown(site, rival)
    rival.resign()
    ann.resign()
    expect(ann.page.get_by_role("link", name="Previous series")).to_have_attribute("href", podium)


def lose_settings(browser_end):
    server_end = browser_end.connect_to_server()
    browser_end.on_message(
        lambda text: json.loads(text)["type"] == "settings" or server_end.send(text)
    )


def test_older_news_of_the_room_undoes_no_choice_but_a_lost_choice_is_taken_back(site, visitor):
    ann = visitor()
    page = ann.page
    page.route_web_socket(re.compile("/ws/"), lose_settings)
    page.clock.install()
    page.clock.pause_at(time.time() + 60)
    ann.make("Ann", "Box Kite")
    game = page.get_by_role("combobox", name="Game")
    game.select_option("deuces-and-queens")
    site.guest("Bo").enter(ann.code)
    expect(ann.row("Bo")).to_be_visible()
    expect(game).to_have_value("deuces-and-queens")
    page.clock.run_for(3000)
    expect(game).to_have_value("box-kite")
