import re

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.test_daily import come_back


def test_a_member_in_a_new_browser_is_confirmed_from_the_room_and_the_old_one_objects(
    site, new_page
):
    ann, zoe = site.guest("Ann"), site.guest("Zoë")
    path = "/clubs/" + ann.post("/clubs", name="Ours", variant="box-kite")["code"]
    zoe.post(f"{path}/join")
    room = ann.get(path)["room"]
    leader, old = (new_page(site, guest=each, phone=True) for each in (ann, zoe))
    for guest, page in ((ann, leader), (zoe, old)):
        guest.post(f"/rooms/{room}/join")
        page.goto(f"/r/{room}")
        expect(page.locator("#lobby")).to_be_visible()

    new = new_page(site, phone=True)
    new.goto(f"/r/{room}")
    new.get_by_label("Your name").fill("zoe")
    assert_accessible(new)
    new.get_by_label("Your name").press("Enter")
    number = new.locator(".takeover-number").inner_text()
    expect(leader.locator("#takeovers")).to_contain_text(f"the number {number}.")
    assert_accessible(leader)
    leader.get_by_role("button", name="Yes, the same person").click()
    expect(leader.locator("#takeovers")).to_contain_text("Zoë moved to a new browser")
    expect(new.locator("#lobby")).to_be_visible()
    expect(new.locator("#lobby .eyebrow").first).to_have_text("Ours")
    expect(old.get_by_text("your place in this club moved to Zoë")).to_be_visible()

    old.get_by_text("Someone else has taken my place").click()
    assert_accessible(old)
    old.get_by_role("button", name="Take my place back").click()
    expect(old).to_have_url(re.compile(f"/r/{room}$"))
    expect(new.get_by_text("You are no longer in this club.")).to_be_visible()


def test_a_request_reaches_the_leaders_open_page(site, new_page):
    ann = site.guest("Ann")
    path = "/clubs/" + ann.post("/clubs", name="Ours", variant="box-kite")["code"]
    site.guest("Bo").post(f"{path}/join")
    leader = new_page(site, guest=ann)
    leader.goto(path)
    again = site.guest("BO")
    again.post(f"{path}/join")
    come_back(leader)
    leader.get_by_role("button", name="Yes, the same person").click()
    expect(leader.get_by_role("button", name="Undo")).to_be_visible()
    assert [each["player"] for each in ann.get(path)["members"]] == [ann.id, again.id]
