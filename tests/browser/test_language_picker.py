"""The pages without the site's header have a language picker too, and using it loses nothing."""

from playwright.sync_api import expect

from tests.browser.screen_driver import FULL_HD
from tests.browser.table_driver import TableDriver
from tests.support.clients import start_race

GAME = "box-kite-sprint"


def test_the_language_can_be_changed_at_the_table_and_on_the_big_screen(site, new_page):
    def choose_german(page):
        page.get_by_role("combobox", name="Language").select_option("de")
        expect(page.locator("html")).to_have_attribute("lang", "de")

    anna, vera = site.guest("Anna"), site.guest("Vera")
    racing, other = start_race(site, anna, site.guest("Bo"), variant=GAME)
    solo, code = vera.solo(GAME), racing.room["code"]
    for guest, socket, path in (
        (anna, racing, f"/r/{code}"),
        (vera, solo, f"/attempts/{solo.attempt}"),
    ):
        page = new_page(site, phone=True, guest=guest)
        page.goto(path)
        table = TableDriver(page).wait()
        table.play(site.solution(socket.attempt)[:2])
        played = table.piles()
        table.press("menu")
        choose_german(page)
        table.wait().wait_until_saved()
        assert (table.moves_made(), table.piles()) == (2, played)

    screen = new_page(site, viewport=FULL_HD)
    screen.goto("/tv/" + anna.post(f"/rooms/{code}/screen")["code"])
    expect(screen.locator("#people > li")).to_have_count(2)
    screen.mouse.move(100, 100)
    choose_german(screen)
    for socket in (racing, other, solo):
        socket.close()
