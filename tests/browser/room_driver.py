"""Uses the room page as a person would."""

import json
import re
from itertools import accumulate

from playwright.sync_api import expect

from tests.browser.axe import assert_accessible
from tests.browser.table_driver import TableDriver, split_move


class RoomDriver:
    def __init__(self, site, page):
        self.site, self.page = site, page
        self.table = TableDriver(page)
        self.heading = page.get_by_role("heading", level=1)
        self.announcements = page.locator("#announcements")

    def make(self, name, game=None, size="Full"):
        self.page.goto("/")
        self.page.get_by_label("Your name").fill(name)
        if game:
            self.page.get_by_role("radio", name=game, exact=True).check()
        self.page.get_by_role("radio", name=size).check()
        self.press("Make a room")
        return self.sees("lobby")

    def join(self, link, name):
        self.page.goto(link)
        self.page.get_by_label("Your name").fill(name)
        self.press("Take a seat")
        return self

    def watch(self, link):
        self.page.goto(link)
        self.press("Just watch")
        return self

    @property
    def link(self):
        return self.page.get_by_label("Invite link", exact=True).input_value()

    @property
    def code(self):
        return self.page.url.rpartition("/")[2]

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()

    def sees(self, view):
        expect(self.page.locator(f"#{view}")).to_be_visible()
        return self

    def row(self, label):
        name = self.page.locator("bdi").get_by_text(label, exact=True)
        return self.page.locator("#roster tr:visible, #lanes li:visible").filter(has=name)

    def cell(self, label, slot):
        return self.row(label).locator(f'[data-slot="{slot}"]')

    def skip_countdown(self):
        expect(self.page.locator("#room")).to_have_attribute("data-phase", re.compile("count|rac"))
        self.site.skip(3)

    def second_tab(self, path=None):
        """This racer's socket for a program, to get through a deal faster than by hand."""
        guest = self.site.guest(None)
        guest.http.cookies = {each["name"]: each["value"] for each in self.page.context.cookies()}
        socket = guest.connect(path or f"/ws/rooms/{self.code}")
        socket.until("board")
        return socket

    def winning_line(self):
        player = self.page.request.get("/api/v1/me").json()["player"]["id"]
        return self.site.solution(self.site.latest_attempt(player))

    def clear(self):
        """Plays the opening and the last moves by hand, and the rest from a second tab."""
        self.table.wait()
        line = self.winning_line()
        self.table.play(line[:3])
        self.table.wait_until_saved()
        tab = self.second_tab()
        tab.play(line[3:-3])
        tab.close()
        self.page.reload()
        self.table.wait().play(line[-3:])

    def bank_a_card(self, way="drag"):
        self.table.wait()
        self.table.play(until_a_bank(self.winning_line()), way)
        self.table.wait_until_saved()

    def resign(self):
        self.table.wait().press("menu")
        self.table.press("resign")
        self.table.confirm("Give up")


class Link:
    """Stands between a page and its sockets, to overhear them, hold them back or cut them."""

    def __init__(self, page):
        self.heard, self.last_phase = [], None
        self._sockets, self._down, self._held = [], False, None
        page.route_web_socket(re.compile("/ws/"), self._connect)

    def cut(self):
        self._down = True
        for browser_end, server_end in self._sockets:
            server_end.close()
            browser_end.close(code=4503)
        self._sockets.clear()

    def mend(self):
        self._down = False

    def send(self, **frame):
        """As if the page had sent it."""
        self._sockets[-1][1].send(json.dumps(frame))

    def release(self):
        """Deliver what was held back since the room reached `last_phase`."""
        held, self._held, self.last_phase = self._held, None, None
        for browser_end, text in held:
            browser_end.send(text)

    def _connect(self, browser_end):
        if self._down:
            browser_end.close(code=4503)
            return
        server_end = browser_end.connect_to_server()
        self._sockets.append((browser_end, server_end))
        server_end.on_message(lambda text: self._deliver(browser_end, text))

    def _deliver(self, browser_end, text):
        self.heard.append(text)
        frame = json.loads(text)
        if self._held is not None and frame["type"] != "pong":
            self._held.append((browser_end, text))
            return
        browser_end.send(text)
        if self.last_phase and frame.get("phase") == self.last_phase:
            self._held = []


def until_a_bank(line):
    """The line until one more card is banked than was dealt. It may unbank some on the way."""
    piles = (split_move(move) for move in line)
    gains = accumulate((target[0] in "ud") - (source[0] in "ud") for source, target, _ in piles)
    return line[: list(gains).index(1) + 1]


def assert_fit_for_all(page):
    """Accessible in both themes, and no wider than the screen."""
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        assert_accessible(page)
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
