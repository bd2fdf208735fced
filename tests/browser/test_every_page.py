"""Every kind of page, on a phone, in both themes. The journeys cover the states within a page."""

import httpx
from playwright.sync_api import expect

from tests.browser.every_page import visit_every_page
from tests.browser.room_driver import assert_fit_for_all

HTML = "text/html"
BROKEN_WORDS = """(names) => names.flatMap(({firstChild: text}) =>
    [...(text?.data ?? "").matchAll(/\\S+/g)].filter(({index, 0: word}) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return new Set([...range.getClientRects()].map(({top}) => top)).size > 1;
    }).map(([word]) => word)
)"""


def test_every_page_is_accessible_and_fits_a_phone(site, new_page):
    def inspect(page):
        assert_fit_for_all(page)
        assert page.locator(":is(h1, h2) bdi").evaluate_all(BROKEN_WORDS) == []

    names = ("Wolfeschlegelsteinhausen", "Grandma Florence")
    visit_every_page(site, new_page, inspect, names, "The Sunday Table")


def test_the_error_pages_are_accessible_and_fit_a_phone(site, new_page):
    page = new_page(site, phone=True)
    refused = httpx.get(site.url, headers={"Host": "cards.example.org"})
    page.route("**/unknown-host", lambda route: route.fulfill(body=refused.text, content_type=HTML))
    for path, heading in {
        "/no-such-page": "We could not find that",
        "/r/ZZZZZZ": "No seat here",
        "/unknown-host": "One step to go",
    }.items():
        page.goto(path)
        expect(page.get_by_role("heading", level=1)).to_have_text(heading)
        assert_fit_for_all(page)
