"""Playing alone: starting, help, the end, and what comes next."""

import re

from playwright.sync_api import expect

from games.engine.game import Game
from games.engine.shuffle import deal_cards
from games.engine.variants import VARIANTS
from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver, split_move
from tests.browser.table_games import Solo

A_CARD_LEAPS = """() => document.getAnimations().some(
    ({effect, currentTime}) => effect.target.closest(".celebration") && currentTime > 0
)"""


def test_a_first_visit_to_a_seed_lands_on_its_deal_and_a_new_deal_leaves_it(site, new_page):
    page = new_page(site)
    page.goto("/play/klondike?seed=Grüße%20%3Cb%3E")
    table = TableDriver(page).wait()
    variant = VARIANTS["klondike"]
    assert table.piles() == Game(variant, deal_cards(variant, "Grüße <b>")).view()
    expect(page.locator(".play-title")).to_contain_text("May have no solution Does not count")
    table.play(["stock>waste"])
    table.wait_until_saved()
    share = page.locator("[data-share]").get_attribute("data-url")
    page.goto(share)
    assert table.wait().moves_made() == 1

    seeded = page.url
    table.press("deal")
    page.get_by_label("Difficulty").select_option("easy")
    with page.expect_request("**/solo") as asked:
        table.confirm("Deal")
    assert asked.value.post_data_json["difficulty"] == "easy"
    expect(page).not_to_have_url(seeded)
    assert table.wait().moves_made() == 0
    expect(page.locator(".play-title")).not_to_contain_text("Does not count")


def test_a_pause_hides_the_cards_and_a_hint_shows_a_move(site, new_page):
    game = Solo(site, "box-kite")
    table = game.open(new_page)
    piles, page = table.piles(), table.page
    table.press("pause")
    expect(page.locator("[data-card]")).to_have_count(0)
    expect(page.locator(".play-paused")).to_contain_text("The clock keeps running.")
    clock = page.locator(".play-clock b")
    expect(clock).not_to_have_text(clock.inner_text())
    page.get_by_role("button", name="Resume").click()
    assert table.wait().piles() == piles

    table.press("hint")
    table.confirm("Keep playing")
    assert game.stored(table)["unranked_because"] is None
    table.press("hint")
    with page.expect_response("**/hint") as answer:
        table.confirm("Take a hint")
    expect(page.locator(".play-title")).to_contain_text("Counts as a loss")
    with page.expect_response("**/hint") as answer:
        table.press("hint")
    move = answer.value.json()["move"]
    source, target, _ = split_move(move)
    expect(table.pile(source).locator(".suggested")).to_be_visible()
    assert table.marked("suggested-target") == [target]
    table.play([move])
    assert table.marked("suggested-target") == []


def test_a_stuck_player_is_told_and_can_undo_or_resign(site, new_page):
    tops = {"r1": "5C", "r2": "6C", "t1": "7C", "t2": "8C", "t3": "9C", "t4": "TC"}
    game = Solo(site, "aces-and-kings", **tops).after(["stock>waste"] * 74)
    table = game.open(new_page, phone=True)
    stuck = table.page.locator(".play-stuck")
    expect(stuck).to_contain_text("You are stuck", use_inner_text=True)
    expect(stuck).to_be_visible()
    stuck.get_by_role("button", name="Undo").tap()
    expect(stuck).to_be_hidden()
    table.play(["stock>waste"], "touch")
    stuck.get_by_role("button", name="Give up").tap()
    table.confirm("Keep playing")
    assert game.stored(table)["state"] == "playing"
    stuck.get_by_role("button", name="Give up").tap()
    table.confirm("Give up")
    expect(table.page.get_by_role("dialog", name="You gave up")).to_contain_text(
        "This does not count."
    )


def test_one_press_finishes_and_the_deal_can_be_replayed_against_its_ghost(site, new_page):
    game = Solo(site, "deuces-and-queens")
    line = game.line
    last_other = max(n for n, move in enumerate(line) if not re.fullmatch(r"[^ud]\w+>[ud]\d", move))
    game.after(line[:20])
    site.skip(300)
    table = game.after(line[20 : last_other + 1]).open(new_page)
    page = table.page
    page.get_by_role("button", name="Finish").click()
    page.wait_for_function(A_CARD_LEAPS)
    result = page.get_by_role("dialog", name="Solved!")
    expect(result).not_to_contain_text("count", use_inner_text=True)
    expect(result.get_by_role("status")).to_contain_text(
        "solved Deuces and Queens for the first time"
    )
    replay = result.get_by_role("link", name="See the results")
    expect(replay).to_have_attribute("href", re.compile(r"^/deals/\d+$"))
    assert_accessible(page)

    result.get_by_role("button", name="Try again").click()
    expect(page.locator(".play-title")).to_contain_text("Against earlier players")
    ghost = page.locator(".rival")
    expect(ghost).to_contain_text("AnnEarlier")
    expect(page.locator(".play-rivals button")).to_be_hidden()
    expect(ghost).to_have_attribute("data-note", "")
    page.clock.install()
    page.clock.fast_forward("10:00")
    expect(ghost).to_have_attribute("data-note", "cleared")
    table.wait().play(line[:1])
    table.wait_until_saved()
    table.press("menu")
    table.press("resign")
    with page.expect_response("**/place"):
        table.confirm("Give up")
    page.clock.run_for(1000)
    expect(page.get_by_role("dialog", name="You gave up")).not_to_contain_text("Your place")


def test_the_strip_and_the_result_give_one_place_once_a_later_game_is_over(site, new_page):
    first = Solo(site, "deuces-and-queens")
    line = first.line
    site.skip(300)
    deal = first.after(line).socket.until("ended")["deal"]
    bo = site.guest("Bo")
    page = new_page(site, phone=True, guest=bo)
    page.goto(f"/attempts/{bo.post(f'/deals/{deal}/ghost-race')['attempt']}")
    table = TableDriver(page).wait()
    table.play(line[:1])
    table.wait_until_saved()
    standing = page.locator(".play-rivals button")
    expect(standing).to_have_text("1st of 2")  # At this time on the clock, Ann had not begun.
    table.press("menu")
    table.press("resign")
    table.confirm("Give up")
    expect(page.get_by_text("Your place on this deal would be 2nd of 2.")).to_be_visible()
    expect(standing).to_have_text("2nd of 2")
    expect(page.locator(".rival.ahead")).to_have_attribute("data-note", "cleared")


def test_a_dailys_result_leads_to_the_daily_and_not_to_its_secret_deal(site, new_page):
    guest = site.guest()
    page = new_page(site, guest=guest)
    page.goto(f"/attempts/{guest.post('/daily/box-kite/attempt')['attempt']}")
    table = TableDriver(page).wait()
    expect(page.get_by_role("button", name=re.compile("Hint|Pause|New deal"))).to_have_count(0)
    table.press("resign")
    table.confirm("Give up")
    result = page.get_by_role("dialog", name="You gave up")
    expect(result.get_by_role("link").first).to_have_attribute(
        "href", re.compile(r"^/daily\?variant=box-kite&day=")
    )
    assert result.locator('[href^="/deals"]').count() == 0
    expect(result).to_contain_text("You made no move, so this game has no place.")
    expect(result).not_to_contain_text("your place")
