"""One gesture for one idea, and Finish."""

import pytest
from playwright.sync_api import expect

from tests.browser.table_games import Solo

FOUR_HOME = ["r1>u1"] * 4


def test_a_drag_from_deeper_sends_single_moves_and_one_undo_takes_them_back(site, new_page):
    game = Solo(site, "deuces-and-queens", r1="9C 5D 4H 3S 2C")
    table = game.open(new_page, has_touch=True)
    for way, depth in [("drag", 4), ("touch-drag", 9), ("click", 4)]:
        table.move(f"r1>u1x{depth}", way)
        assert table.piles()["u1"] == ["2C", "3S", "4H", "5D"]
        table.move("undo")
    for key in ("q", "g", "t", "Enter"):
        table.page.keyboard.press(key)
    table.wait_until_saved()
    table.page.reload()
    table.wait().move("undo")
    table.move("r1>u1x2")
    assert game.stored(table)["moves"] == (FOUR_HOME + ["undo"] * 4) * 4 + FOUR_HOME[:2]


def test_a_gesture_stops_at_a_card_that_has_yet_to_turn(site, new_page):
    game = Solo(site, "box-kite", t1="4C 3C", t2="2C").after("t2>t1")
    table = game.open(new_page)
    for _ in range(2):
        table.move("t1>u1x5")
        table.wait_until_saved()
        table.move("undo")
    assert game.stored(table)["moves"][1:] == ["t1>u1", "t1>u1", "undo", "undo"] * 2


def test_single_moves_are_undone_singly_and_bring_a_tip(site, new_page):
    game = Solo(site, "deuces-and-queens", r1="4H 3S 2C")
    table = game.open(new_page)
    table.play(FOUR_HOME[:2])
    expect(table.message).to_contain_text("Drag from deeper")
    table.play(["undo"])


def test_finish_turns_the_stock_and_remembers_its_cards_after_a_reload(site, new_page):
    suits = {"t7": "7C 6C 5C 4C 3C 2C AC", "t6": "6D 5D 4D 3D 2D AD", "t5": "5H 4H 3H 2H AH"}
    rest = {"t4": "4S 3S 2S AS", "t3": "TC 9C 8C", "t2": "8D 7D", "t1": "6H"}
    homes = {"t7": "u1", "t6": "u2", "t5": "u3", "t4": "u4", "t3": "u1", "t2": "u2", "t1": "u3"}
    piles = {**suits, **rest}
    emptying = [f"{name}>{home}" for name, home in homes.items() for _ in piles[name].split()]
    game = Solo(site, "klondike", **piles).after(emptying + ["stock>waste"] * 23)
    table = game.open(new_page, reduced_motion="reduce")
    finish = table.page.get_by_role("button", name="Finish")
    expect(finish).to_be_hidden()
    table.play(["stock>waste", "waste>stock"])
    table.wait_until_saved()
    table.page.wait_for_function("() => localStorage['table-memory']?.match(/\"\\?\"/g) === null")
    table.page.reload()
    finish.click()
    table.wait_until_saved()
    stored = game.stored()
    assert (stored["state"], stored["moves"].count("waste>stock") > 1) == ("cleared", True)


@pytest.mark.parametrize("size", [(360, 640), (640, 320), (1440, 900)])
def test_finish_covers_no_card_and_leaves_undo_where_it_was(site, new_page, size):
    game = Solo(site, "deuces-and-queens-sprint")
    viewport = dict(zip(("width", "height"), size, strict=True))
    table = game.open(new_page, viewport=viewport)
    undo = table.page.get_by_role("button", name="Undo")
    before = undo.bounding_box()
    game.after(game.line[:-1])
    table.come_back()
    expect(finish := table.page.get_by_role("button", name="Finish")).to_be_visible()

    button, board = finish.bounding_box(), table.page.locator(".play-board").bounding_box()
    assert any(
        button[axis] >= board[axis] + board[length] or button[axis] + button[length] <= board[axis]
        for axis, length in [("x", "width"), ("y", "height")]
    )
    assert undo.bounding_box() == pytest.approx(before, abs=1)


def test_a_run_too_long_for_the_cells_is_refused_in_plain_words(site, new_page):
    tops = {"t1": "9H 8S 7D", "t2": "TC", "t3": "KC KD KH"}
    game = Solo(site, "freecell", **tops).after("t3>c1 t3>c2")
    table = game.open(new_page)
    table.play(["t1>t2x3", "undo"])
    for key in "3e":
        table.page.keyboard.press(key)
    expect(table.pile("c3")).to_have_accessible_name("Cell 3: King of clubs")
    expect(table.pile("c4")).to_have_accessible_name("Cell 4: Empty. Any card can go here.")
    table.move("t1>t2x3")
    expect(table.message).to_contain_text("There is room to move only 2 cards.")
    assert game.stored(table)["moves"][2:] == ["t1>t2x3", "undo", "t3>c3"]
