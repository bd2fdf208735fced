"""Two people race to the leaderboard by mouse and keyboard, in each browser engine."""

from contextlib import ExitStack, suppress

import pytest

from tests.browser import engines
from tests.browser.table_driver import _AIM, split_move
from tests.support.programs import wait_until

GAME = "box-kite-sprint"
NAME_FIELD, READY, TABLE = "[name=name]", "#lobby [data-slot=ready]", ".play .board.playable"
_MIDDLE = """(selector) => {
    const shown = [...document.querySelectorAll(selector)].find((each) => each.offsetParent);
    if (!shown || document.readyState !== "complete") return null;
    shown.scrollIntoView({block: "center"});
    const box = shown.getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
}"""


class Racer:
    def __init__(self, engine):
        self.engine = engine

    def sees(self, selector):
        def middle():
            with suppress(RuntimeError):  # The page may be changing.
                return self.engine.run(_MIDDLE, selector)

        return wait_until(middle, selector)

    def drag(self, *points):
        moves = [
            {"type": "pointerMove", "duration": 0, "x": round(x), "y": round(y)} for x, y in points
        ]
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        steps = [moves[0], down, *moves[1:], up]
        self.engine.act({"type": "pointer", "id": "mouse", "actions": steps})

    def press(self, selector):
        self.drag(self.sees(selector))

    def sit_down(self, url, name):
        self.engine.goto(url)
        self.press(NAME_FIELD)
        steps = [{"type": kind, "value": key} for key in name for kind in ("keyDown", "keyUp")]
        self.engine.act({"type": "key", "id": "keys", "actions": steps})
        self.press("#join [value=sit]")
        self.sees(READY)

    def play(self, line):
        self.sees(TABLE)
        for move in line:
            self.drag(*self.engine.run(_AIM, split_move(move)))


@pytest.mark.parametrize("name", ["chromium", "firefox", "webkit"])
def test_two_people_race_to_the_leaderboard(site, request, tmp_path, name):
    maker = site.guest("Maker")
    code = maker.post("/rooms", variant=GAME, difficulty="any")["code"]
    seat = maker.connect(f"/ws/rooms/{code}")
    seat.send("leave")
    with ExitStack() as stack:
        racers = {}
        for who in (f"ann{name}", f"bo{name}"):
            if name == "chromium":
                engine = engines.Chromium(request.getfixturevalue("new_page")(site))
            else:
                engine = stack.enter_context(getattr(engines, name)(tmp_path / who))
            racers[who] = Racer(engine)
            racers[who].sit_down(f"{site.url}/r/{code}", who)
        for racer in racers.values():
            racer.press(READY)
        player = seat.phase("racing")["players"][-1]["id"]
        line = site.solution(site.latest_attempt(player))
        site.allow_time_for(line)
        for racer in racers.values():
            racer.play(line)
        results = seat.phase("results")["players"]
        assert [(each["name"], each["place"]) for each in results] == [
            *zip(racers, (1, 2), strict=True)
        ]
        for who, racer in racers.items():
            racer.engine.goto(f"{site.url}/leaderboards/{GAME}")
            assert who in racer.engine.run("() => document.querySelector('.you').textContent")
