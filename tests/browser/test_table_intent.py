"""The table does what the hand meant, and shows what the player may know."""

import time

from playwright.sync_api import expect

from tests.browser.table_driver import TableDriver
from tests.browser.table_games import Solo
from tests.support.clients import start_race

COVERED = """(selector) => {
    const over = document.querySelector(selector).getBoundingClientRect();
    return [...document.querySelectorAll(".pile")].map((pile) => pile.getBoundingClientRect())
        .some((box) => box.bottom > over.top && box.top < over.bottom);
}"""
WAKE_LOCK = """window.locks = 0;
Object.defineProperty(navigator, "wakeLock", {value: {
    request: async () => (locks++, {release: () => locks--}),
}})"""


def touch_for(table, point, began, seconds):
    table.touch("touchStart", point, timestamp=began)
    table.touch("touchEnd", timestamp=began + seconds)


def press_key(table, key, code, modifiers=0):
    """As a keyboard of another layout sends it."""
    devtools = table.page.context.new_cdp_session(table.page)
    event = {"type": "keyDown", "key": key, "code": code, "modifiers": modifiers}
    devtools.send("Input.dispatchKeyEvent", event)


def test_a_long_press_plays_nothing_and_a_slow_double_tap_plays_one_card(site, new_page):
    game = Solo(site, "aces-and-kings", r1="2H AH")
    table = game.open(new_page, phone=True)
    point, began = table.aim("r1", "u1")[0], time.time()
    touch_for(table, point, began, 0.6)
    assert table.moves_made() == 0
    for seconds in (2, 2.33):
        touch_for(table, (point[0], point[1] - 15), began + seconds, 0.03)
    assert game.stored(table)["moves"] == ["r1>u1"]


def test_the_waste_shows_its_count_and_opens_as_the_table_teaches(site, new_page):
    game = Solo(site, "deuces-and-queens", stock="2C 3D 4H").after(["stock>waste"] * 3)
    table = game.open(new_page, phone=True)
    touch_for(table, table.aim("waste", "u1")[0], time.time(), 0.6)
    table.move("waste>u1x3", "touch-drag")
    table.play(["stock>waste"] * 45, "keyboard")
    assert game.stored(table)["moves"][3:6] == ["waste>u1"] * 3

    table = game.open(new_page, phone=True)
    expect(table.message).to_contain_text("Press and hold")
    expect(table.pile("waste").locator(".pile-tag")).to_have_attribute("data-count", "45")
    touch_for(table, table.aim("waste", "u1")[0], time.time(), 0.6)
    expect(table.pile("waste").locator(".card:visible")).to_have_count(45)
    box = table.pile("waste").bounding_box()
    assert 0 <= box["x"] <= 360 - box["width"]
    assert 0 <= box["y"] <= 640 - box["height"]


def test_keys_work_on_french_and_cyrillic_keyboards(site, new_page):
    game = Solo(site, "box-kite", t1="7H", t2="8C")
    table = game.open(new_page)
    codes = [f"Digit{digit}" for digit in "1234567890"] + ["Minus", "Equal"]
    for number, (key, code) in enumerate(zip("&é\"'(-è_çà)=", codes, strict=True), start=1):
        press_key(table, key, code)
        expect(table.pile(f"t{number}")).to_be_focused()
        table.page.keyboard.press("Escape")
    table.play(["t1>t2"])
    press_key(table, "я", "KeyZ", modifiers=2)
    assert game.stored(table)["moves"] == ["t1>t2", "undo"]


def test_forced_colours_and_dark_reader_leave_the_cards_alone(site, new_page):
    table = Solo(site, "box-kite", t1="7H").open(new_page, forced_colors="active")
    sides = """(tag) => {
        const {borderLeftColor, borderTopWidth} = getComputedStyle(tag, "::after");
        return [borderLeftColor, borderTopWidth === "0px"];
    }"""
    arrows = [table.pile(name).locator(".pile-tag").evaluate(sides) for name in ("u1", "d1")]
    assert arrows == [["rgba(0, 0, 0, 0)", True], ["rgba(0, 0, 0, 0)", False]]
    expect(table.page.locator("meta[name=darkreader-lock]")).to_have_count(1)


def test_no_slip_asks_for_a_hint_and_a_pause_hides_one(site, new_page):
    game = Solo(site, "klondike", t1="AH")
    table = game.open(new_page, phone=True)
    tools = table.page.locator(".play-tool:visible").all_inner_texts()
    assert tools.index("Undo") - tools.index("Hint") > 2
    asked = []
    table.page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    for key in ("h", "p", "Shift+H"):
        table.page.keyboard.press(key)
    expect(table.page.locator(".play-hint")).to_contain_text("Send A♥ home.")
    assert asked.count("hint") == 1
    table.resize(640, 320)
    expect(table.page.locator(".play-title em")).to_be_in_viewport()
    table.press("pause")
    expect(table.surface).to_have_attribute("data-state", "paused")
    expect(table.page.locator(".play-hint")).to_be_hidden()
    assert table.marked("suggested-target") == []


def test_the_stuck_notice_covers_no_card(site, new_page):
    tops = {"r1": "5C", "r2": "6C", "t1": "7C", "t2": "8C", "t3": "9C", "t4": "TC"}
    game = Solo(site, "aces-and-kings", **tops).after(["stock>waste"] * 74)
    table = game.open(new_page, phone=True)
    expect(table.page.locator(".play-stuck")).to_be_visible()
    for window in [(360, 560), (640, 320)]:
        table.resize(*window)
        assert not table.page.evaluate(COVERED, ".play-stuck")
        assert table.page.locator(".play-stuck").bounding_box()["height"] < 60


def test_a_hint_that_finds_no_move_does_not_cast_doubt_on_being_stuck(site, new_page):
    tops = {"r1": "5C", "r2": "6C", "t1": "7C", "t2": "8C", "t3": "9C", "t4": "TC"}
    game = Solo(site, "aces-and-kings", **tops).after(["stock>waste"] * 74)
    table = game.open(new_page, phone=True)
    unsure = {"move": None, "why": "There may be a move.", "lost": False, "n": 74}
    table.page.route("**/hint", lambda route: route.fulfill(json=unsure))
    table.page.get_by_role("button", name="Keep playing").tap()
    table.press("hint")
    expect(table.page.locator(".play-stuck")).to_contain_text("You are stuck", use_inner_text=True)
    expect(table.page.locator(".play-speech")).not_to_contain_text(unsure["why"])


def test_a_hint_closes_an_open_pile_and_colours_the_card_to_play_on(site, new_page):
    game = Solo(site, "deuces-and-queens", t1="7H", t2="8C").after(["stock>waste"] * 9)
    table = game.open(new_page, phone=True)
    hint = {"move": "t1>t2", "why": "", "lost": False, "n": 9}
    table.page.route("**/hint", lambda route: route.fulfill(json=hint))
    touch_for(table, table.aim("waste", "u1")[0], time.time(), 0.6)
    assert table.marked("spread-out") == ["waste"]
    table.press("hint")
    face = table.pile("t2").locator(".card-face")
    expect(face).to_have_css("background-color", "rgb(181, 233, 255)")
    assert table.marked("spread-out") == []


def test_a_full_cell_is_not_ticked_like_a_finished_foundation(site, new_page):
    table = Solo(site, "freecell").after("t1>c1").open(new_page, phone=True)
    shape = "(tag) => getComputedStyle(tag, '::after').clipPath"
    assert table.pile("c1").locator(".pile-tag").evaluate(shape) == "none"


def test_the_screen_stays_awake_until_the_series_is_over(site, new_page):
    ann, bo = site.guest("Ann"), site.guest("Bo")
    own, rival = start_race(site, ann, bo, rounds=1)
    page = new_page(site, guest=ann)
    page.add_init_script(WAKE_LOCK)
    page.goto(f"/r/{own.room['code']}")
    table = TableDriver(page).wait()
    assert page.evaluate("locks") == 1
    table.press("resign")
    table.confirm("Give up")
    expect(page.locator("#spectate")).to_be_visible()
    assert page.evaluate("locks") == 1
    rival.resign()
    page.wait_for_function("() => locks === 0")
