"""Undo, pressed while the table says "Thinking…"."""

from playwright.sync_api import expect

from tests.browser.table_games import Solo


def test_a_hint_that_was_paid_for_is_given_though_a_move_overtook_it(site, new_page):
    game = Solo(site, "box-kite")
    table = game.after(game.line[:1]).open(new_page)

    def undo_before_it_arrives(route):
        answer = route.fetch()
        table.press("undo")
        route.fulfill(response=answer)

    table.page.route("**/hint", undo_before_it_arrives, times=1)
    table.press("hint")
    table.confirm("Take a hint")
    expect(table.page.locator(".suggested")).to_be_visible()
    stored = game.stored(table)
    assert stored["moves"][-1] == "undo"
    assert stored["unranked_because"] == "This counts as a loss. A hint was used."


def test_a_double_tap_on_hint_leaves_its_question_open(site, new_page):
    table = Solo(site, "box-kite").open(new_page)
    hint = table.page.locator("[data-action=hint]").first.bounding_box()
    table.page.mouse.dblclick(hint["x"] + 5, hint["y"] + 5)
    expect(table.page.get_by_role("button", name="Take a hint")).to_be_visible()
