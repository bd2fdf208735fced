"""Losing a game by real input, and what the review then says."""

import re

from playwright.sync_api import expect

from games.engine.moves import encode_move, parse_move
from games.engine.variants import VARIANTS
from tests.browser.room_driver import RoomDriver, assert_fit_for_all
from tests.browser.table_driver import TableDriver
from tests.browser.table_games import Solo
from tests.support.clients import start_race

SPRINT = "box-kite-sprint"
MADE, SLIP = 60, "t9>t3"
"""After so many moves of the pinned deal's line, this one leaves no card to come last."""


def game_before_the_slip(site):
    game = Solo(site, SPRINT)
    return game.after(game.line[:MADE])


def give_up(table):
    table.press("menu")
    table.page.get_by_role("dialog").get_by_role("button", name="Give up").click()
    table.confirm("Give up")


def test_the_result_shows_the_move_that_lost_and_one_press_tries_it_again(site, new_page):
    game, number = game_before_the_slip(site), MADE + 1
    table = game.open(new_page, phone=True)
    page, notice = table.page, table.page.locator(".play-stuck")
    assert not page.evaluate("customElements.get('game-review') !== undefined")
    table.play([SLIP], "touch")
    expect(notice).to_contain_text("It must end on this card: Ace or King")
    give_up(table)

    review = page.locator("#result .review")
    expect(review.get_by_role("heading")).to_have_text(f"Move {number} lost it")
    expect(review).to_contain_text("none is left")
    lesson = review.get_by_role("link", name="Keep an Ace or King for last").first
    expect(lesson).to_have_attribute("href", "/rules/box-kite#last-card")
    expect(review).not_to_contain_text("could not have been sure")
    expect(review.locator(f'[data-pile="{SLIP.split(">")[0]}"] .review-played')).to_be_visible()
    expect(review.locator(".review-winning")).to_be_visible()
    assert_fit_for_all(page)
    review.get_by_role("button", name="Forward one move").tap()
    expect(review.locator(".review-played")).to_have_count(0)
    review.get_by_role("button", name="Back one move").tap()

    review.get_by_role("button", name=f"Try again from move {number}").tap()
    expect(page.locator(".play-title")).to_contain_text("Practice")
    table.wait()
    expect(page.locator(".play-speech")).to_contain_text("Make a move, and we will say")
    table.play([SLIP], "touch")
    expect(notice).to_contain_text("cannot be solved after that move")
    table.play(["undo", game.line[MADE]], "touch")
    expect(table.message).to_have_text("It can still be solved after that move.")
    expect(notice).to_be_hidden()


def test_a_losing_move_that_a_hint_gave_is_called_the_hints(site, new_page):
    game = game_before_the_slip(site).after([SLIP])
    # No real hint spends the last card.
    given = game.attempt, MADE, encode_move(parse_move(VARIANTS[SPRINT], SLIP)), b""
    columns = "attempt_id, after, move, plan, step"
    site.sql(f"INSERT INTO attempts_givenhint ({columns}) VALUES (%s, %s, %s, %s, 1)", *given)
    table = game.open(new_page, phone=True)
    give_up(table)
    review = table.page.locator("#result .review")
    expect(review).to_contain_text("You followed a hint")
    expect(review.locator('[data-slot="played-label"]')).to_have_text("The hint:")


def test_the_way_goes_plan_by_plan_and_play_goes_on_from_the_position_shown(site, new_page):
    game = game_before_the_slip(site).after([SLIP])
    table = game.open(new_page, phone=True)
    give_up(table)
    review = table.page.locator("#result .review")
    slider, why = review.get_by_role("slider"), review.locator('[data-slot="why"]')
    expect(slider).to_be_visible()
    told = game.guest.get(f"/attempts/{game.attempt}/review")
    first, second, *_ = told["plans"]
    expect(why).to_have_text(first["steps"][0]["why"])
    place = slider.bounding_box()
    review.get_by_label("Speed").select_option("4")
    review.get_by_role("button", name="Show the way").tap()
    expect(review.get_by_role("button", name="Show this plan")).to_be_visible()
    expect(slider).to_have_value(str(len(first["moves"])))
    expect(why).to_have_text(second["steps"][0]["why"])
    expect(review.get_by_role("heading")).to_have_text("A solution")
    expect(review.get_by_text("none is left")).to_be_hidden()

    for shown in range(len(told["line"]) + 1):
        slider.fill(str(shown))
        assert slider.bounding_box() == place, shown
    expect(review).to_contain_text("Solved!")
    slider.fill("3")
    review.get_by_role("button", name="Play on from here").tap()
    expect(table.page.locator(".play-title")).to_contain_text("Practice")
    table.wait().play(told["line"][3:6], "touch")
    table.wait_until_saved()
    practice = table.page.url.rsplit("/", 1)[1]
    assert game.guest.get(f"/attempts/{practice}/moves")["moves"][-6:] == told["line"][:6]


def test_a_rescue_goes_back_past_the_start_of_a_practice_without_leaving_it(site, new_page):
    game = game_before_the_slip(site).after([SLIP])
    game.socket.send("resign", attempt=game.attempt)
    game.socket.until("ended")
    practice = game.guest.post(f"/attempts/{game.attempt}/play-on", n=MADE + 1)["attempt"]
    page = new_page(site, guest=game.guest)
    page.goto(f"/attempts/{practice}")
    table = TableDriver(page).wait()
    page.locator(".play-stuck").get_by_role("button", name="Rescue").click()
    expect(table.message).to_contain_text("You are back 1 move.")
    table.play([SLIP, "undo"])
    table.wait_until_saved()
    assert game.guest.get(f"/attempts/{practice}/moves")["moves"][-3:] == ["undo", SLIP, "undo"]


def test_a_hint_admits_a_lost_game_and_rescue_asks_once_and_goes_back(site, new_page):
    table = game_before_the_slip(site).open(new_page)
    notice, before = table.page.locator(".play-stuck"), table.piles()
    table.play([SLIP])
    expect(notice.get_by_text("Rescue takes you back")).to_be_visible()
    notice.get_by_role("button", name="Rescue").click()
    table.confirm("Rescue")
    expect(table.message).to_contain_text("You are back 1 move.")
    assert table.piles() == before
    expect(table.page.locator(".play-title")).to_contain_text("Counts as a loss")

    table.play([SLIP])
    notice.get_by_role("button", name="Keep playing").click()
    table.press("hint")
    expect(notice).to_contain_text("none is left")
    assert notice.locator("b").inner_text().count("be solved") == 1
    notice.get_by_role("button", name="Rescue").click()
    expect(table.message).to_contain_text("You are back 1 move.")


def test_the_review_names_the_reserves_where_the_word_fits(site, new_page):
    game = Solo(site, "deuces-and-queens-sprint")
    table = game.after(game.line[:-1]).open(new_page)
    give_up(table)
    label = table.page.locator('.review [data-pile="r1"] .pile-tag')
    expect(label).to_be_visible()
    table.resize(360, 640)
    expect(label).to_be_hidden()


def test_a_secret_deal_gets_its_verdict_and_no_card(site, new_page):
    guest = site.guest()
    code = guest.post("/challenges", variant=SPRINT)["code"]
    attempt = guest.post(f"/challenges/{code}/attempt")["attempt"]
    page = new_page(site, guest=guest, phone=True)
    page.goto(f"/attempts/{attempt}")
    table = TableDriver(page).wait()
    table.play(site.solution(attempt)[:2], "touch")
    table.press("menu")
    expect(page.get_by_role("dialog").get_by_text("Rescue takes you back")).to_be_hidden()
    page.keyboard.press("Escape")
    give_up(table)
    review = page.locator("#result .review")
    expect(review).to_contain_text("You could still have solved it from here")
    expect(review).not_to_contain_text("you could not have been sure")
    expect(review.locator(".card")).to_have_count(0)
    expect(review.get_by_role("button")).to_have_count(0)


def test_a_race_is_reviewed_in_its_room_and_marked_on_its_chart(site, new_page):
    guest = site.guest("Ann")
    ann, bo = start_race(site, guest, site.guest("Bo"), variant=SPRINT, rounds=1)
    start = site.solution(ann.attempt)[:MADE]
    ann.play(start)
    bo.play(start[:3])
    room = RoomDriver(site, new_page(site, guest=guest))
    page = room.page
    page.goto(f"/r/{ann.room['code']}")
    room.table.wait().play([SLIP])
    room.resign()
    headline = f"Move {MADE + 1} lost it"
    expect(page.locator("#verdict")).to_contain_text(headline)
    expect(page.locator("#verdict .card")).to_have_count(0)
    bo.resign()
    expect(page.locator("#review")).to_contain_text(headline)
    with page.expect_popup() as practice:
        page.get_by_role("button", name="Try again from move").click()
    TableDriver(practice.value).wait()

    page.goto(f"/deals/{ann.phase('results')['race']['deal']}")
    expect(page.locator(".chart .turning")).to_have_text("×")
    expect(page.get_by_role("button", name="Could still be solved")).to_be_visible()
    assert_fit_for_all(page)
    page.get_by_role("button", name=headline).click()
    expect(page.locator('#replay [data-slot="position"]')).to_have_text(re.compile(rf"^{MADE} /"))


def test_a_review_waits_for_its_sentences_however_late_they_come(site, new_page):
    table = game_before_the_slip(site).open(new_page, locale="de")
    page, held = table.page, []
    page.route("**/js/languages/de/review.*", lambda route: held.append(route))
    table.press("menu")
    table.press("resign")
    with page.expect_event("requestfinished", lambda request: "/js/pages/review." in request.url):
        page.locator("dialog[open] .dialog-actions .primary").last.click()
    page.evaluate("new Promise((resolve) => setTimeout(resolve, 100))")
    assert page.evaluate("customElements.get('game-review') === undefined")
    held[0].continue_()
    expect(page.locator("#result .review-winning")).to_be_visible()
