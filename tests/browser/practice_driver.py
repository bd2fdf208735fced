"""Takes a game's practice as its steps say."""

import re
import time

from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from games.pages.lessons import lesson_for
from tests.browser.table_driver import TableDriver, split_move

SLOW_TAP_SECONDS = 0.7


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
        box = page.locator("#practice .play-board").bounding_box()
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] - 4)
    else:
        page.mouse.up()
        page.mouse.move(point[0], point[1] + 400)


def tap(table, point, seconds):
    """The touch carries its own times, so it lasts that long on any machine."""
    lifted = time.time()
    table.touch("touchStart", point, timestamp=lifted - seconds)
    table.touch("touchEnd", timestamp=lifted)


def tap_card_then_pile(table, move, seconds=0.03):
    source, target, count = split_move(move)
    tap(table, table.aim(source, target, count)[0], seconds)
    if source in table.marked("spread-out"):
        expect(table.page.get_by_text("The pile is open")).to_be_visible()
        tap(table, table.aim(source, target, count)[0], seconds)
    if source != "stock":
        tap(table, table.aim(target, target)[0], seconds)


def take_the_lesson(page, slug, way, start=1):
    table = TableDriver(page)
    for number, step in enumerate(steps_of(slug)[start - 1 :], start):
        expect_step(page, number)
        if step.hold:
            open_and_close(table, step.hold, way)
        elif way == "touch":
            move = step.move if step.times == 1 else f"{step.move}x{step.times}"
            tap_card_then_pile(table, move, SLOW_TAP_SECONDS)
        elif step.times > 1 and way.endswith("drag"):
            table.move(f"{step.move}x{step.times}", way)
        else:
            for _ in range(step.times):
                table.move(step.move, way)
    expect_the_end(page)


def expect_step(page, number):
    expect(page.locator("#practice [data-slot=count]")).to_contain_text(f"{number} of")


def expect_the_end(page):
    expect(page.get_by_role("heading", name="Now you know the game")).to_be_focused()
