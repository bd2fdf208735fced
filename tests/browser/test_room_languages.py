"""One room, read in two languages at once."""

from playwright.sync_api import expect

from games.attempts.models import CAVEATS
from tests.browser.room_driver import RoomDriver, until_a_bank
from tests.browser.screen_driver import FULL_HD, ScreenDriver
from tests.support.clients import Guest, player_in, skip_countdown
from tests.support.pseudo_language import CODE, pseudo, write_catalog
from update_translations import find_sentences


def test_each_person_reads_their_own_language_whoever_caused_the_news(
    start_site, new_page, tmp_path
):
    write_catalog(find_sentences(), catalog := tmp_path / f"{CODE}.po")
    site = start_site(
        env={"PSEUDO_LANGUAGE": str(catalog)}, module="tests.support.pseudo_language_manage"
    )
    host = Guest(site.url, "Ann", {"Accept-Language": CODE}, site)
    socket = host.enter(code := host.post("/rooms", variant="box-kite", open_boards=True)["code"])
    english = RoomDriver(site, new_page(site)).join(f"/r/{code}", "Bo").sees("lobby")
    guest = site.guest("Deleted player")
    guest.post(f"/rooms/{code}/join")
    other = RoomDriver(site, new_page(site, guest=guest, locale=CODE))
    other.page.goto(f"/r/{code}")
    socket.send("add_bot", strength="novice")
    expect(english.row("Wren Bot")).to_contain_text("Novice")
    expect(other.row(pseudo("Wren Bot"))).to_contain_text(pseudo("Novice"))
    expect(other.row("Deleted player")).to_be_visible()
    screen = ScreenDriver(new_page(site, viewport=FULL_HD, locale=CODE))
    screen.page.goto(f"/tv/{host.post(f'/rooms/{code}/screen')['code']}")
    expect(screen.sees("lobby").row(pseudo("Wren Bot"))).to_be_visible()

    socket.send("start")
    skip_countdown(site, socket)
    why = " ".join(str(CAVEATS[each]) for each in ("not_counted", "open_boards"))
    assert socket.board["unranked_because"] == pseudo(why)
    socket.play(until_a_bank(site.solution(socket.attempt)))
    for person in (english, other):
        person.table.wait()
    socket.resign()
    for person in (english, other):
        person.second_tab().resign()
    assert player_in(socket.phase("results"), host.id)["unranked_because"] == why
    expect(english.page.locator("#players")).to_contain_text(why)
    expect(other.page.locator("#players")).to_contain_text(pseudo(why))

    attempt = host.post(f"/deals/{socket.room['race']['deal']}/ghost-race")["attempt"]
    ghosts = host.connect(f"/ws/attempts/{attempt}").until("ghosts")["ghosts"]
    assert {ghost["name"] for ghost in ghosts} == {"Ann", pseudo("Wren Bot")}
