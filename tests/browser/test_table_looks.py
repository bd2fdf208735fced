"""How the table fits a window, and whom it serves."""

import json
import re

import pytest
from playwright.sync_api import expect

from games.engine.variants import VARIANTS
from tests.browser.axe import assert_accessible
from tests.browser.table_games import Solo

WINDOWS = [(360, 640), (640, 360), (768, 1024), (1440, 900), (2560, 1440)]
MEASURE = """() => {
    const boxes = (selector) => [...document.querySelectorAll(selector)]
        .map((element) => element.getBoundingClientRect()).filter(({width}) => width);
    const board = boxes(".board")[0];
    const within = (outer) => (box) => box.left >= outer.left && box.top >= outer.top
        && box.right <= outer.right && box.bottom <= outer.bottom;
    const screen = {left: 0, top: 0, right: innerWidth, bottom: innerHeight};
    const {scrollWidth, scrollHeight} = document.documentElement;
    return {
        scrolls: scrollWidth > innerWidth || scrollHeight > innerHeight,
        inView: boxes(".pile, .card").every(within(board))
            && boxes(".board, .play-clock, .play-banked, .play-tool, .rival").every(within(screen)),
        titleFits: [...document.querySelectorAll(".play-title, .play-title > *")]
            .every((part) => part.scrollWidth <= part.clientWidth),
        piles: boxes(".pile").length,
        narrowest: Math.min(...boxes(".pile").map(({width}) => width)),
    };
}"""
ZIGZAG = ["5C", "6C", "5D", "6D", "5H", "6H", "5S", "6S", "7C", "8C", "7D", "8D"]


@pytest.mark.parametrize("slug", VARIANTS)
def test_every_pile_is_in_view_without_scrolling_at_any_size(site, new_page, slug):
    game = Solo(site, slug)
    line = game.line
    table = game.after(line[: len(line) // 3]).open(new_page)
    for window in WINDOWS:
        table.resize(*window)
        measured = table.page.evaluate(MEASURE)
        assert measured.pop("narrowest") >= 40, window
        assert measured.pop("titleFits"), window
        assert measured == {"scrolls": False, "inView": True, "piles": len(VARIANTS[slug].piles)}


def test_box_kite_on_a_phone_is_two_rows_of_six_and_a_long_pile_spreads(site, new_page):
    game = Solo(site, "box-kite", **{f"t{n}": card for n, card in enumerate(ZIGZAG, start=1)})
    table = game.after([f"t{n}>t1" for n in range(2, 13)]).open(new_page, phone=True)
    boxes = {name: table.pile(name).bounding_box() for name in table.piles()}
    assert boxes["d4"]["x"] < boxes["u1"]["x"]
    rows = [boxes[f"t{n}"]["y"] for n in range(1, 13)]
    assert rows == [rows[0]] * 6 + [rows[6]] * 6
    assert rows[0] + boxes["t1"]["height"] <= rows[6]
    expect(table.pile("t1").locator(".pile-tag")).to_have_attribute("data-count", "7")

    middle = table.aim("t1", "t2", 6)[0]
    table.touch("touchStart", middle)
    expect(table.pile("t1")).to_contain_class("spread-out")
    assert table.pile("t1").bounding_box()["height"] > 1.5 * boxes["t1"]["height"]
    table.touch("touchEnd")
    expect(table.pile("t1")).to_contain_class("spread-out")
    table.page.touchscreen.tap(350, boxes["t12"]["y"] + 200)
    expect(table.pile("t1")).not_to_contain_class("spread-out")
    assert table.moves_made() == 11
    table.page.mouse.move(*table.aim("t1", "t2", 6)[0])
    expect(table.pile("t1")).to_contain_class("spread-out")


def test_suits_and_selection_read_without_colour(site, new_page):
    game = Solo(site, "box-kite", t1="7C", t2="7D", t3="7H", t4="7S", t5="8C")
    table = game.open(new_page)
    suits = [table.pile(f"t{n}").locator(".card-corner").get_attribute("d") for n in "1234"]
    assert len(set(suits)) == 4
    face = table.pile("t1").locator(".card-face")
    resting = face.bounding_box()["y"]
    face.locator("..").click()
    assert face.bounding_box()["y"] < resting - 3
    outline = "(face) => getComputedStyle(face).outlineStyle"
    tops = [table.pile(name).locator(".card-face") for name in ("t5", "t2")]
    assert [top.evaluate(outline) for top in tops] == ["dashed", "none"]


def test_preferences_are_remembered(site, new_page):
    game = Solo(site, "klondike", t1="7C", t2="7D", t3="7H", t4="7S")
    table = game.open(new_page, phone=True)

    def looks():
        colour = "(face) => getComputedStyle(face).color"
        colours = {table.pile(f"t{n}").locator(".card-face").evaluate(colour) for n in "1234"}
        return len(colours), table.pile("stock").bounding_box()["x"] < 150

    assert looks() == (2, False)
    table.toggle_preference("Four-colour deck")
    table.toggle_preference("Left-handed layout")
    assert looks() == (4, True)
    table.page.reload()
    table.wait()
    assert looks() == (4, True)


def test_a_felt_a_back_and_large_print_are_chosen_in_the_menu_and_kept(site, new_page):
    table = Solo(site, "klondike", t1="7C").open(new_page, phone=True)
    page, large_rank = table.page, table.pile("t1").locator(".card-large-rank")

    def colours():
        felt = page.locator(".play").evaluate("(felt) => getComputedStyle(felt).backgroundImage")
        back = table.pile("stock").locator(".card-back").last
        return felt, back.evaluate("(back) => getComputedStyle(back).borderColor")

    before = colours()
    expect(large_rank).to_be_hidden()
    table.press("menu")
    page.get_by_role("radiogroup", name="Table colour").get_by_label("Purple").check()
    page.get_by_role("radiogroup", name="Card backs").get_by_label("blue").check()
    page.get_by_label("Large-print cards").check()
    assert_accessible(page)
    page.reload()
    table.wait()
    assert not set(colours()) & set(before)
    expect(large_rank).to_be_visible()
    assert_accessible(page)


def open_among(site, new_page, names):
    """A phone's table with these rivals, who have banked 50, 49 and so on."""
    rivals = [
        {"id": n, "name": name, "bot": None, "timeline": [[0, 50 - n]]}
        for n, name in enumerate(names)
    ]
    game = Solo(site, "box-kite", t1="7H")
    page = new_page(site, phone=True, guest=game.guest)

    def add_rivals(socket):
        socket.connect_to_server()
        socket.send(json.dumps({"type": "ghosts", "ghosts": rivals}))

    page.route_web_socket(re.compile("/ws/"), add_rivals)
    page.goto(f"/attempts/{game.attempt}")
    return page


def test_long_names_fit_the_strip_and_a_namesake_keeps_their_tag(site, new_page):
    name = "Alexandria Montgomery"
    page = open_among(site, new_page, [name, f"{name} #1234"])
    expect(page.locator(".rival small")).to_have_text(["", "#1234"])
    assert page.locator(".rival").nth(1).evaluate("chip => chip.scrollWidth <= chip.clientWidth")


def test_the_strip_copes_with_49_rivals(site, new_page):
    page = open_among(site, new_page, [f"<b>{n}" for n in range(49)])
    shown = page.get_by_role("list", name="Rivals").locator("bdi")
    expect(shown).to_have_text(["<b>41", "<b>42"])
    assert page.evaluate(MEASURE)["inView"]
    assert_accessible(page)
    page.get_by_role("button", name="43rd of 50").tap()
    expect(page.get_by_role("dialog").get_by_role("listitem")).to_have_count(49)
    assert_accessible(page)


def test_axe_finds_nothing_on_the_table_or_in_its_dialogs(site, new_page):
    table = Solo(site, "klondike", t1="7H").open(new_page, color_scheme="dark")
    assert_accessible(table.page)
    table.page.emulate_media(color_scheme="light")
    table.resize(360, 640)
    for key in "m?":
        table.page.keyboard.press(key)
        assert_accessible(table.page)
        table.page.keyboard.press("Escape")
    table.press("deal")
    assert_accessible(table.page)
