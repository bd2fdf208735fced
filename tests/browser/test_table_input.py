"""Mouse, finger and keyboard on the table."""

import time

from playwright.sync_api import expect

from tests.browser.table_driver import WAYS
from tests.browser.table_games import Solo

UP_TO_SIX, DOWN_TO_EIGHT = ["r1>u1"] * 5, ["r2>d1"] * 5


def test_every_way_of_moving_a_run_sends_the_same_move(site, new_page):
    game = Solo(site, "klondike", t2="8H", t3="9C", t4="TD").after("t2>t3")
    table = game.open(new_page, has_touch=True)
    table.toggle_preference("One tap plays")
    for way in WAYS:
        table.play(["t3>t4x2", "undo"], way)
    assert game.stored(table)["moves"] == ["t2>t3"] + ["t3>t4x2", "undo"] * len(WAYS)


def test_a_card_dropped_off_centre_lands_on_the_legal_pile_that_it_overlaps_most(site, new_page):
    game = Solo(site, "box-kite", t1="7H", t3="8C", t4="6D", t5="JS")
    table = game.open(new_page, phone=True)
    start, (x, y) = table.aim("t1", "t4")
    pitch = table.aim("t1", "t5")[1][0] - x
    for across, down in [(-0.4, 30), (-0.6, -20), (0.8, 0)]:
        table.drag(table.aim("t1", "t4")[0], (x + across * pitch, y + down), touch=True)
        table.move("undo")
    table.drag(table.aim("t1", "t4")[0], (start[0], start[1] + 12), touch=True)
    assert game.stored(table)["moves"][::2] == ["t1>t4", "t1>t3", "t1>t4"]


def test_every_foundation_takes_a_drop_at_every_window_size(site, new_page):
    game = Solo(site, "double-aces-and-kings", r1="AH", r2="KH")
    table = game.open(new_page, reduced_motion="reduce")
    moves = [f"{source}{number}" for source in ("r1>u", "r2>d") for number in range(1, 9)]
    for width, height in [(360, 640), (640, 360), (1100, 700)]:
        table.resize(width, height)
        for move in moves:
            table.move(move)
            table.move("undo", "keyboard")
    assert game.stored(table)["moves"][::2] == moves * 3


def test_a_quick_move_that_could_go_up_or_down_lights_both_and_waits(site, new_page):
    tops = {"r1": "7H 6C 5C 4C 3C 2C", "r2": "8D 9D TD JD QD", "t1": "8S"}
    game = Solo(site, "deuces-and-queens", **tops).after(UP_TO_SIX + DOWN_TO_EIGHT)
    table = game.open(new_page)
    table.page.mouse.dblclick(*table.aim("r1", "u1")[0])
    assert table.marked("target") == ["d1", "u1"]
    assert table.moves_made() == 10
    table.pile("d1").click()
    assert game.stored(table)["moves"][10:] == ["r1>d1"]


def test_a_double_click_or_one_tap_plays_the_only_move_and_no_more(site, new_page):
    game = Solo(site, "aces-and-kings", r1="2H AH", r2="9C KS")
    table = game.open(new_page, has_touch=True)
    table.page.mouse.dblclick(*table.aim("r2", "d1")[0])
    table.double_tap(table.aim("r1", "u1")[0])
    assert game.stored(table)["moves"] == ["r2>d1", "r1>u1"]


def test_a_flicked_card_does_not_swallow_the_next_tap(site, new_page):
    game = Solo(site, "box-kite", t1="7H", t6="8C")
    table = game.open(new_page, phone=True)
    undo = table.page.get_by_role("button", name="Undo").bounding_box()
    (x, y), (end, _) = table.aim("t1", "t6")
    began = time.time()
    table.touch("touchStart", (x, y), timestamp=began)
    for step in range(1, 5):
        table.touch("touchMove", (x + (end - x) * step / 4, y), timestamp=began + step / 100)
    table.touch("touchEnd", timestamp=began + 0.05)
    table.touch("touchStart", (undo["x"] + 20, undo["y"] + 20), timestamp=began + 0.15)
    table.touch("touchEnd", timestamp=began + 0.2)
    expect(table.surface).to_have_attribute("data-moves", "2")
    assert game.stored(table)["moves"] == ["t1>t6", "undo"]


def test_enter_after_a_click_on_a_card_does_not_press_the_last_button_again(site, new_page):
    game = Solo(site, "box-kite", t1="7H", t2="8C")
    table = game.open(new_page)
    table.play(["t1>t2", "undo", "t1>t2"], "click")
    table.page.keyboard.press("Enter")
    assert game.stored(table)["moves"] == ["t1>t2", "undo", "t1>t2"]


def test_a_card_taken_off_a_foundation_stays_off(site, new_page):
    game = Solo(site, "box-kite", t1="2C", t2="3H").after("t1>u1")
    table = game.open(new_page, phone=True)
    table.page.clock.install()
    table.play(["u1>t2"], "touch-drag")
    table.page.clock.run_for(5000)
    assert game.stored(table)["moves"] == ["t1>u1", "u1>t2"]
    assert table.piles()["t2"][-1] == "2C"


def test_an_illegal_move_goes_back_and_says_why(site, new_page):
    game = Solo(site, "box-kite", t1="7H", t2="JC", t3="3D")
    table = game.open(new_page)
    start = table.aim("t1", "t2")[0]
    for move, way, reason in [
        ("t1>t2", "drag", "This pile takes: 10 or Queen."),
        ("t1>u1", "click", "This pile takes: 2 of clubs."),
        ("t1>t3", "keyboard", "This pile takes: 2 or 4."),
    ]:
        table.move(move, way)
        expect(table.message).to_have_text(reason)
        assert table.aim("t1", "t2")[0] == start
    assert game.stored(table)["n"] == 0


def test_a_long_run_of_moves_undos_and_restarts_keeps_every_card_and_the_clock(site, new_page):
    game = Solo(site, "aces-and-kings")
    table, line = game.open(new_page), game.line
    site.skip(100)
    table.come_back()
    expect(table.clock).to_contain_text("1:")
    times = [table.clock.inner_text()]
    for moves in (line[:14] + ["undo"] * 6 + line[8:12], line[:6]):
        table.play(moves, "keyboard")
        assert game.stored(table)["piles"] == table.piles()
        table.press("restart")
        table.confirm("Restart")
        assert game.stored(table)["piles"] == table.piles()
        times.append(table.clock.inner_text())
    assert times == sorted(times)
    assert table.page.locator(".play-board .card").count() == 104


def test_a_game_is_won_by_keyboard_alone_with_each_move_announced(site, new_page):
    game = Solo(site, "klondike")
    table = game.open(new_page, reduced_motion="reduce")
    table.page.keyboard.press("?")
    expect(table.page.get_by_role("dialog", name="Keys")).to_contain_text("Draw from the stock")
    table.page.keyboard.press("Escape")
    spoken = table.overhear()
    site.allow_time_for(game.line)
    table.play(game.line, "keyboard")
    expect(table.page.get_by_role("dialog", name="Solved!")).to_be_visible()
    moves = [line for line in spoken() if " from " in line or line == "Turn the waste over."]
    assert len(moves) == len(game.line)
    assert "Solved!" in spoken()


def test_a_game_is_won_by_touch_alone_on_a_small_phone(site, new_page):
    game = Solo(site, "klondike-3")
    table, line = game.open(new_page, phone=True, reduced_motion="reduce"), game.line
    site.allow_time_for(line)
    table.play(line[:20], "touch-drag")
    table.toggle_preference("One tap plays", touch=True)
    finish = table.page.get_by_role("button", name="Finish")
    table.play(line[20:-1], "touch")
    finish.tap()
    expect(table.page.get_by_role("dialog", name="Solved!")).to_be_visible()
    assert game.stored()["state"] == "cleared"


def test_arrows_reach_every_pile_and_a_turned_card_is_read_out(site, new_page):
    game = Solo(site, "box-kite", t1="QD 7H", t2="8C")
    table = game.open(new_page)
    keyboard, reached = table.page.keyboard, set()
    for _ in range(20):
        keyboard.press("ArrowRight")
        reached.add(table.page.locator(":focus").get_attribute("data-pile"))
    assert len(reached) == 20
    for key in ("ArrowRight", "Enter", "ArrowRight", "Space"):
        keyboard.press(key)
    log = table.page.get_by_role("log")
    expect(log).to_contain_text(
        "7 of hearts from Column 1 to Column 2.Column 1: Queen of diamonds."
    )
    label = "Column 2: 7 of hearts. Underneath: 8 of clubs. 7 cards face down"
    expect(table.pile("t2")).to_have_accessible_name(label)
