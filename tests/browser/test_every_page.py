"""Every kind of page, on a phone, in both themes. The journeys cover the states within a page."""

from urllib.parse import urlsplit

import httpx
from django.urls import resolve
from playwright.sync_api import expect

from games.pages.urls import urlpatterns
from tests.browser.room_driver import assert_fit_for_all
from tests.support.clients import start_race

GAME = "box-kite-sprint"
HTML = "text/html"
BROKEN_WORDS = """(names) => names.flatMap(({firstChild: text}) =>
    [...(text?.data ?? "").matchAll(/\\S+/g)].filter(({index, 0: word}) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + word.length);
        return new Set([...range.getClientRects()].map(({top}) => top)).size > 1;
    }).map(([word]) => word)
)"""
NOT_PAGES = {
    "join",
    "leaderboards",
    "play/<str:slug>",
    "r/<str:code>/invitation",
    "r/<str:code>/club",
    "series/<int:series_id>/podium",
    "clubs/<str:code>/race-night.ics",
    "clubs/<str:code>/night-times",
    "account/data.json",
    "account/data.csv",
}


def test_every_page_is_accessible_and_fits_a_phone(site, new_page):
    ann, bo = site.guest("Wolfeschlegelsteinhausen"), site.guest("Grandma Florence")
    anns, bos = start_race(site, ann, bo, variant=GAME, rounds=1)
    site.skip(60)
    anns.play(site.solution(anns.attempt))
    bos.play(site.solution(bos.attempt)[:-1])
    bos.resign()
    room = anns.phase("results")
    for socket in (anns, bos):
        socket.close()
    series, deal = room["series"]["id"], room["race"]["deal"]
    club = ann.post("/clubs", name="The Sunday Table", variant=GAME, series=series)["code"]
    challenge = ann.post("/challenges", variant=GAME)["code"]
    solo = ann.post("/solo", variant=GAME, seed="every page")["attempt"]
    member, stranger = new_page(site, phone=True, guest=ann), new_page(site, phone=True)
    seen = set()

    def check(page, path=None, ready="h1:visible"):
        if path:
            assert page.goto(path).ok, path
        expect(page.locator(ready).first).to_be_visible()
        assert_fit_for_all(page)
        assert page.locator(":is(h1, h2) bdi").evaluate_all(BROKEN_WORDS) == []
        seen.add(resolve(urlsplit(page.url).path).route)

    for path in ("/", "/rules", f"/clubs/{club}", "/account/sign-in", "/account/recover"):
        check(stranger, path)
    check(stranger, "/rules/box-kite", "#sample-table [data-card]")
    check(member, f"/r/{room['code']}", "#podium")
    screen = ann.post(f"/rooms/{room['code']}/screen")["code"]
    check(stranger, f"/tv/{screen}", "#podium")
    check(member, f"/deals/{deal}", "#legend li")
    check(member, f"/attempts/{solo}", ".board.playable")
    for path in (
        *("/daily", f"/series/{series}", f"/leaderboards/{GAME}", f"/players/{bo.id}"),
        *("/challenges/new", f"/challenges/{challenge}", "/clubs/new", f"/clubs/{club}"),
        *(f"/clubs/{club}/{part}" for part in ("today", "league", "champions", "members")),
        *(f"/account{part}" for part in ("", "/name", "/delete")),
    ):
        check(member, path)

    member.goto("/account")
    member.get_by_role("button", name="Continue on another device").click()
    link = member.get_by_label("Your link").input_value()
    check(member)
    check(stranger, link)
    check(member, "/account/create")
    member.get_by_label("Username").fill(f"every{ann.id}")
    member.get_by_label("Password").fill("felt and cards")
    member.get_by_role("button", name="Create account").click()
    check(member, ready="[data-recovery-code]")
    for part in ("password", "recovery-code", "sign-out"):
        check(member, f"/account/{part}")

    routes = {str(each.pattern) for each in urlpatterns}
    assert routes - seen == NOT_PAGES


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
