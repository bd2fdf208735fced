"""What goes wrong in rooms, and how the page takes it."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.picker_driver import pick_game
from tests.browser.room_driver import Link, RoomDriver, assert_fit_for_all, until_a_bank
from tests.support.clients import skip_countdown

MARKUP = "<img src=x onerror=a()>"


@pytest.fixture
def visitor(site, new_page):
    return lambda **options: RoomDriver(site, new_page(site, **options))


def test_every_phase_is_accessible_on_a_phone_and_keeps_names_as_text(site, visitor):
    host = site.guest(MARKUP)
    code = host.post("/rooms", variant="box-kite", open_boards=True)["code"]
    rival = host.enter(code)
    bo = visitor(phone=True)
    link = Link(bo.page)
    bo.page.goto(f"/r/{code}")
    assert_fit_for_all(bo.page)

    bo.join(f"/r/{code}", "Bo")
    expect(bo.row(MARKUP)).to_contain_text("host")
    rival.send("react", emoji="👋")
    expect(bo.announcements).to_contain_text(f"{MARKUP}: 👋")
    assert_fit_for_all(bo.page)

    link.last_phase = "countdown"
    rival.send("start")
    fingerprint = rival.phase("countdown")["race"]["fingerprint"]
    expect(bo.page.locator("#countdown")).to_contain_text("Round 1 of 3")
    expect(bo.page.locator("#fingerprint")).to_have_text(fingerprint)
    assert_fit_for_all(bo.page)
    bo.skip_countdown()
    link.release()

    bo.table.wait()
    expect(bo.page.locator(".rival")).to_contain_text(MARKUP)
    assert_fit_for_all(bo.page)
    bo.resign()
    expect(bo.page.locator("#watched-board [data-card]:visible").first).to_be_visible()
    expect(bo.page.locator("#watched-heading")).to_have_text(f"Watching {MARKUP}")
    assert_fit_for_all(bo.page)

    rival.until("board")
    rival.play(until_a_bank(site.solution(rival.attempt)))
    seen_while_secret = "".join(link.heard) + bo.page.content()
    rival.resign()
    seed = rival.phase("results")["race"]["seed"]
    assert seed not in seen_while_secret
    expect(bo.heading).to_contain_text(MARKUP)
    expect(bo.page.locator("#players")).to_contain_text("does not count")
    assert_fit_for_all(bo.page)
    expect(bo.page.locator("main img")).to_have_count(0)


def test_a_reload_keeps_the_seat_the_board_and_the_clock(site, visitor):
    ann = visitor(phone=True).make("Ann")
    site.guest("Bo").enter(ann.code)
    ann.press("Start now")
    ann.skip_countdown()
    ann.bank_a_card("touch-drag")
    before = ann.table.piles()
    site.skip(20)
    ann.page.reload()
    assert ann.table.wait().piles() == before
    expect(ann.page.locator(".play-clock b")).to_have_text(re.compile(r"0:[2-5]\d"))


def test_the_invite_is_copied_without_a_clipboard_api_and_waits_for_its_host(site, visitor):
    ann = visitor(phone=True)
    ann.page.add_init_script(
        "delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID"
    )
    link = ann.make("Ann").link
    ann.press("Copy")
    ann.page.goto("/")
    site.skip(300)

    ann.page.get_by_label("Room code").press("ControlOrMeta+v")
    expect(ann.page.get_by_label("Room code")).to_have_value(link)
    ann.press("Join")
    expect(ann.row("Ann")).to_contain_text("host")


def test_someone_else_can_start_once_the_host_has_gone(site, visitor):
    host = site.guest("Ann")
    code = host.post("/rooms", variant="box-kite")["code"]
    socket = host.enter(code)
    bo = visitor().join(f"/r/{code}", "Bo").sees("lobby")
    site.guest("Cy").enter(code)
    start = bo.page.get_by_role("button", name="Start now")
    expect(start).to_have_count(0)
    socket.close()
    expect(bo.row("Ann")).to_contain_text("away")
    site.skip(5)
    start.click()
    bo.skip_countdown()
    bo.table.wait()


def test_namesakes_share_a_place_and_pressing_again_together_makes_one_rematch(site, visitor):
    first = visitor().make("Sam")
    second = visitor().join(first.link, " sam ").sees("lobby")
    expect(first.page.locator("#roster bdi")).to_have_text(["Sam", re.compile(r"^sam #\d+$")])
    first.press("Start now")
    first.skip_countdown()
    for racer in (first, second):
        racer.bank_a_card()
    same_time = """UPDATE attempts_attempt SET best_ms = 1000
        WHERE deal_id = (SELECT race_id FROM races_room WHERE code = %s)"""
    site.sql(same_time, first.code)
    for racer in (first, second):
        racer.resign()
    expect(first.page.locator("#roster .place")).to_have_text(["1", "1"])
    expect(second.heading).to_contain_text("share first place")

    for racer in (first, second):
        racer.page.get_by_role("button", name="I am ready").dblclick()
    first.skip_countdown()
    assert first.table.wait().piles() == second.table.wait().piles()
    races = "SELECT count(*) FROM races_race JOIN races_room r ON r.id = room_id WHERE code = %s"
    assert site.sql(races, first.code) == [(2,)]


def test_the_host_sets_the_race_removes_a_player_and_locks_the_room(site, visitor):
    ann = visitor().make("Ann")
    onlooker = site.guest("Cy").enter(ann.code)
    bo = visitor().join(ann.link, "Bo").sees("lobby")
    ann.page.get_by_text("More settings").click()
    ann.page.get_by_label("Minutes", exact=True).fill("7")
    ann.page.get_by_label("Allow undo").click()
    expect(bo.page.locator("#lobby header")).to_contain_text("7 minutes a round · No undo")
    assert_fit_for_all(ann.page)

    ann.press("Remove Bo")
    ann.press("Remove")
    expect(bo.page.locator("#turned-away")).to_contain_text("The host has removed you")
    expect(bo.page.get_by_role("link", name="Make a new room")).to_be_visible()

    stranger = visitor()
    stranger.page.goto(ann.link)
    ann.page.locator("#settings").get_by_label("Lock the room").click()
    onlooker.room_where(lambda room: room["settings"]["locked"])
    stranger.press("Just watch")
    expect(stranger.page.locator("#turned-away")).to_contain_text("locked")


def test_a_full_room_says_so_and_may_be_watched(site, visitor):
    host = site.guest("Ann")
    code = host.post("/rooms", variant="box-kite")["code"]
    for number in range(49):
        site.guest(f"Racer {number}").post(f"/rooms/{code}/join")

    late = visitor(phone=True).join(f"/r/{code}", "Bo")
    expect(late.page.locator("#turned-away")).to_contain_text("This room is full")
    assert_fit_for_all(late.page)
    late.press("Just watch")
    expect(late.page.locator("#roster tr")).to_have_count(50)


def test_a_late_arrival_may_join_the_round_and_the_host_locks_the_room_during_it(site, visitor):
    ann = visitor().make("Ann")
    rival = site.guest("Cy").enter(ann.code)
    ann.press("Start now")
    ann.skip_countdown()

    bo = visitor().join(f"/r/{ann.code}", "Bo")
    expect(bo.page.locator("#spectate")).to_contain_text("You have a seat for the next race.")
    bo.press("Join this round now")
    assert bo.table.wait().piles() == ann.table.wait().piles()

    ann.table.press("menu")
    ann.page.locator("#race-menu").get_by_label("Lock the room").click()
    rival.room_where(lambda room: room["settings"]["locked"])


def test_a_banned_player_is_told_so_and_not_that_the_host_removed_them(site, visitor):
    ann = visitor().make("Ann")
    player = ann.page.request.get("/api/v1/me").json()["player"]["id"]
    site.sql("UPDATE players_player SET banned = true WHERE id = %s", player)
    expect(ann.page.locator("#turned-away")).to_contain_text("banned")
    expect(ann.heading).to_have_text("You cannot play here")
    expect(ann.page.locator("#turned-away").get_by_role("link")).to_have_text("Your account")


def test_fewer_rounds_end_a_series_only_when_the_host_agrees(site, visitor):
    ann = visitor(phone=True).make("Ann")
    rival = site.guest("Bo").enter(ann.code)
    ann.press("Start now")
    skip_countdown(site, rival)
    rival.resign()
    ann.resign()
    rounds = ann.page.get_by_label("Rounds")
    rounds.select_option("1")
    assert_fit_for_all(ann.page)
    ann.press("Keep playing")
    expect(rounds).to_have_value("3")
    rounds.select_option("5")
    assert rival.room_where(lambda room: room["settings"]["rounds"] == 5)["series"]["rounds"] == 5
    rounds.select_option("1")
    ann.press("End the series")
    rival.room_where(lambda room: room["series"]["champions"] is not None)


def test_giving_up_a_seat_in_a_locked_room_asks_first(site, visitor):
    host = site.guest("Ann")
    hosts = host.enter(code := host.post("/rooms", variant="box-kite")["code"])
    bo = visitor(phone=True).join(f"/r/{code}", "Bo").sees("lobby")
    hosts.send("settings", locked=True)
    expect(bo.page.locator("#settings [data-lock]")).to_be_checked()
    bo.press("Give up my seat")
    expect(bo.page.get_by_role("dialog")).to_contain_text("cannot sit down again")
    assert_fit_for_all(bo.page)
    bo.press("Keep my seat")
    bo.press("I am ready")
    expect(bo.cell("Bo", "mark")).to_be_visible()
    bo.press("Give up my seat")
    bo.page.get_by_role("dialog").get_by_role("button", name="Give up my seat").click()
    hosts.room_where(lambda room: room["left"])


def test_a_clubs_room_hands_out_the_clubs_newest_link(site, visitor):
    leader = site.guest("Ann")
    club = leader.post("/clubs", name="Ours", variant="box-kite")["code"]
    ann = visitor(guest=leader, permissions=["clipboard-read"])
    ann.page.goto(f"/clubs/{club}")
    ann.page.get_by_role("link", name="Go to the room").click()
    ann.press("Take a seat")
    ann.sees("lobby")

    def renew():
        code = leader.post(f"/clubs/{club}/link")["code"]
        return f"{site.url}/clubs/{code}"

    link = renew()
    ann.press("Copy")
    expect(ann.page.get_by_text("Copied.")).to_be_visible()
    assert (ann.page.evaluate("navigator.clipboard.readText()"), ann.link) == (link, link)
    old_picture, link = ann.page.locator("#qr .qr-code").inner_html(), renew()
    ann.press("QR code")
    expect(ann.page.locator("#qr")).to_be_visible()
    assert (ann.page.locator("#qr .qr-code").inner_html() != old_picture, ann.link) == (True, link)


def test_a_watcher_is_offered_no_seat_once_the_room_is_locked(site, visitor):
    host = site.guest("Ann")
    code = host.post("/rooms", variant="box-kite")["code"]
    socket = host.enter(code)
    watcher = visitor().watch(f"/r/{code}").sees("lobby")
    seat = watcher.page.get_by_role("button", name="Take a seat")
    expect(seat).to_have_count(1)
    socket.send("settings", locked=True)
    expect(seat).to_have_count(0)


def test_a_phone_sees_who_came_and_what_is_next_without_scrolling(site, visitor):
    ann = visitor(phone=True).make("Ann")
    expect(ann.page.get_by_role("button", name="Copy")).to_be_in_viewport()
    bo = visitor(phone=True).join(ann.link, "Bo")
    expect(ann.row("Bo")).to_be_in_viewport()

    bo.press("I am ready")
    expect(ann.cell("Bo", "mark")).to_be_visible()
    pick_game(ann.page, "deuces-and-queens")
    toast, ready = bo.page.locator(".toast"), bo.page.get_by_role("button", name="I am ready")
    expect(toast).to_have_text(
        "The next game is Deuces and Queens. Press again when you are ready."
    )
    assert (
        toast.evaluate("toast => toast.getBoundingClientRect().bottom") < ready.bounding_box()["y"]
    )
