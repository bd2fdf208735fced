"""While no proven deal is in stock, every way to start a game says so, and then starts."""

import os
import signal
import sqlite3
from contextlib import closing, contextmanager

from playwright.sync_api import expect

from tests.browser.room_driver import RoomDriver
from tests.browser.table_driver import TableDriver
from tests.support.cluster import deal_worker_of

SLUG = "aces-and-kings"


@contextmanager
def dry_pool(site):
    worker = deal_worker_of(site)
    # Holding SQLite's write lock meanwhile means that the worker is not stopped with it.
    with closing(sqlite3.connect(site.folder / "solitaire.sqlite3", timeout=30)) as database:
        database.execute("BEGIN IMMEDIATE")
        os.kill(worker, signal.SIGSTOP)
    try:
        site.sql("UPDATE deals_deal SET pooled = false WHERE slug = %s", SLUG)
        yield
    finally:
        os.kill(worker, signal.SIGCONT)


def test_a_room_a_solo_game_and_the_daily_wait_in_plain_sight(site, new_page):
    ann, bo = site.guest("Ann"), site.guest("Bo")
    code = ann.post("/rooms", variant=SLUG)["code"]
    room = RoomDriver(site, new_page(site, phone=True, guest=ann))
    solo, daily = (new_page(site, guest=bo) for _ in range(2))
    with dry_pool(site):
        bo.enter(code).send("ready", ready=True)
        room.page.goto(f"/r/{code}")
        room.press("I am ready")
        solo.goto(f"/play/{SLUG}")
        daily.goto(f"/daily?variant={SLUG}")
        daily.get_by_role("button", name="Start the clock").click()

        expect(room.page.get_by_text("Finding a deal")).to_be_in_viewport()
        expect(room.page.get_by_role("button", name="Start now")).to_be_hidden()
        expect(solo.locator("#shuffling")).to_have_css("opacity", "1")
        expect(daily.get_by_text("Your clock has not started")).to_be_visible()
    room.skip_countdown()
    for page in (room.page, solo, daily):
        TableDriver(page).wait()
