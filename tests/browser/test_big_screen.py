"""The big screen, with a crowd and a bad connection. test_race_night.py shows it two nights."""

from playwright.sync_api import expect

from games.races.seating import MAX_RACERS
from tests.browser.room_driver import Link, RoomDriver
from tests.browser.screen_driver import FULL_HD, ScreenDriver


def test_it_fits_a_full_room_catches_up_after_a_drop_and_can_be_ended(site, new_page):
    ann = RoomDriver(site, new_page(site, phone=True)).make("Ann", size="Sprint")
    page = new_page(site, viewport=FULL_HD)
    link = Link(page)
    screen = ScreenDriver(page).show_room_of(ann).sees("lobby")
    assert screen.qr_code.bounding_box()["height"] > FULL_HD["height"] / 2
    expect(page.get_by_text(ann.code)).to_be_visible()

    link.cut()
    expect(page.get_by_text("Reconnecting")).to_be_visible()
    for number in range(1, MAX_RACERS):
        site.guest(f"Grandma Florence {number}").post(f"/rooms/{ann.code}/join")
    link.mend()
    expect(screen.people).to_have_count(MAX_RACERS)
    for width in (1280, 3840):
        page.set_viewport_size({"width": width, "height": width * 9 // 16})
        screen.sees("lobby")

    ann.page.get_by_text("More settings").click()
    ann.page.locator("#settings").get_by_label("Lock the room").check()
    expect(screen.qr_code).to_have_count(0)
    assert ann.code not in page.content()
    ann.press("Show on a big screen")
    ann.press("End this link")
    expect(page.get_by_text("it was ended")).to_be_visible()
