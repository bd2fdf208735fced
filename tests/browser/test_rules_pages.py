import re
from itertools import cycle

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS, full_games, sizes_of
from games.pages.lessons import lesson_for
from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver

WAYS = ["touch-drag", "keyboard", "click", "drag"]
GAMES = [game.slug for game in full_games()]


def steps_of(slug):
    return lesson_for(VARIANTS[slug]).steps


def open_and_close(table, pile, way):
    page, opened = table.page, re.compile("spread-out")
    point = table.aim(pile, pile)[0]
    if way == "keyboard":
        table.pile(pile).focus()
        page.keyboard.press("v")
    elif way.startswith("touch"):
        table.touch("touchStart", point)
    else:
        page.mouse.move(*point)
        page.mouse.down()
    expect(table.pile(pile)).to_have_class(opened)
    expect(page.locator("[data-slot=say]")).to_contain_text("close it")
    if way == "keyboard":
        page.keyboard.press("v")
    elif way.startswith("touch"):
        table.touch("touchEnd")
        box = page.locator(".play-board").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] - 4)
    else:
        page.mouse.up()
        page.mouse.move(point[0], point[1] + 400)


def take_the_lesson(page, slug, way):
    table = TableDriver(page)
    for number, step in enumerate(steps_of(slug), start=1):
        expect_step(page, number)
        if step.hold:
            open_and_close(table, step.hold, way)
        elif step.times > 1 and way.endswith("drag"):
            table.move(f"{step.move}x{step.times}", way)
        else:
            for _ in range(step.times):
                table.move(step.move, way)
    expect_the_end(page)


def expect_step(page, number):
    expect(page.locator("[data-slot=count]")).to_contain_text(f"{number} of")


def expect_the_end(page):
    expect(page.get_by_role("heading", name="That is the game")).to_be_focused()


@pytest.mark.parametrize(("slug", "way"), list(zip(GAMES, cycle(WAYS))))
def test_a_lesson_can_be_completed(site, new_page, slug, way):
    page = new_page(site, phone=way.startswith("touch"))
    page.goto(f"/rules/{slug}#practice")
    take_the_lesson(page, slug, way)
    smallest = sizes_of(VARIANTS[slug])[0]
    expect(page.get_by_role("link", name="Play a")).to_have_attribute(
        "href", f"/play/{smallest.slug}"
    )
    expect(page.get_by_role("button", name="Back to the room")).to_be_hidden()


def test_a_rules_picture_shows_each_rank_once_and_backs_in_colour(site, new_page):
    page = new_page(site, phone=True)
    page.goto("/rules/box-kite")
    expect(page.locator(".card-face").first).to_be_visible()
    expect(page.locator(".card-large-rank:visible")).to_have_count(0)
    expect(page.locator(".card-back").first).to_have_css("border-top-color", "rgb(156, 42, 48)")


def test_a_stranger_goes_from_the_home_page_through_the_practice_to_a_solved_sprint(site, new_page):
    page = new_page(site, phone=True)
    page.goto("/")
    learn = page.get_by_role("link", name="How to play Box Kite")
    expect(learn).to_be_in_viewport()
    learn.tap()
    page.get_by_role("link", name="Learn it").tap()
    take_the_lesson(page, "box-kite", "touch-drag")
    with page.expect_request("**/solo") as asked:
        page.get_by_role("link", name="Play a five-minute sprint").tap()
    assert asked.value.post_data_json["difficulty"] == "easy"
    table = TableDriver(page).wait()
    assert sum(map(len, table.piles().values())) == 52
    line = site.solution(int(page.url.rpartition("/")[2]))
    site.allow_time_for(line)
    table.play(line, "touch-drag")
    expect(page.locator("#result")).to_be_visible()
    expect(page.locator("#result")).to_contain_text(re.compile("solved", re.I))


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


def test_the_practice_leads_back_to_the_room_that_opened_it(site, new_page):
    host = site.guest("Ann")
    lobby = new_page(site, guest=host, color_scheme="dark")
    lobby.goto(f"/r/{host.post('/rooms', variant='box-kite-sprint')['code']}")
    with lobby.context.expect_page() as opened:
        lobby.locator("[data-slot=practice]").click()
    page = opened.value
    expect_step(page, 1)
    for step in steps_of("box-kite"):
        for _ in range(2 if step.hold else 1):
            page.get_by_role("button", name="Show me").press("Enter")
    expect_the_end(page)
    assert_accessible(page)
    with page.expect_event("close"):
        page.get_by_role("button", name="Back to the room").evaluate(
            "button => setTimeout(() => button.click())"
        )
