from playwright.sync_api import expect

from tests.browser.room_driver import RoomDriver, assert_fit_for_all


def test_a_kept_group_hears_of_it_in_the_room(site, new_page):
    ann, bo = site.guest("Ann"), site.guest("Bo")
    code = ann.post("/rooms", variant="box-kite-sprint", rounds=1)["code"]
    bo.post(f"/rooms/{code}/join")
    host, friend = (RoomDriver(site, new_page(site, guest=each, phone=True)) for each in (ann, bo))
    for each in (host, friend):
        each.page.goto(f"/r/{code}")
        each.press("I am ready")
    host.skip_countdown()
    for each in (host, friend):
        each.bank_a_card(way="tap")
        each.resign()
    podium = friend.page.locator("#podium")
    keep = podium.get_by_role("link", name="Keep this group").get_attribute("href")

    club = ann.post("/clubs", name="Fridays", variant="box-kite", series=keep.partition("=")[2])
    expect(friend.page.locator("#room-club")).to_contain_text("has a club: Fridays")
    expect(podium.get_by_role("link", name="Open the club")).to_be_visible()
    assert_fit_for_all(friend.page)
    friend.press("Join the club")
    expect(friend.page.locator("#room-club").get_by_role("link")).to_be_visible()
    assert len(bo.get(f"/clubs/{club['code']}")["members"]) == 2
