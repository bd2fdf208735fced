"""The table on a slow or broken link, after a reload, and in two tabs."""

import json
import re

from playwright.sync_api import expect

from tests.browser.table_driver import TableDriver
from tests.browser.table_games import Solo
from tests.browser.table_link import BadLink
from tests.support.clients import start_race
from tests.support.programs import wait_until

LADDER = {"t1": "QD 7H", "t2": "8C", "t3": "6S", "t4": "8D"}

ABOVE_THE_FELT = """(notice) => notice.getBoundingClientRect().bottom
    <= document.querySelector(".play-felt").getBoundingClientRect().top + 1"""


def test_at_300_ms_round_trip_a_move_shows_at_once_and_only_its_hidden_card_waits(site, new_page):
    game = Solo(site, "box-kite", **LADDER)
    with BadLink(site) as link:
        table = game.open(new_page, link.url)
        link.round_trip = 0.3
        table.page.evaluate("""() => addEventListener("pointerup", () => {
            window.atOnce = ["[data-pile=t2] [data-card='7H']", "[data-pile=t1] .waiting"]
                .map((selector) => Boolean(document.querySelector(selector)));
        }, {once: true})""")
        table.play(["t1>t2", "t2>t3", "t3>t4", "undo", "undo", "undo", "t1>t4"])
        assert table.page.evaluate("atOnce") == [True, True]
        assert game.stored(table)["piles"] == table.piles()
        assert table.piles()["t1"][-1] == "QD"


def test_in_a_ten_second_tunnel_moves_go_on_and_each_counts_once(site, new_page):
    game = Solo(site, "box-kite", **LADDER)
    with BadLink(site) as link:
        page = new_page(site, guest=game.guest)
        page.clock.install()
        page.goto(f"{link.url}/attempts/{game.attempt}")
        table = TableDriver(page).wait()
        # The first move is stored, but its ack never arrives.
        link.stall("down")
        table.play(["t1>t2"])
        wait_until(lambda: game.stored()["n"])
        link.stall("up")
        page.clock.run_for(10_000)
        table.play(["t2>t3", "t3>t4"])
        expect(table.pile("t1").locator(".waiting")).to_be_visible()
        expect(table.link).to_contain_text("3 moves unsaved")
        page.clock.run_for(4000)
        expect(table.link).to_have_text("Reconnecting · 3 moves unsaved")
        for window in [(640, 320), (360, 640), (1440, 900)]:
            page.set_viewport_size({"width": window[0], "height": window[1]})
            assert table.link.evaluate(ABOVE_THE_FELT), window

        # A reload would lose the page until the tunnel ends, so it asks first.
        asked = []
        page.on("dialog", lambda dialog: (asked.append(dialog.type), dialog.dismiss()))
        page.evaluate("location.reload()")
        link.mend()
        assert game.stored(table)["moves"] == ["t1>t2", "t2>t3", "t3>t4"]
        expect(table.link).to_be_empty()
        assert table.piles() == game.stored()["piles"]
        page.reload()
        assert asked == ["beforeunload"]


def test_unsaved_moves_survive_a_reload(site, new_page):
    game = Solo(site, "box-kite", **LADDER)
    with BadLink(site) as link:
        table = game.open(new_page, link.url)
        link.stall("up", "down")
        table.play(["t1>t2", "t2>t3"])
        address = table.page.url
        table.page.goto("about:blank")
        link.mend()
        assert game.stored()["n"] == 0
        table.page.goto(address)
        assert game.stored(table.wait())["moves"] == ["t1>t2", "t2>t3"]


def test_a_stale_tab_catches_up_and_there_is_one_history(site, new_page):
    game = Solo(site, "box-kite", **LADDER)
    table = game.open(new_page)
    game.after("t1>t2")
    table.come_back()
    expect(table.pile("t2").locator('[data-card="7H"]')).to_be_visible()
    game.after("t2>t3")
    table.move("t2>t4")
    expect(table.page.locator(".loss-notice")).to_contain_text("went on in another tab")
    table.play(["t3>t2"])
    stored = game.stored(table)
    assert stored["moves"] == ["t1>t2", "t2>t3", "t3>t2"]
    assert stored["piles"] == table.piles()


def test_a_reload_mid_race_keeps_the_board_and_the_clock(site, new_page):
    ann = site.guest("Ann")
    socket, _ = start_race(site, ann, site.guest("Bo"))
    page = new_page(site, phone=True, guest=ann)
    page.goto(f"/r/{socket.room['code']}")
    table = TableDriver(page).wait()
    table.play(site.solution(socket.attempt)[:3], "touch-drag")
    table.wait_until_saved()
    piles = table.piles()
    site.skip(120)
    page.reload()
    assert table.wait().piles() == piles
    expect(table.clock).to_have_text(re.compile(r"^[23]:\d\d$"))
    expect(page.get_by_role("list", name="Rivals")).to_contain_text("Bo")
    expect(page.get_by_role("button", name="Hint")).to_be_hidden()


def test_no_secret_is_in_the_page_or_its_traffic(site, new_page):
    game = Solo(site, "box-kite")
    page, frames, responses = new_page(site, guest=game.guest), [], []
    page.on("websocket", lambda ws: ws.on("framereceived", lambda text: frames.append(text)))
    page.on("response", lambda response: responses.append(response))
    page.goto("/play/box-kite")
    TableDriver(page).wait()
    [board] = [frame for frame in map(json.loads, frames) if frame["type"] != "pong"]
    assert all(cards[:-1] == ["?"] * (len(cards) - 1) for cards in board["piles"].values())
    assert page.locator("[data-card]").count() == page.locator(".card-face").count() == 20
    assert {response.url.split("/")[2] for response in responses} == {site.url.split("/")[2]}
    sent = [page.content(), *frames]
    sent += [response.text() for response in responses if "/static/" not in response.url]
    game.socket.resign()
    seed = game.stored()["seed"]
    assert not [text for text in sent if seed in text or game.line[0] in text]
