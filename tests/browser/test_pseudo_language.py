"""Every page, dialog and state of a race, on a phone, in a language 40% longer than English.

People have Cyrillic names here, so a plain Latin word is one that nobody marked for translation.
"""

import re
from contextlib import contextmanager
from functools import partial
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect

from games.engine.variants import full_games
from tests.browser.every_page import GAME, visit_every_page
from tests.browser.practice_driver import steps_of
from tests.browser.proofreader import Proofreader, text_faults
from tests.browser.room_driver import RoomDriver
from tests.browser.screen_driver import FULL_HD
from tests.browser.table_driver import TableDriver
from tests.browser.test_review import MADE, SLIP
from tests.support.pseudo_language import CODE, pseudo, write_catalog
from tests.support.site import ROOT
from update_translations import find_sentences

ANNA, BABUSHKA, VERA, GLEB = "Анна", "Бабушка Евдокия", "Вера", "Глеб"
CROWD = ("Дедушка Ростислав", "Женя", "Зоя", "Илья")


def slot(name):
    return f'[data-slot="{name}"]'


def press(page, selector):
    page.locator(f"{selector} >> visible=true").first.click()


@contextmanager
def timers_held(site):
    """The site's clock is set back, so that a countdown lasts until it has been read."""
    site.skip(-600)
    yield
    site.skip(600)


def read_every_page(site, phone, reader):
    def inspect(page):
        is_screen = page.locator("#screen").count()
        if is_screen:
            page.set_viewport_size(FULL_HD)
        reader.read(page, urlsplit(page.url).path)
        page.set_viewport_size({"width": 360, "height": 640})

    visit_every_page(site, phone, inspect, (ANNA, BABUSHKA), "Воскресный стол")


def read_errors(site, phone, reader):
    page = phone(site)
    for path in ("/no-such-page", "/r/222222", "/tv/222222", "/clubs/222222", "/continue/222222"):
        page.goto(path)
        reader.read(page, path, "h1")
    page.goto("/account/sign-in")
    page.locator("[name=username]").fill("nobody")
    page.locator("[type=password]").fill("not the password")
    page.keyboard.press("Enter")
    reader.read(page, "a wrong password", ".notice.error")


def read_rules_and_practices(site, phone, reader):
    page = phone(site, newcomer=True)
    page.goto("/daily")
    reader.read(page, "a newcomer's daily", "#start")
    page.locator("#start input[type=text], #start input:not([type])").fill(VERA)
    press(page, "#start button")
    reader.read_dialog(page, "the offer of a practice")
    for game in full_games():
        page.goto(f"/rules/{game.slug}")
        reader.read(page, f"the rules of {game.slug}", "#sample-table [data-card]")
        press(page, 'a[href$="#practice"]')
        for number, step in enumerate(steps_of(game.slug), start=1):
            expect(page.locator(f"#practice {slot('count')}")).to_contain_text(f"{number} ")
            reader.read(page, f"step {number} of {game.slug}")
            press(page, f"#practice {slot('show')}")
            if step.hold:
                reader.read(page, f"an open pile of {game.slug}", ".spread-out")
                press(page, f"#practice {slot('show')}")
        reader.read(page, f"the end of the practice of {game.slug}", ".practice-end")


def read_a_solo_game(site, phone, reader):
    guest = site.guest(VERA)
    socket = guest.solo(GAME)
    line = site.solution(socket.attempt)
    socket.play(line[:MADE])
    socket.close()
    page = phone(site, guest=guest)
    page.goto(f"/attempts/{socket.attempt}")
    table = TableDriver(page).wait()
    reader.read(page, "the table")
    for action in ("menu", "restart", "deal", "hint"):
        table.press(action)
        reader.read_dialog(page, f"the table's {action}")
    page.keyboard.press("?")
    reader.read_dialog(page, "the keys")
    table.press("pause")
    reader.read(page, "a pause", ".play-paused")
    table.press("pause")
    table.wait().move("t4>t3")
    reader.read(page, "a refused move", ".play-message:not(:empty)")
    table.press("menu")
    table.press("rescue")
    reader.read_dialog(page, "asking for a rescue")
    table.press("hint")
    press(page, "dialog[open] .primary")
    reader.read(page, "a hint", ".play-hint")
    table.play([SLIP])
    reader.read(page, "a lost game", ".play-stuck")
    table.press("menu")
    table.press("resign")
    reader.read(page, "giving up", "dialog[open]")
    press(page, "dialog[open] .primary")
    reader.read(page, "a review", "#result .review-position")
    page.locator(".review select").select_option("4")
    press(page, f".review {slot('toggle')}")
    expect(page.locator(".review [type=range]")).not_to_have_value("0")
    reader.read(page, "showing the way")
    press(page, f".review {slot('retry')}")
    expect(page).not_to_have_url(re.compile(f"/{socket.attempt}$"))
    table.wait()
    reader.read(page, "trying again")

    socket = guest.solo(GAME)
    line = site.solution(socket.attempt)
    socket.play(line[:-1])
    page.goto(f"/attempts/{socket.attempt}")
    table.wait()
    reader.read(page, "ready to finish", ".play-finish")
    table.press("finish")
    reader.read(page, "a solved game", f"#result {slot('meaning')}")
    socket.close()
    press(page, f"#result {slot('results')}")
    press(page, ".button[data-replay]")
    reader.read_dialog(page, "a replay")


def read_results_of_one_try(site, phone, reader):
    """A daily, a challenge and a club's deal, once people have played them."""
    leader, member = site.guest(GLEB), site.guest(BABUSHKA)
    club = "/clubs/" + leader.post("/clubs", name="Наш клуб", variant=GAME)["code"]
    member.post(f"{club}/join")
    leader.post(f"{club}/night", weekday=2, at="19:00")
    challenge = "/challenges/" + leader.post("/challenges", variant=GAME)["code"]
    for path in (challenge, f"/daily/{GAME}"):
        for guest, played in ((member, slice(MADE)), (leader, slice(None))):
            attempt = guest.post(f"{path}/attempt")["attempt"]
            socket = guest.connect(f"/ws/attempts/{attempt}")
            socket.until("board")
            socket.play(site.solution(attempt)[played])
            if guest is member:
                socket.resign()
            socket.close()
    site.guest(BABUSHKA).post(f"{club}/takeovers")
    page = phone(site, guest=leader)
    for path in (
        *("/", f"/daily?variant={GAME}", challenge, f"/players/{leader.id}"),
        *(club + part for part in ("", "/today", "/league", "/members")),
    ):
        page.goto(path)
        reader.read(page, f"{path}, played", "h1")
    page.goto(f"/attempts/{attempt}")
    reader.read(page, "the result of a club's deal", "#result")


def read_a_series(site, phone, reader):
    """Seven people and a bot. Anna is the host and wins, and the grandmother is slowest."""
    anna = site.guest(ANNA)
    code = anna.post("/rooms", variant=GAME, rounds=3, open_boards=True)["code"]
    annas = anna.enter(code)
    others = [site.guest(name).enter(code) for name in (VERA, *CROWD)]
    host, guest, watcher = phone(site, guest=anna), phone(site), phone(site)
    screen = phone(site, phone=False, viewport=FULL_HD)
    screen.goto("/tv/" + anna.post(f"/rooms/{code}/screen")["code"])

    def read_screen(scene, name):
        reader.read(screen, f"the big screen: {name}", f'#screen[data-scene="{scene}"]')

    def start_a_round(name):
        annas.send("start")
        starts_at = annas.phase("countdown")["race"]["starts_at"] / 1000
        with timers_held(site):
            reader.read(guest, f"the countdown to {name}", "#countdown")
            read_screen("countdown", f"the countdown to {name}")
        site.skip(max(starts_at - site.now(), 0))
        for socket in (annas, *others):
            socket.until("board")
        TableDriver(guest).wait()
        reader.read(guest, f"racing in {name}")
        return site.solution(annas.attempt)

    guest.goto(f"/r/{code}")
    reader.read(guest, "joining", "#join")
    guest.locator("#join input").fill(BABUSHKA)
    press(guest, '[value="sit"]')
    reader.read(guest, "a guest's lobby", "#lobby")
    host.goto(f"/r/{code}")
    annas.send("add_bot", strength="novice")
    others[0].send("ready", ready=True)
    expect(host.locator("#roster tr")).to_have_count(8)
    reader.read(host, "the host's lobby")
    read_screen("lobby", "the lobby")
    host.locator("#settings [data-lock]").check()
    expect(screen.locator(".qr-code")).to_have_count(0)
    for button in ("#show-qr", "#show-on-screen", "#removable button", f"#lobby {slot('leave')}"):
        press(host, button)
        reader.read_dialog(host, f"the lobby's {button}")
    annas.send("settings", locked=False)

    line = start_a_round("the first round")
    for action in ("rivals", "menu"):
        TableDriver(guest).press(action)
        reader.read_dialog(guest, f"a race's {action}")
    watcher.goto(f"/r/{code}")
    watcher.locator("#join input").fill(GLEB)
    press(watcher, '[value="watch"]')
    press(watcher, f"#lanes {slot('watch')}")
    reader.read(watcher, "watching", "#watched-board [data-card]")
    watcher.close()
    site.skip(100)
    for number, socket in enumerate(others):
        socket.play(line[: MADE - 10 * number])
        socket.resign()
    annas.play(line)
    reader.read(host, "finished and waiting", "#spectate")
    read_screen("racing", "a race")
    guest.reload()  # Its clock catches up with the time that was skipped.
    reader.read(guest, "still playing", "#still-playing")
    others.append(slowest := RoomDriver(site, guest).second_tab())
    slowest.play(line[:3])
    slowest.resign()

    annas.phase("results")
    with timers_held(site):
        reader.read(host, "between rounds, for the winner", f"#head-starts {slot('offer')}")
        read_screen("points", "between rounds")
        press(host, f"#lobby {slot('hold')}")
        reader.read(host, "a stopped timer", f"#lobby {slot('start')}")
    guest.reload()  # While the clock was set back, the deal was still a secret.
    reader.read(guest, "between rounds, for the last", "#review .review-position")
    press(host, f"#head-starts {slot('turn-on')}")
    reader.read(host, "choosing head starts", "#head-start-choices select")
    reader.read(guest, "given a head start", f"#head-starts {slot('explanation')}")
    host.locator("[name=rounds]").select_option("1")
    reader.read_dialog(host, "ending a series")

    line = start_a_round("a round with head starts")
    read_screen("racing", "head starts")
    site.skip(100)
    annas.play(line)
    for socket in others:
        socket.resign()
    annas.phase("results")
    annas.send("settings", rounds=2)
    for page, who in ((host, "the champion"), (guest, "the last")):
        reader.read(page, f"the podium, for {who}", "#podium")
    read_screen("podium", "the podium")
    annas.send("remove", player=guest.request.get("/api/v1/me").json()["player"]["id"])
    reader.read(guest, "removed", "#turned-away")
    for socket in (annas, *others):
        socket.close()


JOURNEYS = (
    read_every_page,
    read_errors,
    read_rules_and_practices,
    read_a_solo_game,
    read_results_of_one_try,
    read_a_series,
)


@pytest.fixture
def pseudo_site(start_site, tmp_path):
    write_catalog(find_sentences(), catalog := tmp_path / f"{CODE}.po")
    env = {"PSEUDO_LANGUAGE": str(catalog), "SOLITAIRE_RATE_LIMITS": "off"}
    return start_site(env=env, module="tests.support.pseudo_language_manage")


def test_no_text_is_unmarked_cut_off_or_overflowing(pseudo_site, browser, new_page):
    reader = Proofreader()
    phone = partial(new_page, phone=True, locale=CODE, reduced_motion="reduce")
    for journey in JOURNEYS:
        journey(pseudo_site, phone, reader)
        for context in browser.contexts:
            context.close()

    assert not reader.faults, "\n".join(f"{at}: {fault}" for fault, at in reader.faults.items())
    templates = (ROOT / "frontend/templates").rglob("*.html")
    written = "".join(file.read_text(encoding="utf-8") for file in templates)
    assert reader.dialogs_read == reader.dialogs_met | {*re.findall(r'<dialog id="(.+?)"', written)}


WORD = pseudo("Foundations")
NARROW = "width: 30px; white-space: nowrap"
SHORTENED = f"{NARROW}; overflow: hidden; text-overflow: ellipsis"
FAULTS = {
    f"<p>{WORD} left</p>": "unmarked",
    "<p hidden>Later</p>": "unmarked",
    "<template><p>Later</p></template>": "unmarked",
    "<title>Rules</title>": "unmarked",
    '<meta property="og:title" content="Race me">': "unmarked",
    '<p role="log" style="clip-path: inset(50%)">Undone.</p>': "unmarked",
    "<select><option>1<option>Easy</select>": "unmarked",
    '<style>p::after { content: "new" }</style><p></p>': "unmarked",
    **{
        f'<input {name}="Close">': "unmarked"
        for name in ("aria-label", "aria-valuetext", "title", "alt", "placeholder", "data-share")
    },
    f'<p style="{NARROW}; overflow: hidden">{WORD}</p>': "cut off",
    f'<p style="{SHORTENED}">{WORD}</p>': "cut off",
    f'<p style="height: 1lh; overflow: hidden">{WORD}<br>{WORD}</p>': "cut off",
    f'<select style="width: 60px"><option>1<option>{WORD}</select>': "cut off",
    f'<input style="width: 60px" placeholder="{WORD}">': "cut off",
    f'<p style="{NARROW}; overflow: auto">{WORD}</p>': "scrolls sideways",
    f'<button style="{NARROW}">{WORD}</button>': "spills",
    f'<p style="height: 1lh; background: red">{WORD}<br>{WORD}</p>': "spills",
    f'<div style="display: flex"><p style="{NARROW}">{WORD}</p><p>{WORD}</p></div>': "overlaps",
    f'<p style="width: 30px; overflow-wrap: anywhere">{WORD}</p>': "broken in two",
    f'<p style="margin-left: -30px">{WORD}</p>': "off the page",
    '<p style="width: 400px">1</p>': "widens the page",
    f'<p style="{SHORTENED}"><bdi translate="no">Grandma Florence</bdi></p>': None,
    f"<p>{WORD} · Solitaire Race · 19:00 UTC · K♠</p>": None,
}


def test_the_proofreader_finds_each_kind_of_fault(browser):
    with browser.new_page(viewport={"width": 360, "height": 640}) as page:
        for markup, kind in FAULTS.items():
            page.set_content(markup)
            kinds = [fault.partition(":")[0] for fault in text_faults(page)]
            assert kinds == ([kind] if kind else []), markup
