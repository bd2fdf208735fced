"""A race in Chinese, which has its own punctuation and no space between sentences."""

import re

from playwright.sync_api import expect

from tests.browser.table_driver import TableDriver
from tests.support.clients import skip_countdown

NAMES = [
    "欧阳明月的奶奶在北京",
    "欧阳明月的奶奶在上海",
    "Maximiliane Schubert",
    "Maximiliane Schröder",
]
NARROW = {"width": 360, "height": 640}
WESTERN = re.compile(r".{0,9}(?:[.,:] |[。：、] +\S).{0,9}")
IS_CUT = "names => names.map((name) => name.scrollWidth > name.clientWidth)"


def test_a_race_is_punctuated_in_chinese_and_lists_long_names_whole(site, new_page):
    guests = [site.guest(name) for name in NAMES]
    code = guests[0].post("/rooms", variant="box-kite")["code"]
    host, *_ = [guest.enter(code) for guest in guests]
    for guest in guests[1:]:
        host.send("head_start", player=guest.id, tenths=5)
    host.send("start")
    skip_countdown(site, host)
    page = new_page(site, phone=True, guest=guests[0], locale="zh-CN", viewport=NARROW)
    page.goto(f"/r/{code}")
    TableDriver(page).wait()

    piles = page.locator("[data-pile][aria-label]").evaluate_all("p => p.map((e) => e.ariaLabel)")
    rivals = page.locator(".rival .visually-hidden").all_text_contents()
    spoken = "\n".join([*piles, *rivals])
    assert {*"：。"} <= {*spoken}
    assert WESTERN.findall(spoken) == []

    page.locator(".play-rivals button").click()
    names = page.locator(".play-all-rivals bdi")
    expect(names).to_have_count(3)
    assert names.evaluate_all(IS_CUT) == [False] * 3

    host.resign()
    lane = page.locator("#lanes li").first
    expect(lane.locator(".badge")).to_be_visible()
    name, *below = (lane.locator(part).bounding_box() for part in (".lane-name", "b", "button"))
    assert min(box["y"] for box in below) >= name["y"] + name["height"]
