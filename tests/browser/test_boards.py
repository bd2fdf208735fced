import pytest
from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.support.clients import start_race

SORTS = ["Solve rate", "Best time", "Average time", "Rating", "Deals solved"]


@pytest.fixture(scope="module")
def rivals(_shared_site):
    """Two players, after five races that the first won."""
    site = _shared_site
    guests = [site.guest(f"{name} 5f3a9c") for name in ("Wolfeschlegelstei", "مريم")]
    for _ in range(5):
        sockets = start_race(site, *guests, variant="deuces-and-queens")
        for socket in sockets:
            socket.play(site.solution(socket.attempt))
        for socket in sockets:
            socket.phase("results")
            socket.close()
    return guests


def assert_fits(page):
    assert page.evaluate("() => document.documentElement.scrollWidth") == 360


def pick(page, menu, choice):
    page.locator("summary", has_text=menu).tap()
    page.get_by_role("link", name=choice, exact=True).tap()


def test_every_board_can_be_browsed_on_a_phone_without_javascript(site, new_page, rivals):
    winner, loser = rivals
    page = new_page(site, phone=True, guest=loser, java_script_enabled=False)
    page.goto("/leaderboards/box-kite")
    assert page.get_by_text("Change game").bounding_box()["width"] > 40
    pick(page, "Change game", "Deuces and Queens")
    expect(page.get_by_role("link", name="Full")).to_have_attribute("aria-current", "true")
    pick(page, "Everyone", "People I have raced")
    for sort in SORTS:
        page.get_by_role("navigation", name="Sort by").get_by_text(sort, exact=True).tap()
        expect(page.locator("[aria-sort]")).to_have_text(sort)
        expect(page.locator("tbody bdi")).to_have_count(2)
        expect(page.locator("#you td:visible")).to_have_count(2)
        expect(page.locator("#you")).to_be_in_viewport()
    for period in ("Today", "This week", "This month", "All time"):
        pick(page, "Period", period)
        expect(page.locator("summary", has_text="Period")).to_contain_text(period)

    pick(page, "Players", "Everyone")
    page.goto("/leaderboards/deuces-and-queens?q=anyone")
    page.get_by_role("searchbox").fill(winner.name[5:].upper())
    page.get_by_role("button", name="Search").tap()
    expect(page.locator("tbody bdi")).to_have_text([winner.name])
    expect(page.locator("tfoot bdi")).to_have_text([loser.name])
    page.get_by_role("link", name=winner.name).tap()
    expect(page.locator("#head-to-head .you td")).to_have_text(["5", "0"])
    times = page.get_by_role("group", name="Time to solve")
    expect(times.get_by_role("img", name="Solved in")).to_have_count(5)
    expect(page.get_by_role("img", name="The rating went from")).to_be_visible()


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_boards_and_profiles_fit_a_phone_and_are_accessible(site, new_page, rivals, scheme):
    page = new_page(site, phone=True, guest=rivals[0], color_scheme=scheme)
    board = "/leaderboards/deuces-and-queens?by=time&among=rivals"
    for path in (f"/players/{rivals[0].id}", board):
        page.goto(path)
        assert_fits(page)
        assert_accessible(page)
    page.locator("summary", has_text="Period").tap()
    assert_fits(page)
    page.keyboard.press("Escape")
    expect(page.get_by_role("link", name="This week")).to_be_hidden()
    page.get_by_title("Replay").first.tap()
    page.wait_for_url("**/deals/*?replay=*")
