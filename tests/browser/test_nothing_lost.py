"""Loading a page ends no game, and no move vanishes without a word."""

import re

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.room_driver import Link
from tests.browser.table_driver import TableDriver
from tests.browser.table_games import Solo
from tests.support.clients import skip_countdown, start_race

LADDER = {"t1": "QD 7H", "t2": "8C", "t3": "6S", "t4": "8D"}


def open_over_a_link(game, new_page):
    page = new_page(game.site, guest=game.guest, phone=True)
    link = Link(page)
    page.goto(f"/attempts/{game.attempt}")
    return TableDriver(page).wait(), link


def test_links_back_and_reloads_end_no_game_and_new_deal_names_the_one_it_ends(site, new_page):
    game = Solo(site, "box-kite", **LADDER)
    other = game.guest.post("/solo", variant="klondike", seed="a")["attempt"]
    page = new_page(site, guest=game.guest, phone=True)
    page.goto("/play/box-kite?seed=another")
    dialog = page.locator("#new-deal")
    expect(dialog).to_contain_text("gives up this game")
    expect(page).to_have_url(f"{site.url}/attempts/{game.attempt}")
    dialog.get_by_role("button", name="Cancel").click()
    page.get_by_role("button", name="New deal").click()
    expect(dialog.locator("[name=seed]")).to_have_value("")
    dialog.get_by_label("Game", exact=False).first.select_option("klondike")
    expect(dialog).to_contain_text("gives up your unfinished game of Klondike")
    assert_accessible(page)
    dialog.get_by_role("button", name="Deal", exact=True).click()
    expect(page).not_to_have_url(re.compile(f"/{game.attempt}$"))
    page.go_back()
    TableDriver(page).wait()
    assert game.stored()["state"] == "playing"

    page.goto(f"/attempts/{other}")
    page.reload()
    # While it keeps room for a review, it fills a phone and has no backdrop.
    expect(page.locator("#result:not(.roomy)")).to_be_visible()
    page.touchscreen.tap(4, 4)
    expect(page.locator("#result")).to_be_hidden()
    page.goto("/")
    expect(page.locator(".waiting-row")).to_have_count(2)
    assert_accessible(page)


def test_a_ghost_race_resumes_and_a_practice_restarts_where_it_began(site, new_page):
    game = Solo(site, "box-kite", **LADDER).after("t1>t2 t2>t3")
    deal = site.sql("SELECT deal_id FROM attempts_attempt WHERE id = %s", game.attempt)[0][0]
    game.socket.resign()
    ghost_race = f"/deals/{deal}/ghost-race"
    assert game.guest.post(ghost_race) == game.guest.post(ghost_race)
    game.attempt = game.guest.post(f"/attempts/{game.attempt}/play-on", n=2)["attempt"]
    table = game.open(new_page)
    start = table.piles()
    table.play(["t3>t4"])
    table.press("restart")
    table.confirm("Restart")
    table.wait_until_saved()
    assert table.piles() == start


def test_another_tab_sends_what_a_closed_one_left_unsaved(site, new_page):
    game = Solo(site, "box-kite", **LADDER)
    table, link = open_over_a_link(game, new_page)
    other = table.page.context.new_page()
    other.goto(table.page.url)
    TableDriver(other).wait()
    link.cut()
    table.play(["t1>t2", "t2>t3"])
    table.page.close()
    other.evaluate("dispatchEvent(new Event('focus'))")
    expect(other.locator(".play")).to_have_attribute("data-moves", "2")
    assert game.stored(TableDriver(other))["moves"] == ["t1>t2", "t2>t3"]


def test_offline_a_hint_is_refused_and_moves_behind_a_pause_are_reported(site, new_page):
    game = Solo(site, "box-kite", **LADDER)
    table, link = open_over_a_link(game, new_page)
    page, asked = table.page, []
    page.on("request", lambda request: asked.append(request.url))
    link.cut()
    table.play(["t1>t2", "t2>t3"])
    page.keyboard.press("Shift+H")
    expect(table.message).to_contain_text("You need a connection")
    game.socket.send("pause", attempt=game.attempt)
    game.socket.until("board")
    link.mend()
    expect(page.locator(".loss-notice")).to_contain_text(re.compile("save 2 moves.*paused"))
    assert {url.removeprefix(site.url) for url in asked if "/static/" not in url} == {"/healthz"}


def test_offline_the_table_stops_at_the_limit_and_then_says_what_missed_it(site, new_page):
    ann = site.guest("Ann")
    socket, rival = start_race(site, ann, site.guest("Bo"))
    page = new_page(site, phone=True, guest=ann)
    link = Link(page)
    page.clock.install()
    page.goto(f"/r/{socket.room['code']}")
    table = TableDriver(page).wait()
    link.cut()
    # A second move might need the card that the first uncovers, which only the server can turn.
    table.play([site.solution(socket.attempt)[0], "undo"])
    page.clock.fast_forward("59:00")
    expect(table.link).to_contain_text("Time is up")
    expect(page.locator(".board.playable")).to_have_count(0)
    socket.resign()
    rival.resign()
    socket.phase("results")
    link.mend()
    expect(page.locator(".loss-notice")).to_contain_text("could not save 2 moves")
    page.on("dialog", lambda dialog: dialog.dismiss())
    page.goto("/")


def test_any_page_tells_of_moves_left_unsaved_in_a_game_that_has_ended(site, new_page):
    game = Solo(site, "box-kite", **LADDER)
    table, link = open_over_a_link(game, new_page)
    link.cut()
    table.play(["t1>t2", "t2>t3"])
    later = table.page.context.new_page()
    table.page.close()
    game.socket.resign()
    later.goto("/")
    expect(later.locator(".loss-notice")).to_contain_text("2 moves of an earlier game")


def test_a_link_lost_in_the_countdown_is_told_and_then_the_cards_come(site, new_page):
    ann = site.guest("Ann")
    code = ann.post("/rooms", variant="box-kite")["code"]
    host, rival = ann.enter(code), site.guest("Bo").enter(code)
    page = new_page(site, phone=True, guest=ann)
    link = Link(page)
    link.last_phase = "countdown"
    page.goto(f"/r/{code}")
    expect(page.locator("#lobby")).to_be_visible()
    host.send("start")
    expect(page.locator("#countdown")).to_be_visible()
    link.cut()
    skip_countdown(site, host, rival)
    expect(page.locator("#offline")).to_be_in_viewport()
    link.mend()
    link.release()
    TableDriver(page).wait()


def test_new_deal_opens_at_its_top_on_a_phone_held_sideways(site, new_page):
    table = Solo(site, "box-kite", **LADDER).open(new_page, phone=True)
    table.resize(640, 320)
    table.press("deal")
    expect(table.page.locator("#new-deal h2")).to_be_in_viewport(ratio=1)
