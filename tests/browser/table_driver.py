"""Plays on the table in a page, by real input: `TableDriver(page).wait().play(moves, "drag")`."""

import re
import time

from playwright.sync_api import expect

WAYS = ("drag", "click", "touch", "touch-drag", "keyboard")
_PILE_KEYS = {"t": "1234567890-=", "r": "qwer"}

# Waits until the cards can be moved, then gives a point on the first of them and one on the target.
_AIM = """async ([source, target, count]) => {
    const pile = (name) => document.querySelector(`.play-board [data-pile="${name}"]`);
    const cards = (name) => [...pile(name).querySelectorAll(".card")];
    const turning = (name) => pile(name).querySelector(".waiting");
    const giveUpAt = Date.now() + 30000;
    while (!pile(source)?.offsetParent || turning(source) || turning(target)) {
        if (Date.now() > giveUpAt) throw new Error(`${source} or ${target} never became playable`);
        await new Promise((resolve) => setTimeout(resolve, 2));
    }
    // A person waits for a card to land before reaching for it. A test lands it at once.
    for (const animation of document.getAnimations()) {
        const glides = animation.effect.target.closest(".pile") && !animation.animationName;
        if (glides) animation.finish();
    }
    const point = (name, depth) => {
        const box = (cards(name).at(-depth) ?? pile(name)).getBoundingClientRect();
        return [box.x + box.width / 2, box.y + (depth > 1 ? 3 : box.height / 2)];
    };
    return [point(source, count), point(target, 1)];
}"""
_PILES = """() => Object.fromEntries([...document.querySelectorAll(".play-board [data-pile]")].map(
    (pile) => [
        pile.dataset.pile,
        [...pile.querySelectorAll(".card")].map((card) => card.dataset.card ?? "?"),
    ]
))"""
_MOVES = "() => Number(document.querySelector('.play').dataset.moves)"
_AFTER_TWO_FRAMES = """async () => {
    await new Promise(requestAnimationFrame);
    await new Promise(requestAnimationFrame);
}"""
_OVERHEAR = """() => {
    window.spoken = [];
    const note = ({addedNodes}) => spoken.push(...[...addedNodes].map((line) => line.textContent));
    new MutationObserver((changes) => changes.forEach(note))
        .observe(document.querySelector(".play-speech"), {childList: true});
}"""


def split_move(move):
    source, target, count = re.fullmatch(r"(\w+)>(\w+?)(?:x(\d+))?", move).groups()
    return source, target, int(count or 1)


class TableDriver:
    def __init__(self, page):
        self.page = page
        self.surface = page.locator(".play")
        self.clock = page.locator(".play-clock b")
        self.message = page.locator(".play-message")
        self.link = page.locator(".play-link")
        self._devtools = None

    def wait(self):
        """Until the cards are dealt and can be played."""
        expect(self.page.locator(".play .board.playable")).to_be_visible()
        return self

    def wait_until_saved(self):
        expect(self.surface).to_have_attribute("data-unsaved", "0")

    def pile(self, name):
        return self.page.locator(f'.play-board [data-pile="{name}"]')

    def piles(self):
        """What the table shows, as the server would write it."""
        return self.page.evaluate(_PILES)

    def moves_made(self):
        return self.page.evaluate(_MOVES)

    def marked(self, mark):
        """The piles with this class, such as the lit ones: `target`."""
        piles = self.page.locator(f".play-board .pile.{mark}")
        return sorted(piles.evaluate_all("(piles) => piles.map((pile) => pile.dataset.pile)"))

    def press(self, action):
        """Click a button around the board, such as `undo` or `finish`."""
        self.page.locator(f'.play [data-action="{action}"]:visible').last.click()

    def confirm(self, verb):
        self.page.get_by_role("dialog").get_by_role("button", name=verb, exact=True).click()

    def toggle_preference(self, label, touch=False):
        page = self.page
        menu = page.get_by_role("button", name="Menu")
        for control in (menu, page.get_by_label(label), page.get_by_role("button", name="Close")):
            control.tap() if touch else control.click()

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})
        self.page.evaluate(_AFTER_TWO_FRAMES)

    def come_back(self):
        """As when the phone wakes, or the tab is looked at again."""
        self.page.evaluate("() => document.dispatchEvent(new Event('visibilitychange'))")

    def overhear(self):
        """Returns a function that gives every line announced from now on."""
        self.page.evaluate(_OVERHEAR)
        return lambda: self.page.evaluate("spoken")

    def play(self, moves, way="drag"):
        """Make the moves, one of `WAYS`, and check that each was made exactly once."""
        expected = self.moves_made() + len(moves)
        for move in moves:
            self.move(move, way)
        assert self.moves_made() == expected, f"Not every move was made, by {way}"

    def move(self, move, way="drag"):
        """Try a move, legal or not."""
        if move == "undo":
            return self.page.keyboard.press("u") if way == "keyboard" else self.press("undo")
        source, target, count = split_move(move)
        if "stock" in (source, target):
            source = target = "stock"
        start, end = self.aim(source, target, count)
        if way == "keyboard":
            return self._by_keyboard(source, target)
        touch = way.startswith("touch")
        tap = self.page.touchscreen.tap if touch else self.page.mouse.click
        if source == "stock":
            return tap(*start)
        if way.endswith("drag"):
            return self.drag(start, end, touch)
        tap(*start)
        return tap(*end)

    def aim(self, source, target, count=1):
        return self.page.evaluate(_AIM, [source, target, count])

    def drag(self, start, end, touch=False):
        if touch:
            self.touch("touchStart", start)
            self.touch("touchMove", end)
            self.touch("touchEnd")
        else:
            self.page.mouse.move(*start)
            self.page.mouse.down()
            self.page.mouse.move(*end)
            self.page.mouse.up()

    def double_tap(self, point):
        """The touches carry their own times, so a busy machine cannot pull them apart."""
        began = time.time()
        for seconds in (0, 0.15):
            self.touch("touchStart", point, timestamp=began + seconds)
            self.touch("touchEnd", timestamp=began + seconds + 0.03)

    def touch(self, kind, point=None, **fields):
        self._devtools = self._devtools or self.page.context.new_cdp_session(self.page)
        points = [{"x": point[0], "y": point[1]}] if point else []
        event = {"type": kind, "touchPoints": points, **fields}
        self._devtools.send("Input.dispatchTouchEvent", event)

    def _by_keyboard(self, source, target):
        keyboard = self.page.keyboard
        for name in (source, target)[: 1 if source == "stock" else 2]:
            if key := _key_of(name):
                keyboard.press(key)
                continue
            # A foundation has no key: T steps through the lit piles, and the arrows through all.
            for _ in range(32):
                if self.page.evaluate("() => document.activeElement.dataset.pile") == name:
                    break
                keyboard.press("t" if name == target else "ArrowLeft")
            keyboard.press("Enter")


def _key_of(name):
    if name in ("stock", "waste"):
        return {"stock": "d", "waste": "s"}[name]
    return _PILE_KEYS[name[0]][int(name[1:]) - 1] if name[0] in _PILE_KEYS else None
