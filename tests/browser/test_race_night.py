"""Evenings in one room."""

import heapq
import math
import re

from playwright.sync_api import expect

from tests.browser.room_driver import Link, RoomDriver, until_a_bank
from tests.browser.screen_driver import FULL_HD, ScreenDriver
from tests.browser.table_driver import TableDriver
from tests.support.programs import wait_until

SECONDS_A_MOVE = {"Ann": 2, "Bo": 2.5, "Cy": 3, "Di": 4, "Eli": 5, "Gran": 9}
ON_A_COMPUTER = "Eli"
LAST_CALL_SECONDS = 3 * 60


def test_head_starts_let_the_slowest_of_six_solve_and_win_as_a_big_screen_looks_on(site, new_page):
    guests = [site.guest(name) for name in SECONDS_A_MOVE]
    club = guests[0].post("/clubs", name="The Sunday Table", variant="box-kite-sprint")["code"]
    family = {}
    for guest in guests:
        guest.post(f"/clubs/{club}/join")
        phone = guest.name != ON_A_COMPUTER
        page = new_page(site, phone=phone, guest=guest, reduced_motion="reduce")
        family[guest.name] = RoomDriver(site, page)
    ann, gran = family["Ann"], family["Gran"]

    come_to_the_room(family, club)
    television = new_page(site, viewport=FULL_HD, reduced_motion="reduce")
    screen = ScreenDriver(television).show_room_of(ann)
    ann.page.locator("#settings").get_by_role("checkbox", name="Head starts").check()
    choose_rounds(2, ann, screen)
    expect(screen.sees("lobby").people).to_have_count(6)

    # Nobody has been measured yet, and the round ends long before Gran could finish.
    for person in family.values():
        person.press("I am ready")
    head_starts, solvers = play_round(site, family, screen)
    assert set(head_starts.values()) == {0}
    assert "Gran" not in solvers
    expect(screen.sees("points").heading).to_have_text("Ann wins round 1")
    expect(screen.cell("Gran", "note")).to_contain_text("cards home")

    site.skip(30)  # The break.
    head_starts, solvers = play_round(site, family, screen)
    assert 0 == head_starts["Ann"] < head_starts["Cy"] < head_starts["Gran"]
    assert "Gran" in solvers
    expect(screen.sees("podium").heading).to_contain_text(re.compile("champion|title"))

    # A week later the room has kept the head starts, and the television has stayed on.
    for person in family.values():
        person.page.goto("about:blank")
    wait_until(lambda: seats_have_lapsed(site, guests), "the room to empty")
    site.skip(7 * 24 * 3600)
    expect(screen.sees("lobby").people).to_have_count(0)
    come_to_the_room(family, club)
    choose_rounds(1, ann, screen)
    expect(screen.sees("lobby").row("Gran")).to_contain_text("80% head start")

    # Gran has a good round, though she is still the slowest.
    for person in family.values():
        person.press("I am ready")
    _, solvers = play_round(site, family, screen, Gran=5.25)
    assert solvers[0] == "Gran"
    expect(gran.heading).to_have_text("You win!")
    expect(screen.sees("podium").heading).to_have_text("Gran wins")


def come_to_the_room(family, club):
    for person in family.values():
        person.page.goto(f"/clubs/{club}?to=room")
        person.press("Take a seat")
        person.sees("lobby")


def seats_have_lapsed(site, guests):
    """A seat is noted once more just after its page closes, so one skip may not be enough."""
    site.skip(61)
    query = "SELECT 1 FROM races_seat WHERE connected AND player_id = %s"
    return not any(site.sql(query, guest.id) for guest in guests)


def choose_rounds(count, host, screen):
    host.page.get_by_label("Rounds").select_option(str(count))
    expect(screen.page.get_by_text(f"{count} round")).to_be_visible()


def play_round(site, family, screen, **other_paces):
    """All follow the winning line by hand, each at their own pace on the site's clock.

    Returns how many moves each began with, and who solved it, in order.
    """
    family["Ann"].skip_countdown()
    head_starts = {name: person.table.wait().moves_made() for name, person in family.items()}
    line, paces = family["Ann"].winning_line(), SECONDS_A_MOVE | other_paces
    began, ends, solvers = site.now(), math.inf, []
    turns = sorted((began + paces[name], name, head_starts[name]) for name in family)
    # The last seconds are left out, so that no move can come too late.
    while turns and turns[0][0] < ends - 15:
        due, name, made = heapq.heappop(turns)
        site.skip(due - site.now())  # Back too, or a busy machine would change their paces.
        table = family[name].table
        if not table.page.locator('[data-action="finish"]').is_visible():
            table.move(line[made], "drag" if name == ON_A_COMPUTER else "touch-drag")
            heapq.heappush(turns, (due + paces[name], name, made + 1))
            continue
        table.press("finish")
        expect(table.page.locator(".play .board.playable")).to_be_hidden()
        if not solvers:
            expect(screen.cell(name, "figure")).to_have_text(re.compile(r"\d:\d\d"))
            expect(screen.sees("racing").page.locator("[data-card]")).to_have_count(0)
            ends = site.now() + LAST_CALL_SECONDS
        solvers.append(name)
    if turns:
        site.skip(max(ends - site.now(), 0))
    return head_starts, solvers


def test_a_series_outlasts_its_host_and_a_tunnel_and_a_latecomer_races_its_ghosts(site, new_page):
    phone = new_page(site, phone=True)
    phone_link = Link(phone)
    ann = RoomDriver(site, new_page(site)).make("Ann")
    bo = RoomDriver(site, new_page(site)).join(ann.link, "Bo").sees("lobby")
    cy = RoomDriver(site, phone).join(ann.link, "Cy").sees("lobby")
    spectator = RoomDriver(site, new_page(site)).watch(ann.link).sees("lobby")
    ann.press("Novice")
    expect(spectator.page.locator("#roster")).to_contain_text("Novice")
    for person in (ann, bo, cy):
        person.press("I am ready")
    ann.skip_countdown()

    # A tunnel: the move made in it is kept, and counts once.
    cy.table.wait()
    line = cy.winning_line()
    phone_link.cut()
    cy.table.play(line[:1], "touch-drag")
    expect(cy.table.surface).to_have_attribute("data-unsaved", "1")
    phone_link.mend()
    cy.table.wait_until_saved()
    cy.table.play(until_a_bank(line)[1:], "touch-drag")
    expect(spectator.cell("Cy", "count")).to_have_text("9")

    # Only a racer who has finished sees another's board.
    ann.clear()
    ann.sees("spectate").press("Watch Cy")
    tallest, cards = max(cy.table.piles().items(), key=lambda pile: len(pile[1]))
    watched_top = ann.page.locator(f'#watched-board [data-pile="{tallest}"] [data-card]').last
    expect(watched_top).to_have_attribute("data-card", cards[-1])
    expect(spectator.cell("Ann", "count")).to_have_text(re.compile(r"\d:\d\d"))
    expect(spectator.page.locator("[data-card]")).to_have_count(0)
    expect(spectator.page.get_by_role("button", name="Watch Cy")).to_have_count(0)
    bo.resign()
    cy.resign()
    expect(ann.heading).to_have_text("You win round 1!")

    ann.press("Give up my seat")
    expect(bo.announcements).to_contain_text("You are now the host.")
    ann.page.close()
    bo.press("I am ready")
    cy.press("I am ready")
    bo.skip_countdown()
    cy.bank_a_card("touch-drag")
    bo.clear()
    cy.resign()

    expect(spectator.heading).to_have_text(re.compile("Bo.* wins"))
    expect(spectator.page.locator("#lobby .eyebrow")).to_contain_text("Round 2 of 3")
    expect(spectator.cell("Bo", "gain")).to_have_text("+3")
    post_mortem = spectator.page.get_by_role("link", name="Round 2").get_attribute("href")

    di = RoomDriver(site, new_page(site, phone=True))
    di.page.goto(post_mortem)
    di.page.get_by_label("Your name").fill("Di")
    expect(di.page.locator("[data-card]")).to_have_count(0)
    di.press("Play these cards")
    TableDriver(di.page).wait()
    expect(di.page.locator(".rival").filter(has_text="Bo").first).to_be_visible()
    di.bank_a_card("touch-drag")
    di.resign()
    expect(di.page.locator("#result")).to_be_visible()
    di.page.goto(post_mortem)
    expect(di.page.locator("tr.you")).to_contain_text(re.compile(r"Di\s+Played later"))
    assert di.page.locator(".standings").evaluate("box => box.scrollWidth <= box.clientWidth")
