"""A table stays true to what its player does in another tab or on another device."""

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table_games import Solo

LADDER = {"t1": "QD 7H", "t2": "8C", "t3": "6S"}


def submit(page, address, button, **fields):
    page.goto(address)
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name=button).click()


def test_a_table_plays_on_through_a_new_password_and_stops_at_signing_out(site, new_page):
    game = Solo(site, "box-kite", **LADDER)
    table = game.open(new_page, phone=True)
    page, other = table.page, table.page.context.new_page()
    account = {"username": f"ann{game.guest.id}", "password": "felt and cards"}
    with page.expect_websocket():
        submit(other, "/account/create", "Create account", **account)
    table.play(["t1>t2"])
    table.wait_until_saved()

    submit(other, "/account/sign-out", "Sign out")
    expect(page.get_by_role("heading", name="You are signed out")).to_be_visible()
    expect(page.get_by_role("link", name="Sign in")).to_have_attribute(
        "href", f"/account/sign-in?next=/attempts/{game.attempt}"
    )
    assert_accessible(page)
    assert site.record(game.attempt)["moves"] == ["t1>t2"]


def test_a_window_that_gets_the_focus_leaves_out_a_pause_made_in_another(site, new_page):
    game = Solo(site, "box-kite", **LADDER)
    page = new_page(site, guest=game.guest)
    page.clock.install()
    page.goto(f"/attempts/{game.attempt}")
    clock = page.locator(".play-clock b")
    expect(clock).to_contain_text("0:")
    game.socket.send("pause", attempt=game.attempt)
    game.socket.until("board")
    page.clock.fast_forward("10:00")
    expect(clock).to_contain_text("10:")
    game.socket.send("resume", attempt=game.attempt)
    game.socket.until("board")
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(clock).not_to_contain_text("10:")


def test_a_table_follows_its_player_who_signs_in_from_another_tab(site, new_page):
    owner = site.guest("Ann")
    account = {"username": f"ann{owner.id}", "password": "felt and cards"}
    elsewhere = new_page(site, guest=owner)
    submit(elsewhere, "/account/create", "Create account", **account)
    expect(elsewhere.locator("[data-recovery-code]")).to_be_visible()
    game = Solo(site, "box-kite", **LADDER)
    table = game.open(new_page, phone=True)
    with table.page.expect_websocket():
        submit(table.page.context.new_page(), "/account/sign-in", "Sign in", **account)
    table.wait().play(["t1>t2"])
    table.wait_until_saved()

    site.sql("UPDATE players_player SET banned = true WHERE id = %s", owner.id)
    expect(table.page.get_by_role("heading", name="You cannot play here")).to_be_visible()
    expect(table.page.locator("#problem .button:visible")).to_have_text(["Home page"])
