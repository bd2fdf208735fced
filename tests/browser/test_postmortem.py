"""The post-mortem in a browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.browser.room_driver import assert_fit_for_all, until_a_bank
from tests.browser.table_driver import TableDriver
from tests.support.clients import start_race

MARKUP = "<b>Bo</b>"


@pytest.fixture
def race(site):
    """Bo banks first, then Ann overtakes and clears."""
    ann, bo = start_race(site, site.guest("Ann"), site.guest(MARKUP))
    line = site.solution(ann.attempt)
    bo.play(until_a_bank(line))
    bo.resign()
    site.skip(2)
    ann.play(line)
    deal = ann.phase("results")["race"]["deal"]
    return {"url": f"/deals/{deal}", "ann": ann.attempt, "line": line}


def test_it_charts_the_race_and_shows_no_card_until_asked(site, new_page, race):
    page = new_page(site, phone=True)
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.goto(race["url"])
    expect(page.locator(".chart path")).to_have_count(2)
    expect(page.locator(".chart circle").first).to_be_visible()
    expect(page.locator("#legend bdi")).to_have_text(["Ann", MARKUP])
    page.get_by_text("Who led when").click()
    expect(page.locator("#chart ol li")).to_contain_text([MARKUP, "Ann"])
    assert_fit_for_all(page)
    assert not [url for url in requested if "/api/" in url and "turning-points" not in url]

    page.get_by_role("button", name="Show a solution").click()
    expect(page.locator("#replay [data-card]:visible").first).to_be_visible()
    expect(page.locator('[data-slot="position"]')).to_have_text(re.compile(r"^[1-9]"))
    page.get_by_role("button", name="Pause").click()
    assert_fit_for_all(page)

    with page.expect_download() as download:
        page.get_by_role("link", name="Download this game").click()
    assert json.loads(site.manage("verify", download.value.path()).stdout)["cleared"]


def test_a_tap_reads_the_chart_and_the_legend_otherwise_agrees_with_the_table(site, new_page):
    ann, bo = start_race(site, site.guest("Alexandra Brown"), site.guest("Alexandra Black"))
    line = site.solution(ann.attempt)
    bo.play([*until_a_bank(line), "undo"])
    bo.resign()
    site.skip(2)
    ann.play(line)
    page = new_page(site, phone=True)
    page.goto(f"/deals/{ann.phase('results')['race']['deal']}")
    counts = page.locator("#legend b")
    expect(counts).to_have_text(["104", "9"])
    expect(page.locator("#legend bdi")).to_have_text(["Alexandra Brown", "Alexandra Black"])
    expect(page.locator("#line-ends .emblem")).to_have_count(2)
    page.locator(".chart").tap(position={"x": 1, "y": 50})
    expect(page.locator('[data-slot="moment"]')).to_have_text("After 0:00")
    expect(counts).to_have_text(["8", "8"])
    page.locator("#chart-heading").tap()
    expect(counts).to_have_text(["104", "9"])


def test_a_result_and_its_replay_count_only_the_moves_that_were_kept(site, new_page):
    guest = site.guest("Ann")
    attempt = guest.post("/solo", variant="box-kite")["attempt"]
    socket = guest.connect(f"/ws/attempts/{attempt}")
    socket.until("board")
    line = site.solution(attempt)
    socket.play([*line[:3], "undo", "undo", line[1]])
    socket.resign()
    page = new_page(site, guest=guest, reduced_motion="reduce")
    page.goto(f"/attempts/{attempt}")
    expect(page.locator("#result")).to_contain_text("· 2 moves")
    assert page.locator("#result [data-slot=figures]").text_content().endswith("2\xa0moves")
    page.locator('#result [data-slot="results"]').click()
    expect(page.locator("tr[data-run] td.wide-only")).to_have_text("2")
    page.get_by_role("button", name="Replay Ann").click()
    for shown in ("0 / 2", "1 / 2", "Taken back", "Taken back", "Taken back", "1 / 2"):
        expect(page.locator('#replay [data-slot="position"]')).to_contain_text(shown)
        page.locator('#replay [data-slot="forward"]').click()
    slider = page.get_by_role("dialog", name="Ann").get_by_role("slider")
    expect(slider).to_have_attribute("aria-valuetext", "Move 2 of 2")


def test_a_replay_is_one_step_in_the_history_and_keeps_the_address_and_the_name(
    site, new_page, race
):
    page, address = new_page(site, phone=True), f"{race['url']}?against={race['ann']}"
    page.goto("/rules")
    page.goto(address)
    replay = page.locator("#replay")
    for close in (page.go_back, replay.get_by_role("button", name="Close").tap):
        page.get_by_role("button", name="Replay Ann").tap()
        expect(page).to_have_url(f"{address}&replay={race['ann']}")
        close()
        expect(replay).to_be_hidden()
        expect(page).to_have_url(address)
    page.go_back()
    expect(page).to_have_url("/rules")

    page.goto(address)
    page.get_by_label("Your name").fill("Cy")
    page.get_by_role("button", name="Replay Ann").tap()
    replay.get_by_role("slider").press("Home")
    replay.get_by_role("button", name="Play on from here").tap()
    TableDriver(page).wait()
    assert page.request.get("/api/v1/me").json()["player"]["name"] == "Cy"


def test_a_linked_replay_is_scrubbed_and_then_raced_or_played_on(site, new_page, race):
    page = new_page(site)
    page.goto(f"{race['url']}?replay={race['ann']}")
    scrubber = page.get_by_role("slider", name="Move")
    expect(page.locator("#replay [data-card]:visible").first).to_be_visible()
    scrubber.press("End")
    expect(page.locator('#replay [data-pile="u1"] [data-card]').last).to_have_attribute(
        "data-card", "KC"
    )
    expect(page.get_by_role("button", name="Play on from here")).to_be_hidden()
    page.get_by_role("dialog").get_by_role("button", name="Play these cards").click()
    expect(page.locator(".rival bdi")).to_have_count(2)

    page.goto(f"{race['url']}?replay={race['ann']}")
    expect(page.locator("#replay [data-card]:visible").first).to_be_visible()
    scrubber.press("End")
    for _ in range(2):
        page.get_by_role("button", name="Back one move").click()
    page.get_by_role("button", name="Play on from here").click()
    TableDriver(page).wait().play(race["line"][-2:])
    expect(page.locator("#result")).to_contain_text("2 moves")
