import re

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible


def test_the_api_page_can_be_read_in_the_dark_theme_and_leads_to_the_protocol(site, new_page):
    page = new_page(site, color_scheme="dark")
    page.goto("/api/v1/docs")
    page.get_by_role("button", name=re.compile("POST.*guests")).first.wait_for()
    assert_accessible(page)
    page.goto(page.get_by_role("link", name="the protocol").get_attribute("href"))
    expect(page.locator("body")).to_contain_text("/ws/rooms/")
