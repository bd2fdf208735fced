"""From a wide gap, through the host's offer, to a round won by hand from a head start."""

from playwright.sync_api import expect

from tests.browser.room_driver import RoomDriver, assert_fit_for_all


def test_the_host_accepts_the_offer_and_the_slower_player_wins_and_catches_up(site, new_page):
    ann = RoomDriver(site, new_page(site)).make("Ann", size="Sprint")
    flo = RoomDriver(site, new_page(site, phone=True)).join(ann.link, "Flo").sees("lobby")
    ann.press("Start now")
    ann.skip_countdown()
    line = ann.sees("race").winning_line()
    anns, flos = ann.second_tab(), flo.second_tab()
    anns.play(line[:-1])
    site.skip(100)
    flos.play(line[:3])
    anns.play(line[-1:])
    flos.resign()
    for tab in (anns, flos):
        tab.close()

    ann.sees("lobby").press("Stop the timer")
    assert_fit_for_all(ann.page)
    ann.press("Turn on head starts")
    expect(flo.row("Flo")).to_contain_text("Next: 80% head start")
    ann.page.get_by_text("Choose head starts yourself").click()
    choice = ann.page.locator("#head-start-choices").get_by_label("Flo")
    for option, shown in (("30%", "30%"), ("Automatic", "80%")):
        choice.select_option(label=option)
        expect(flo.row("Flo")).to_contain_text(f"Next: {shown} head start")
    assert_fit_for_all(ann.page)

    ann.press("Start now")
    ann.skip_countdown()
    ann.sees("race").table.wait()
    flo.sees("race").table.wait()
    expect(ann.page.locator(".play-rivals .rival")).to_contain_text("+80%")
    expect(flo.page.locator(".play-title")).to_contain_text("80% head start")
    expect(ann.page.locator(".play-title")).not_to_contain_text("count")
    expect(flo.page.get_by_role("button", name="Undo")).to_be_disabled()
    start, rest = flo.table.piles(), line[flo.table.moves_made() :]
    flo.table.play(rest)
    site.skip(60)
    ann.second_tab().play(line)

    expect(flo.sees("lobby").heading).to_have_text("You win round 2!")
    expect(flo.page.get_by_text("You are getting faster")).to_be_visible()
    flo.page.goto(flo.page.get_by_role("link", name="Round 2").get_attribute("href"))
    flo.page.emulate_media(reduced_motion="reduce")
    flo.press("Replay Flo")
    expect(flo.page.locator("#replay")).to_contain_text(f"0 / {len(rest)}")
    shown = flo.page.locator('#replay [data-pile="d1"] [data-card]').last
    expect(shown).to_have_attribute("data-card", start["d1"][-1])
