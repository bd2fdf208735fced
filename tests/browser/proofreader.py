"""Reads pages that are in the pseudo-language, and keeps a list of what is wrong with them."""

import os
import re
from pathlib import Path

from playwright.sync_api import expect

_FIND_FAULTS = Path(__file__).with_name("text_faults.js").read_text(encoding="utf-8")
_DIALOGS = """(dialogs) => dialogs.map((dialog) => [dialog.id || dialog.ariaLabel, dialog.open])"""
_UNFOLD = """() => {
    const folded = document.querySelectorAll("details:not([open])");
    for (const each of folded) each.open = true;
    return folded.length;
}"""


def text_faults(page):
    return page.evaluate(_FIND_FAULTS, page.viewport_size["width"])


class Proofreader:
    """With SCREENSHOTS naming a folder, it also leaves a picture of each scene there."""

    def __init__(self):
        self.faults = {}
        self.dialogs_met, self.dialogs_read = set(), set()

    def read(self, page, scene, ready=None):
        if ready:
            expect(page.locator(f"{ready} >> visible=true").first).to_be_visible()
        self._read_as_it_stands(page, scene)
        if page.evaluate(_UNFOLD):
            self._read_as_it_stands(page, f"{scene}, unfolded")
        dialogs = page.locator("dialog").evaluate_all(_DIALOGS)
        self.dialogs_met |= {name for name, _ in dialogs}
        self.dialogs_read |= {name for name, is_open in dialogs if is_open}

    def read_dialog(self, page, scene):
        """Reads the dialog that has just been asked for, and closes it."""
        self.read(page, scene, "dialog[open]")
        page.locator("dialog[open]").evaluate("(dialog) => dialog.close()")

    def _read_as_it_stands(self, page, scene):
        for fault in text_faults(page):
            self.faults.setdefault(fault, scene)
        if folder := os.environ.get("SCREENSHOTS"):
            name = re.sub(r"\W+", "-", scene).strip("-")
            page.screenshot(path=Path(folder, f"{name or 'home'}.png"), full_page=True)
