"""The practice is offered before a first game, by every way in, until it is taken or skipped."""

import re
from itertools import takewhile

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.practice_driver import (
    expect_step,
    steps_of,
    take_the_lesson,
    tap,
    tap_card_then_pile,
)
from tests.browser.room_driver import RoomDriver
from tests.browser.table_driver import TableDriver

LEARN, SKIP = "Learn it in a minute", "Skip the practice"


def offer_on(page):
    return page.get_by_role("dialog", name=re.compile("Is (Box Kite|Deuces and Queens) new to you"))


def answer(page, words):
    offer_on(page).get_by_role("button", name=words).tap()


def started(site):
    return site.sql("SELECT (SELECT count(*) FROM attempts_attempt), count(*) FROM races_room")


def test_taps_alone_lead_from_the_home_page_through_the_practice_to_a_won_race(site, new_page):
    gran = RoomDriver(site, new_page(site, phone=True, newcomer=True))
    page, before = gran.page, started(site)
    page.goto("/")
    page.get_by_label("Your name").fill("Gran")
    page.get_by_role("button", name="Race now").tap()
    expect(offer_on(page)).to_be_visible()
    assert_accessible(page)
    answer(page, LEARN)
    expect_step(page, 1)
    page.reload()
    take_the_lesson(page, "box-kite", "touch")
    expect(page.get_by_text("one tap plays a card")).to_be_visible()
    assert started(site) == before
    page.get_by_role("button", name="Start the game").tap()
    expect(gran.row("Gran")).to_be_visible()
    expect(offer_on(page)).to_be_hidden()
    site.skip(10)
    gran.skip_countdown()
    gran.table.wait()
    line = gran.winning_line()
    site.skip(8 * len(line))
    for move in line:
        tap_card_then_pile(gran.table, move)
    expect(gran.heading).to_have_text(re.compile("You w[io]n"))


def test_declining_takes_one_tap_and_holds_for_both_sizes(site, new_page):
    page = new_page(site, phone=True, newcomer=True)
    page.goto("/play/box-kite-sprint")
    answer(page, SKIP)
    TableDriver(page).wait()
    page.goto("/daily?variant=box-kite")
    page.get_by_label("Your name").fill("Ann")
    page.keyboard.press("Enter")
    TableDriver(page).wait()
    page.goto("/play/deuces-and-queens")
    expect(offer_on(page)).to_be_visible()
    page.goto("/play/deuces-and-queens?seed=from-a-friend")
    TableDriver(page).wait()


def test_someone_who_has_played_on_another_device_is_not_asked(site, new_page):
    ann = site.guest("Ann")
    game = ann.solo("box-kite-sprint")
    game.play(site.solution(game.attempt)[:1])
    game.close()
    page = new_page(site, guest=ann, newcomer=True)
    page.goto("/play/box-kite")
    TableDriver(page).wait()


def test_a_failed_request_a_reload_or_back_leaves_a_challenge_unstarted(site, new_page):
    code = site.guest("Ann").post("/challenges", variant="box-kite-sprint", hours=1)["code"]
    page, before = new_page(site, phone=True, newcomer=True), started(site)
    start = page.get_by_role("button", name="Start the clock")
    page.goto(f"/challenges/{code}")
    page.get_by_label("Your name").fill("Bo")
    for lost in ("**/rules/box-kite", "**/js/pages/practice*"):
        page.route(lost, lambda route: route.abort(), times=1)
        start.tap()
        answer(page, LEARN)
        expect(page.get_by_role("alert")).to_contain_text("Check your connection")
    start.tap()
    answer(page, LEARN)
    expect_step(page, 1)
    page.go_back()
    start.tap()
    answer(page, LEARN)
    expect_step(page, 1)
    page.reload()
    expect_step(page, 1)
    page.get_by_role("link", name="Leave the practice").tap()
    expect(page.get_by_label("Your name")).to_be_visible()
    expect(page.get_by_label("Your name")).to_have_value("Bo")
    assert started(site) == before
    start.tap()
    TableDriver(page).wait()


def test_a_room_keeps_the_seat_of_someone_who_practises_and_starts_no_clock(site, new_page):
    host = site.guest("Ann")
    code = host.post("/rooms", variant="box-kite-sprint")["code"]
    ann = host.connect(f"/ws/rooms/{code}")
    ann.send("add_bot", strength="novice")
    bo = RoomDriver(site, new_page(site, phone=True, newcomer=True)).join(f"/r/{code}", "Bo")
    expect(offer_on(bo.page)).to_be_in_viewport(ratio=1)
    assert_accessible(bo.page)
    ann.room_where(lambda room: room["players"][-1]["practising"])
    answer(bo.page, LEARN)
    expect_step(bo.page, 1)
    bo.press("Show me")
    bo.page.reload()
    expect_step(bo.page, 2)
    ann.send("start")
    learner = ann.phase("countdown")["players"][-1]
    assert (learner["name"], learner["seated"], learner["state"]) == ("Bo", True, None)
    site.skip(3)
    take_the_lesson(bo.page, "box-kite", "touch", start=2)
    bo.press("Back to the room")
    ann.room_where(lambda room: not room["players"][-1]["practising"])
    expect(offer_on(bo.page)).to_be_hidden()
    bo.page.locator("[data-slot=enter]").tap()
    bo.table.wait()


def test_a_host_is_told_how_to_start_without_a_guest_who_has_yet_to_answer(site, new_page):
    host = site.guest("Ann")
    code = host.post("/rooms", variant="box-kite-sprint")["code"]
    ann = RoomDriver(site, new_page(site, phone=True, guest=host, newcomer=True))
    ann.page.goto(f"/r/{code}")
    gus = RoomDriver(site, new_page(site, phone=True, newcomer=True)).join(f"/r/{code}", "Gus")
    expect(ann.page.locator("#lobby [data-slot=waiting]")).to_have_text(
        re.compile(r"Still practising: .?Gus.?\. To start without waiting, add a bot\.")
    )
    host.connect(f"/ws/rooms/{code}").send("add_bot", strength="novice")
    expect(offer_on(ann.page)).to_be_visible()
    ann.press("Start now")
    ann.skip_countdown()
    ann.table.wait()
    gus.page.reload()
    expect(offer_on(gus.page)).to_be_visible()
    expect(gus.page.locator("[data-slot=enter]")).to_be_visible()


def test_the_step_that_holds_a_pile_answers_a_plain_tap_and_picks_up_no_card(site, new_page):
    page = new_page(site, phone=True, reduced_motion="reduce")
    table, help_line = TableDriver(page), page.get_by_text("for longer, until it opens")
    page.goto("/rules/box-kite#practice")
    for _ in takewhile(lambda step: not step.hold, steps_of("box-kite")):
        page.get_by_role("button", name="Show me").tap()
    expect(page.get_by_text("Keep pressing until")).to_be_visible()
    tap(table, table.aim("u3", "u3")[0], 0.03)
    expect(help_line).to_be_visible()
    assert table.marked("target") == []
    table.touch("touchStart", table.aim("u3", "u3")[0])
    expect(page.locator("[data-slot=say]")).to_contain_text("close it")
    expect(help_line).to_be_hidden()


def test_someone_in_the_practice_is_told_when_the_others_start(site, new_page):
    host = site.guest("Ann")
    ann = host.enter(code := host.post("/rooms", variant="box-kite-sprint")["code"])
    page = new_page(site, phone=True, newcomer=True)
    RoomDriver(site, page).join(f"/r/{code}", "Gus").press("Learn it in a minute")
    expect(page.locator("guided-practice [data-card]").first).to_be_visible()
    ann.send("add_bot", strength="novice")
    ann.send("start")
    expect(page.locator(".toast")).to_have_text(
        "The others have started a race. Your seat is kept."
    )
