import json
import re

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.room_driver import RoomDriver

PASSWORD = "felt and cards"


def submit(page, button, **fields):
    for name, value in fields.items():
        page.locator(f"[name={name}]").fill(value)
    page.get_by_role("button", name=button).click()


def guest_with_a_game(site, name):
    guest = site.guest(name)
    game = guest.solo(seed="account")
    game.resign()
    game.close()
    return guest, game.attempt


def test_a_guest_becomes_an_account_and_signs_in_on_a_second_device(site, new_page):
    ann, on_phone = guest_with_a_game(site, "Ann 🦊")
    phone = new_page(site, phone=True, guest=ann)
    phone.goto("/account")
    assert_accessible(phone)
    submit(phone, "Create account", username=f"Ann{ann.id}", password="short")
    expect(phone.get_by_role("alert")).to_contain_text("too short")
    assert_accessible(phone)
    submit(phone, "Create account", password=PASSWORD)
    code = phone.locator("[data-recovery-code]").inner_text()
    assert_accessible(phone)
    with phone.expect_download() as saved:
        phone.get_by_role("link", name="Save as a file").click()
    assert f"\nRecovery code: {code}\n" in saved.value.path().read_text()

    stranger, on_laptop = guest_with_a_game(site, "Laptop")
    laptop = new_page(site, guest=stranger, java_script_enabled=False)
    laptop.goto("/account")
    laptop.get_by_role("link", name="I already have an account").click()
    submit(laptop, "Sign in", username=f" ANN{ann.id}", password=PASSWORD)
    expect(laptop.get_by_role("status")).to_contain_text("now in your account")
    expect(laptop.get_by_label("Your name")).to_have_value("Ann 🦊")

    phone.get_by_role("button", name="I have saved it").click()
    with phone.expect_download() as saved:
        phone.get_by_role("link", name="JSON").click()
    attempts = json.loads(saved.value.path().read_bytes())["attempts"]
    assert [each["attempt"] for each in attempts] == [on_phone, on_laptop]
    assert_accessible(phone)


def test_a_links_page_notices_that_it_worked(site, new_page):
    new, phone = new_page(site, guest=site.guest("New")), new_page(site, phone=True)
    new.goto("/account")
    new.get_by_role("button", name="Continue on another device").click()
    phone.goto(new.get_by_label("Your link").input_value())
    phone.get_by_role("button", name="Continue as New").click()
    expect(new.get_by_role("heading", level=1)).to_have_text("The link worked")
    assert_accessible(new)


def test_a_room_follows_its_player_into_an_account(site, new_page):
    owner = site.guest("Ann")
    tab = new_page(site, guest=owner)
    account = {"username": f"ann{owner.id}", "password": "felt and cards"}
    tab.goto("/account/create")
    submit(tab, "Create account", **account)
    expect(tab.locator("[data-recovery-code]")).to_be_visible()
    tab.context.clear_cookies()

    guest = RoomDriver(site, tab.context.new_page()).make("Guest")
    tab.goto("/account/sign-in")
    submit(tab, "Sign in", **account)
    expect(tab.get_by_label("Your name")).to_have_value("Ann")
    guest.page.evaluate("dispatchEvent(new Event('focus'))")  # Headless tabs never lose it.
    expect(guest.row("Ann")).to_have_class("you")
    guest.press("I am ready")
    expect(guest.cell("Ann", "mark")).to_be_visible()


def test_an_operator_bans_a_player_in_the_admin_and_their_room_closes(site, new_page):
    operator, pest = site.guest("Operator"), site.guest("Pest")
    page = new_page(site, guest=operator)
    page.goto("/account/create")
    submit(page, "Create account", username=f"op{operator.id}", password=PASSWORD)
    expect(page.locator("[data-recovery-code]")).to_be_visible()
    site.sql(
        "UPDATE players_player SET is_staff = true, is_superuser = true WHERE id = %s", operator.id
    )
    room = pest.enter(pest.post("/rooms", variant="box-kite")["code"])

    page.goto(f"/admin/players/player/?q={pest.id}")
    assert_accessible(page)
    page.get_by_role("row", name="Pest").get_by_role("checkbox").check()
    page.locator("[name=action]").select_option("ban")
    page.get_by_role("button", name="Go").click()

    expect(page.get_by_text("Banned Pest.")).to_be_visible()
    assert "banned" in room.until("error")["reason"]
    room.close()

    page.emulate_media(color_scheme="dark")
    assert_accessible(page)
    page.get_by_role("rowheader").get_by_role("link", name=str(pest.id)).click()
    expect(page.get_by_label("Banned")).to_be_checked()
    assert_accessible(page)


def test_the_api_docs_come_from_this_site_alone_and_can_be_tried_out(site, new_page):
    page, requested = new_page(site), []
    page.on("request", lambda request: requested.append(request.url))
    page.goto("/api/v1/docs")
    page.get_by_role("button", name=re.compile("POST.*guests")).first.wait_for()
    assert_accessible(page)
    page.get_by_role("button", name=re.compile("POST.*guests")).first.click()
    page.get_by_role("button", name="Try it out").click()
    for _ in range(2):  # The first sign-in changes the CSRF token.
        with page.expect_response("**/api/v1/guests") as answer:
            page.get_by_role("button", name="Execute").click()
        assert answer.value.status == 200
    assert [url for url in requested if not url.startswith((site.url + "/", "data:"))] == []
