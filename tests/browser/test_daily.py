import re
import time
from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible

DAY = 24 * 3600
TOKYO_MIDNIGHT = 15 * 3600


def skip_to(site, seconds_after_midnight):
    site.skip((seconds_after_midnight - site.now()) % DAY)


def clear(site, guest, attempt):
    socket = guest.connect(f"/ws/attempts/{attempt}")
    socket.until("board")
    socket.play(site.solution(attempt))
    socket.close()


def come_back(page):
    """As when its tab is shown again, the page looks for news at once."""
    page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")


def test_the_daily_across_the_players_own_midnight(start_site, new_page):
    site = start_site()
    skip_to(site, TOKYO_MIDNIGHT - 600)
    ann, bo = site.guest("Ann"), site.guest("Bo")
    page = new_page(site, phone=True, guest=ann, timezone_id="Asia/Tokyo")
    page.goto("/daily?variant=box-kite")
    expect(page.get_by_role("heading", level=1)).to_contain_text("Daily #1 ")
    expect(page.locator("#time-left")).to_have_text(re.compile(r"^\d:\d\d$"))
    assert_accessible(page)

    clear(site, bo, bo.post("/daily/box-kite/attempt")["attempt"])
    come_back(page)
    expect(page.locator("#standings tbody th")).to_have_text(["Bo"])

    page.get_by_role("button", name="Start the clock").click()
    expect(page.locator("[data-card]").first).to_be_visible()
    attempt = site.latest_attempt(ann.id)
    page.goto("/daily")
    expect(page.get_by_role("link", name="Continue")).to_have_attribute(
        "href", f"/attempts/{attempt}"
    )

    skip_to(site, TOKYO_MIDNIGHT + 60)
    come_back(page)
    expect(page.get_by_role("heading", level=1)).to_contain_text("Daily #2 ")
    expect(page.get_by_role("button", name="Start the clock")).to_be_visible()
    page.get_by_role("link", name="Finish yesterday's daily").click()
    expect(page.locator("[data-card]").first).to_be_visible()
    page.goto("about:blank")
    clear(site, ann, attempt)
    page.goto(f"/attempts/{attempt}")
    page.get_by_role("link", name="See your place").click()
    expect(page.locator("#your-result")).to_contain_text("2nd of 2")

    page.goto("/daily")
    expect(page.locator("#standings")).to_contain_text("A bot needs about")
    expect(page.locator("#your-game dd").first).to_have_text("1")
    page.get_by_text("Other days").click()
    if page.get_by_role("link", name="Previous month").count():
        page.get_by_role("link", name="Previous month").click()
    page.get_by_role("link", name="Daily #1 · Solved").click()
    expect(page.locator("#your-result")).to_contain_text("2nd of 2")
    expect(page.get_by_role("button", name="Play these cards")).to_have_count(0)
    assert_accessible(page)

    site.skip(22 * 3600)
    latecomer = new_page(site)
    latecomer.goto(page.url)
    expect(latecomer.get_by_title("Watch the replay")).to_have_count(2)
    latecomer.get_by_label("Your name").fill("Cy")
    latecomer.get_by_role("button", name="Play these cards").click()
    expect(latecomer.locator("[data-card]").first).to_be_visible()
    query = "SELECT mode, deal_id FROM attempts_attempt ORDER BY id"
    assert [mode for mode, _ in site.sql(query)] == ["daily", "daily", "ghost"]
    assert len({deal for _, deal in site.sql(query)}) == 1


def test_a_first_visit_gets_its_own_date_and_keeps_a_name_being_typed(start_site, new_page):
    site = start_site()
    skip_to(site, 20 * 3600)
    own_date = datetime.fromtimestamp(site.now(), ZoneInfo("Asia/Tokyo")).date()
    page, held = new_page(site, phone=True, timezone_id="Asia/Tokyo"), []
    page.route(
        "**/daily",
        lambda route: (
            route.fallback() if route.request.is_navigation_request() else held.append(route)
        ),
    )
    page.goto("/daily")
    page.get_by_label("Your name").press_sequentially("An")
    held.pop().continue_()
    expect(page.get_by_role("heading", level=1)).to_contain_text(f"{own_date:%B} {own_date.day}")
    expect(page).to_have_title(re.compile("Daily #2"))
    page.keyboard.type("n")
    expect(page.get_by_label("Your name")).to_have_value("Ann")
    page.keyboard.press("Enter")
    page.wait_for_url("**/attempts/*")
    assert [str(day) for (day,) in site.sql("SELECT day FROM daily_daily")] == [str(own_date)]

    site.skip(40.5 * 3600)  # The last hour, in which games only finish.
    newcomer = new_page(site, timezone_id="Asia/Tokyo")
    newcomer.goto(f"/daily?day={own_date}")
    expect(newcomer.locator("#standings")).to_contain_text("The replays open at 10:00 p.m.")


def test_a_first_visit_on_the_same_date_counts_to_its_own_midnight_unaided(start_site, new_page):
    site = start_site()
    skip_to(site, TOKYO_MIDNIGHT - 600)
    page, fetched = new_page(site, timezone_id="Asia/Tokyo"), []
    page.on("request", lambda request: fetched.append(request.url))
    page.clock.install()
    page.clock.pause_at(time.time() + 60)  # So that the refresh for news never comes.
    page.goto("/daily")
    expect(page.locator("#time-left")).to_have_text(re.compile(r"^\d:\d\d$"))
    assert fetched.count(f"{site.url}/daily") == 1


def test_the_countdown_follows_daylight_saving(start_site, new_page):
    site, zone = start_site(), "America/Los_Angeles"
    march = date(date.today().year + 1, 3, 8)
    short_day = march + timedelta(days=6 - march.weekday())
    site.skip(datetime(*short_day.timetuple()[:3], tzinfo=ZoneInfo(zone)).timestamp() - site.now())
    page = new_page(site, timezone_id=zone)
    page.goto("/daily")
    expect(page.locator("#time-left")).to_have_text(re.compile(r"^22:5\d:\d\d$"))
