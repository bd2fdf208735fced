"""A tour of every kind of page, on a phone, in any language."""

from urllib.parse import urlsplit

from django.urls import resolve
from playwright.sync_api import expect

from games.pages.urls import urlpatterns
from tests.support.clients import start_race

GAME = "box-kite-sprint"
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


def visit_every_page(site, new_page, inspect, names, club_name):
    """Calls `inspect` with each page, and fails if the site has a route that it did not visit."""
    ann, bo = map(site.guest, names)
    anns, bos = start_race(site, ann, bo, variant=GAME, rounds=1)
    site.skip(60)
    anns.play(site.solution(anns.attempt))
    bos.play(site.solution(bos.attempt)[:-1])
    bos.resign()
    room = anns.phase("results")
    for socket in (anns, bos):
        socket.close()
    series, deal = room["series"]["id"], room["race"]["deal"]
    club = ann.post("/clubs", name=club_name, variant=GAME, series=series)["code"]
    challenge = ann.post("/challenges", variant=GAME)["code"]
    solo = ann.post("/solo", variant=GAME, seed="every page")["attempt"]
    member, stranger = new_page(site, phone=True, guest=ann), new_page(site, phone=True)
    seen = set()

    def check(page, path=None, ready="h1:visible"):
        if path:
            assert page.goto(path).ok, path
        expect(page.locator(ready).first).to_be_visible()
        seen.add(resolve(urlsplit(page.url).path).route)
        inspect(page)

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
    member.locator('[action="/account/device"] button').click()
    link = member.locator("input[readonly]").input_value()
    check(member)
    check(stranger, link)
    check(member, "/account/create")
    member.locator("[name=username]").fill(f"every{ann.id}")
    member.locator("[type=password]").fill("felt and cards")
    member.keyboard.press("Enter")
    check(member, ready="[data-recovery-code]")
    for part in ("password", "recovery-code", "sign-out"):
        check(member, f"/account/{part}")

    routes = {str(each.pattern) for each in urlpatterns}
    assert routes - seen == NOT_PAGES
