"""Three sprints to a champion: eight people, one of them idle and one late, and a bot."""

import re

from playwright.sync_api import expect

from tests.browser.room_driver import RoomDriver, assert_fit_for_all, until_a_bank


def test_eight_people_race_to_a_champion_and_nobody_waits_long_for_the_idler(site, new_page):
    def person(phone=True):
        return RoomDriver(site, new_page(site, phone=phone))

    ann = person(phone=False).make("Ann", size="Sprint")
    ann.press("Novice")
    bo = person(phone=False).join(ann.link, "Bo").sees("lobby")
    cy, di, ed, flo, ida = (
        person().join(ann.link, name).sees("lobby")
        for name in ("Cy", "Di", "Ed", "Grandma Florence", "Ida")
    )
    keen = [ann, bo, cy, di, ed, flo]
    for each in keen:
        each.press("I am ready")
    expect(ann.page.locator(".ready-bar")).to_contain_text("Waiting for Ida")
    expect(ann.page.locator(".ready-bar [translate=no]")).to_have_text("Ida")
    assert_fit_for_all(ann.page)
    assert_fit_for_all(cy.page)
    ann.press("Start now")

    def race(*solvers):
        """These solve it in this order, ten seconds apart."""
        ann.skip_countdown()
        line = ann.sees("race").winning_line()
        site.skip(60)
        for each in solvers:
            tab = each.second_tab()
            tab.play(line)
            tab.close()
            site.skip(10)
        return line

    def wait_out_the_idler():
        ann.page.reload()  # Its clock catches up with the time that was skipped.
        waiting = ann.page.locator("#spectate")
        expect(waiting).to_contain_text("Unless someone moves")
        minutes, seconds = waiting.get_by_role("timer").inner_text().split(":")
        assert int(minutes) * 60 + int(seconds) <= 120
        site.skip(int(minutes) * 60 + int(seconds) + 1)
        ann.sees("lobby")

    # Round 1. On a phone, Cy sees her own place between her neighbours.
    line = race(ann, bo)
    cy.table.wait().play(until_a_bank(line), "touch-drag")
    expect(cy.page.locator(".play-rivals button")).to_have_text(re.compile(r"\d\w\w of 8"))
    expect(cy.page.locator(".play-rivals .rival.ahead")).to_have_count(1)
    expect(cy.page.locator(".play-rivals .rival:not(.ahead)")).to_have_count(1)
    assert_fit_for_all(cy.page)
    cy.resign()
    cy.sees("spectate").press("Watch Di")
    expect(cy.page.locator("#watched-heading")).to_have_text("Watching Di")
    expect(cy.page.locator("#watched-board [data-card]").first).to_be_visible()
    assert_fit_for_all(cy.page)
    for each in (di, ed, flo):
        tab = each.second_tab()
        tab.play(line)
        tab.close()
    ida.page.reload()
    expect(ida.page.get_by_text("Still playing?")).to_be_visible()
    assert_fit_for_all(ida.page)
    assert_fit_for_all(ann.page)
    wait_out_the_idler()
    ann.press("Stop the timer")
    expect(ann.heading).to_have_text("You win round 1!")
    expect(ann.page.locator(".highlight")).to_contain_text("A first solve, in 1:")
    expect(ann.page.locator(".highlight .badge")).to_be_hidden()
    expect(cy.page.locator(".highlight .badge")).to_be_visible()
    expect(ann.cell("Cy", "result")).to_contain_text("cards home")
    expect(ann.page.locator("#lobby")).not_to_contain_text("rating")
    expect(cy.cell("Ann", "points")).to_have_text("7")
    expect(cy.cell("Ida", "points")).to_have_text("0")

    # Round 2. The held timer waits for a late arrival, who joins with nothing.
    site.skip(45)
    lu = person().join(ann.link, "Lu").sees("lobby")
    expect(lu.cell("Lu", "points")).to_have_text("0")
    expect(lu.cell("Lu", "result")).to_have_text("Just arrived")
    ann.press("Start now")
    race(flo, lu, cy, bo, ann, di, ed)
    wait_out_the_idler()
    expect(cy.cell("Grandma Florence", "gain")).to_have_text("+8")
    expect(cy.cell("Grandma Florence", "climb")).to_have_accessible_name(re.compile("Up"))
    cy.page.reload()
    expect(cy.page.locator(".ready-bar")).to_contain_text("The last round is next. Starting in")
    assert_fit_for_all(cy.page)

    # Round 3 starts by itself.
    site.skip(30)
    race(flo, ann, lu, bo, cy, di, ed)
    wait_out_the_idler()
    expect(flo.heading).to_have_text("You are the champion!")
    expect(cy.page.locator('.step[data-rank="1"]')).to_contain_text("Grandma Florence")
    expect(cy.page.locator("#rounds a")).to_have_text(["Round 1", "Round 2", "Round 3"])
    expect(cy.cell("Grandma Florence", "result")).to_have_text("Won 2 rounds")
    emblem = cy.row("Grandma Florence").get_attribute("data-emblem")
    assert_fit_for_all(cy.page)
    assert_fit_for_all(ann.page)

    share = cy.page.get_by_role("button", name="Share the result")
    assert "🏆 Grandma Florence" in share.get_attribute("data-share")
    stranger = person()
    stranger.page.goto(share.get_attribute("data-url"))
    expect(stranger.heading).to_have_text("Grandma Florence is the champion")
    expect(stranger.page.locator('.step[data-rank="1"] li')).to_have_attribute(
        "data-emblem", emblem
    )
    assert ann.code not in stranger.page.content()
    assert_fit_for_all(stranger.page)
    stranger.page.get_by_role("link", name="Round 3").click()
    expect(stranger.page.locator("#legend li").first).to_have_attribute("data-emblem", emblem)
    assert_fit_for_all(stranger.page)

    for each in (*keen, ida, lu):
        each.press("Play again")
    expect(ann.page.locator("#countdown h1")).to_contain_text("Round 1 of 3")
