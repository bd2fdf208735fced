"""Tapping a card and then its pile is one move. frontend/tests/taps.test.js covers every game."""

import time
from itertools import cycle

import pytest
from playwright.sync_api import expect

from games.engine.variants import full_games
from games.pages.lessons import lesson_for
from tests.browser.table_driver import TableDriver, split_move
from tests.browser.table_games import Solo

SLIDE_TO = """(card, [x, y]) => {
    card.style.translate = "";
    const box = card.getBoundingClientRect();
    card.style.translate = `${x - box.x - 20}px ${y - box.y - 20}px`;
    card.style.zIndex = 9;
}"""


class Finger:
    """Each touch carries its own time, so the page sees pauses that nobody has to wait for."""

    def __init__(self, table, pauses=(3, 0.7, 0.1, 1.5, 3)):
        self.table, self.pauses, self.now = table, cycle(pauses), time.time()

    def touch(self, point, seconds=0.05):
        self.now += next(self.pauses)
        self.table.touch("touchStart", point, timestamp=self.now)
        self.now += seconds
        self.table.touch("touchEnd", timestamp=self.now)

    def tap(self, pile, depth=1, seconds=0.05):
        self.touch(self.table.aim(pile, pile, depth)[0], seconds)

    def move(self, move):
        source, target, count = split_move(move)
        if "stock" in (source, target):
            self.tap("stock")
        else:
            for point in self.table.aim(source, target, count):
                self.touch(point)


def standing(board):
    return [f"{source}>{target}" for source, target, *_ in board["standing"]]


@pytest.mark.parametrize("slug", ["box-kite-sprint", "deuces-and-queens-sprint", "freecell"])
def test_a_game_is_solved_by_slow_taps_on_a_small_phone(site, new_page, slug):
    game = Solo(site, slug)
    table, line = game.open(new_page, phone=True, reduced_motion="reduce"), game.line
    site.allow_time_for(line * 3)
    finger = Finger(table)
    for move in line:
        finger.move(move)
    stored = game.stored(table)
    assert stored["state"] == "cleared"
    assert standing(stored) == [move.partition("x")[0] for move in line]


def test_every_practice_is_completed_by_slow_taps(site, new_page):
    page = new_page(site, phone=True, reduced_motion="reduce")
    finger = Finger(TableDriver(page))
    for game in full_games():
        page.goto(f"/rules/{game.slug}#practice")
        for number, step in enumerate(lesson_for(game).steps, start=1):
            expect(page.locator("[data-slot=count]")).to_contain_text(f"{number} of")
            expect(page.locator("[data-slot=refusal]")).to_be_empty()
            assert finger.table.marked("target") == [], f"{game.slug} holds a card at step {number}"
            if step.hold:
                finger.tap(step.hold, seconds=0.6)
                box = page.locator(".play-board").bounding_box()
                finger.touch((box["x"] + 2, box["y"] + box["height"] - 2))
            for _ in range(step.times if step.move else 0):
                finger.move(step.move)
        expect(page.locator("[data-slot=end]")).to_be_visible()


def test_the_second_tap_ends_the_move_on_the_pile_tapped(site, new_page):
    game = Solo(site, "freecell", t1="QD", t2="KC", t3="KS AD 9S 5H")
    table = game.open(new_page, phone=True)
    finger = Finger(table, pauses=[3])
    finger.move("t1>c1")
    finger.tap("c1")
    assert table.marked("sent") == ["t2"]
    finger.tap("t2")
    assert table.page.locator(".sent, .held").count() == 0
    assert game.stored(table)["moves"] == ["t1>c1", "c1>t2"]

    finger.tap("t3", depth=3)
    assert table.moves_made() == 2


def test_a_tap_on_another_foundation_sends_the_ace_there_with_one_undo(site, new_page):
    game = Solo(site, "klondike", t7="9C AH")
    table = game.open(new_page, phone=True)
    dealt = table.piles()
    Finger(table).move("t7>u3")
    stored = game.stored(table)
    assert (standing(stored), stored["piles"]) == (["t7>u3"], table.piles())
    table.press("undo")
    assert table.piles() == dealt


def test_a_slow_press_on_a_card_picks_it_up_and_puts_it_down(site, new_page):
    game = Solo(site, "box-kite", t1="7H", t2="8C")
    table = game.open(new_page, phone=True)
    finger = Finger(table)
    finger.tap("t1", seconds=0.8)
    assert table.moves_made() == 0
    finger.tap("t2", seconds=0.8)
    assert game.stored(table)["moves"] == ["t1>t2"]


def test_a_double_tap_on_a_button_over_the_cards_plays_no_card(site, new_page):
    game = Solo(site, "freecell").after("t1>c1")
    table = game.open(new_page, phone=True)
    finger = Finger(table, pauses=[2, 0.1])

    def double_tap(name):
        button = table.page.locator("dialog[open], .play-paused").get_by_role("button", name=name)
        box = button.bounding_box()
        x, y = point = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
        finger.touch(point)
        expect(button).to_be_hidden()
        expect(table.surface).to_have_attribute("data-state", "playing")
        # Wherever the cards lie, a playable one is put under the finger.
        table.pile("t2").locator(".card").last.evaluate(SLIDE_TO, [x, y])
        finger.touch(point)
        assert table.marked("target") == []

    table.press("pause")
    double_tap("Resume")
    table.press("restart")
    double_tap("Restart")
    assert game.stored(table)["moves"] == ["t1>c1", "restart"]


def test_one_undo_takes_back_a_gesture_made_in_another_tab(site, new_page):
    game = Solo(site, "deuces-and-queens", r1="4H 3S 2C")
    first = game.open(new_page)
    second = TableDriver(first.page.context.new_page())
    second.page.goto(first.page.url)
    second.wait().move("r1>u1x3")
    second.wait_until_saved()
    first.come_back()
    expect(first.surface).to_have_attribute("data-moves", "3")
    first.press("undo")
    assert game.stored(first)["standing"] == []
