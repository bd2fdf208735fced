import re

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.test_daily import come_back


def test_a_club_from_its_making_to_a_friends_first_daily(site, new_page):
    ann = new_page(site, phone=True, timezone_id="Asia/Tokyo")
    ann.goto("/")
    ann.get_by_text("More ways to play").click()
    ann.get_by_role("link", name="Start a club").click()
    expect(ann.get_by_role("button", name="Start the club")).to_be_in_viewport(ratio=1)
    ann.get_by_label("Your name").fill("Ann")
    ann.get_by_label("Name of the club").fill("The Sunday Table")
    assert_accessible(ann)
    ann.get_by_role("button", name="Start the club").click()
    link = ann.get_by_role("button", name="Send the invite link").get_attribute("data-url")
    ann.get_by_role("link", name="Choose a weekly time").click()
    assert_accessible(ann)
    ann.get_by_role("button", name="Save").click()
    expect(ann.locator("#night")).to_contain_text("Sunday at 7:00 p.m.")

    bo = new_page(site, phone=True, timezone_id="Asia/Kolkata")
    bo.goto(link)
    bo.get_by_label("Your name").fill("Bo")
    assert_accessible(bo)
    bo.get_by_role("button", name="Join the club").dblclick(delay=50)
    expect(bo.locator("#night")).to_contain_text("Sunday at 3:30 p.m.")
    assert_accessible(bo)
    cookies = bo.context.cookies()
    bo.context.clear_cookies(name="sessionid")
    bo.get_by_role("button", name="Play today's deal").click()
    expect(bo.get_by_text("You are signed out. Reload the page.")).to_be_visible()
    bo.context.add_cookies(cookies)
    bo.get_by_role("button", name="Play today's deal").click()
    bo.wait_for_url("**/attempts/*")
    bo.goto("/")
    bo.get_by_role("link", name="Open the club").click()
    expect(bo.get_by_role("link", name="Continue your game")).to_be_visible()
    bo.get_by_role("link", name="Go to the room").click()
    expect(bo).to_have_url(re.compile("/r/"))

    ann.get_by_role("link", name="Run the club").click()
    ann.get_by_text("Remove a member").click()
    ann.get_by_role("combobox", name="Which member?").select_option(label="Bo")
    ann.get_by_role("button", name="Remove", exact=True).click()
    expect(ann.get_by_role("heading", level=1)).to_have_text("1 member")
    ann.get_by_text("Leave the club").click()
    ann.get_by_role("button", name="Leave now").click()
    expect(ann.get_by_text("You are no longer in this club.")).to_be_visible()


def test_open_pages_notice_a_removal_and_the_clubs_end(site, new_page):
    ann, bo = site.guest("Ann"), site.guest("Bo")
    code = ann.post("/clubs", name="Ours", variant="box-kite")["code"]
    path = f"/clubs/{code}"
    leader = new_page(site, guest=ann)
    leader.goto(f"{path}/members")
    bo.post(f"{path}/join")
    come_back(leader)
    expect(leader.locator("#member-names")).to_contain_text("Bo")

    pages = {part: new_page(site, guest=bo) for part in ("", "/league")}
    for part, page in pages.items():
        page.goto(path + part)
    ann.post(f"{path}/remove", player=bo.id)
    for page in pages.values():
        come_back(page)
        expect(page.get_by_text("You were removed from this club.")).to_be_visible()

    leader.goto(path)
    deleting = "from games.clubs.lifecycle import delete_club"
    site.manage("shell", "-c", f"{deleting}; delete_club(Club.objects.get(code={code!r}))")
    come_back(leader)
    expect(leader.get_by_text("There is no such club.")).to_be_visible()
