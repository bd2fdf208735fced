"""A hint shows its move and its plan's goal, counts its steps and links to its technique."""

from playwright.sync_api import expect

from tests.browser.table_games import Solo


def test_hints_count_through_a_plan_and_its_technique_opens_beside_the_game(site, new_page):
    tops = {"r1": "6S 5D 4C 3D 2H 8S", "r2": "JC", "r3": "JD", "t1": "9D", "t2": "KC"}
    game = Solo(site, "deuces-and-queens", **tops, t3="KD", t4="KH")
    table = game.open(new_page, phone=True)
    page, bar = table.page, table.page.locator(".play-hint")

    table.press("hint")
    expect(bar).to_contain_text("Step 1 of")
    goal = "Goal: send 2♥ home, and 4 more cards after it."
    expect(bar).to_contain_text(f"That uncovers 2♥, which can go home. {goal}")
    expect(bar.locator("mark")).to_have_text(["8♠", "2♥"])
    expect(page.locator(".aimed-at")).to_have_attribute("data-card", "2H")
    with page.expect_popup() as opened:
        bar.get_by_role("link", name="Move cards out of the way").click()
    expect(
        opened.value.get_by_role("heading", name="Move cards out of the way")
    ).to_be_in_viewport()
    opened.value.close()

    felt = page.locator(".board").bounding_box()
    table.play(["r1>t1"])
    expect(bar.locator("p")).to_have_text(f"Press Hint for the next step. {goal}")
    assert page.locator(".board").bounding_box() == felt
    table.press("hint")
    expect(bar).to_contain_text("Step 2 of")
    expect(bar).to_contain_text("Send 2♥ home.")
    expect(bar).not_to_contain_text("Goal")
    felt = page.locator(".board").bounding_box()
    table.play(["stock>waste"])
    expect(bar).to_be_hidden()
    assert page.locator(".board").bounding_box() == felt, "No card shifts before a second tap."
    expect(page.locator(".aimed-at")).to_have_count(0)


def test_a_hint_with_no_goal_marks_the_card_that_it_makes_a_place_for(site, new_page):
    tops = {"r1": "2H", "r2": "3D", "r3": "9S", "t1": "6C", "t2": "6D", "t3": "6S", "t4": "6H"}
    table = Solo(site, "deuces-and-queens", **tops).open(new_page, phone=True)
    table.page.locator('[data-pile="r3"] .card').last.tap()
    expect(table.page.locator(".held")).to_have_count(1)
    table.press("hint")
    expect(table.page.locator(".held")).to_have_count(0)
    expect(table.page.locator(".play-hint mark")).to_have_text(["2♥", "3♦"])
    expect(table.page.locator(".aimed-at")).to_have_attribute("data-card", "3D")
    table.play(["r1>u1"])
    expect(table.page.locator(".play-hint p")).to_have_text("Press Hint for the next step.")
    expect(table.page.locator(".aimed-at")).to_have_count(0)


def test_the_tap_after_a_hint_takes_its_card_though_one_tap_has_just_played_there(site, new_page):
    game = Solo(site, "klondike", t1="8H", t2="9S", t3="TH", t4="3C", t5="3S", t6="5C", t7="5S")
    table = game.open(new_page, phone=True)
    table.page.locator('[data-card="8H"]').tap()
    expect(table.page.locator(".sent")).to_have_count(1)
    table.press("hint")
    expect(table.page.locator(".play-hint")).to_contain_text("Move 9♠ onto 10♥.")
    table.page.locator('[data-card="9S"]').tap(position={"x": 10, "y": 5})
    table.page.locator('[data-card="TH"]').tap(position={"x": 10, "y": 5})
    assert game.stored(table)["moves"] == ["t1>t2", "t2>t3x2"]
