"""A television that shows a room."""

from playwright.sync_api import expect

FULL_HD = {"width": 1920, "height": 1080}
_CUT_OFF = """() => [...document.querySelectorAll("#screen :is(h1,h2,li,svg,b)")].filter((part) => {
    const {left, top, right, bottom} = part.getBoundingClientRect();
    const list = part.closest("#people, #podium, #way-in, body").getBoundingClientRect();
    const outside = left < 0 || right > innerWidth || bottom > innerHeight;
    return right > left && (outside || top < list.top - 1 || bottom > list.bottom + 1);
}).map((part) => part.textContent)"""


class ScreenDriver:
    def __init__(self, page):
        self.page = page
        self.heading = page.get_by_role("heading", level=1)
        self.people = page.locator("#people > li")
        self.qr_code = page.get_by_role("img", name="QR code")

    def show_room_of(self, person):
        """Types the address that a seated person reads out."""
        person.press("Show on a big screen")
        address = person.page.locator(".screen-address")
        expect(address).to_be_visible()
        self.page.goto(f"http://{address.inner_text()}")
        person.press("Close")
        return self

    def sees(self, scene):
        """Waits for that scene, all of which must fit on the display."""
        expect(self.page.locator("#screen")).to_have_attribute("data-scene", scene)
        if scene == "podium":
            expect(self.page.locator('.step[data-rank="1"]')).to_be_visible()
            self.page.evaluate("() => document.getAnimations().forEach((each) => each.finish())")
        cut_off = self.page.evaluate(_CUT_OFF)
        assert not cut_off, cut_off
        return self

    def row(self, label):
        return self.people.filter(has=self.page.locator("bdi").get_by_text(label, exact=True))

    def cell(self, label, slot):
        return self.row(label).locator(f'[data-slot="{slot}"]')
