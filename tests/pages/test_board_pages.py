import re
from html import unescape

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.attempts.log import pack_entry
from games.attempts.starting import race_ghosts, start_solo
from games.attempts.storage import Append, store_appends
from games.deals.models import Deal
from games.engine.moves import UNDO
from games.engine.variants import VARIANTS
from games.players.models import Player
from games.players.operations import bot_named
from tests.support.games import begin_race, open_room, play, resign, stock_pool
from tests.support.results import (
    BOX_KITE,
    begin_daily,
    daily,
    finish,
    guests,
    move_without_banking,
    race,
    solo,
)

pytestmark = pytest.mark.usefixtures("db", "clock")
DAY = 24 * 3600

# Each includes one for the session and one for its player.
QUERIES = {
    "/leaderboards/box-kite": 12,
    "/leaderboards/box-kite?by=rating&period=week&size=1&page=2": 12,
    "/leaderboards/box-kite?q=ann": 13,
    "/leaderboards/box-kite?among=rivals": 10,
    "/daily": 10,
    "/players/{me}": 20,
}


def test_pages_take_a_fixed_number_of_queries(client, clock):
    [me] = guests("Ann")
    client.force_login(me)

    def queries(path):
        client.get(path)
        with CaptureQueriesContext(connection) as made:
            assert client.get(path).status_code == 200
        return len(made)

    for rivals in (guests("Bo"), guests("Ada", "Cy", "Dan", "Eva")):
        clock.skip(DAY)
        race(clock, {player: 100 + player.pk % 50 for player in (me, *rivals)})
        for player in (me, *rivals):
            daily(player, 100)
        assert {path: queries(path.format(me=me.pk)) for path in QUERIES} == QUERIES


def test_a_name_is_text_on_every_page(client, clock):
    odd, bo = guests('"><img src=x>', "Bo")
    race(clock, {odd: 100, bo: 110})
    daily(odd, 100)
    client.force_login(bo)
    search = "/leaderboards/box-kite?q=%22%3E%3Cimg+src%3Dx"
    for path in (search, "/daily", f"/players/{odd.pk}", f"/players/{bo.pk}"):
        page = client.get(path).text
        assert "&lt;img src=x&gt;" in page
        assert "<img src=x" not in page


def test_a_search_says_when_it_is_cut_short_and_a_profile_links_past_that(client, monkeypatch):
    for module in ("games.reports.leaderboards", "games.pages.leaderboards"):
        monkeypatch.setattr(f"{module}.MAX_MATCHES", 2)
    for sam in guests("Sam", "Sam", "Sam"):
        daily(sam, 100)
    cut_short = client.get("/leaderboards/box-kite?q=sam").text
    assert ("Type more of the name" in cut_short, f"#{sam.pk}<" in cut_short) == (True, False)
    link = f"/leaderboards/box-kite?q=Sam+%23{sam.pk}"
    assert f'href="{link}"' in client.get(f"/players/{sam.pk}").text
    assert f"#{sam.pk}</span>" in client.get(link).text


def test_a_name_leads_to_the_profile_in_the_game_being_looked_at(client, clock):
    ann, bo = guests("Ann", "Bo")
    race(clock, {ann: 100, bo: 110})
    deal = ann.attempts.get().deal_id
    daily(ann, 100)
    for path in ("/leaderboards/box-kite", "/daily", f"/deals/{deal}"):
        assert f'href="/players/{ann.pk}?variant=box-kite"' in client.get(path).text


def test_looking_at_the_daily_claims_no_deal(client):
    stock_pool()
    assert "Start the clock" in client.get("/daily").text
    assert Deal.objects.get().pooled


def test_a_secret_daily_gives_nothing_away(client):
    [ann] = guests("Ann")
    deal = daily(ann, 100).deal
    client.force_login(ann)
    for path in ("/daily", f"/players/{ann.pk}", "/leaderboards/box-kite"):
        page = client.get(path).text
        assert deal.seed not in page
        assert f"/deals/{deal.pk}" not in page


def test_the_home_page_shows_your_state_and_streak(client, clock):
    [ann] = guests("Ann")
    client.force_login(ann)

    def rendered():
        return client.get("/").text

    daily(ann, None)
    clock.skip(DAY)
    assert all(words in rendered() for words in ("Box Kite", "1 day in a row", "keep your streak"))
    begin_daily(ann)
    assert all(words in rendered() for words in ("2 days in a row", "a game to finish"))
    assert "Your clock is running." in client.get("/daily", follow=True).text


def test_a_page_past_the_end_leads_to_the_last(client):
    answer = client.get("/leaderboards/box-kite?by=time&page=7")
    assert answer.url == "/leaderboards/box-kite?by=time&page=1"


@pytest.mark.parametrize(
    ("path", "status", "words"),
    [
        ("/leaderboards/Box Kite?by=&q=+&period=TODAY", 200, "Nobody is on this board"),
        ("/leaderboards/box-kite?difficulty=evil", 400, "medium"),
        ("/daily?variant=spider", 404, "box-kite"),
        ("/daily?month=0001-01-01", 200, "March 2027"),
        ("/daily?month=9999-12-31", 200, "March 2027"),
        ("/daily?day=2027-02-30", 400, "day"),
        ("/players/0", 404, "no player"),
    ],
)
def test_odd_addresses_get_a_page_that_makes_sense(client, path, status, words):
    answer = client.get(path)
    assert answer.status_code == status
    assert words in answer.text


def test_profiles_of_bots_and_of_banned_and_deleted_players_say_so(client):
    banned, deleted = guests("Ann", "Bo")
    Player.objects.filter(pk=banned.pk).update(banned=True)
    Player.objects.filter(pk=deleted.pk).update(is_active=False)
    assert "Novice" in client.get(f"/players/{bot_named('Wren Bot', 'novice').pk}").text
    assert "is banned" in client.get(f"/players/{banned.pk}").text
    assert client.get(f"/players/{deleted.pk}").status_code == 410


@pytest.mark.parametrize(("by", "way_in"), [("wins", "Play Box Kite"), ("rating", "Race a friend")])
def test_a_board_invites_a_visitor_to_the_kind_of_game_that_it_counts(client, clock, by, way_in):
    ann, bo = guests("Ann", "Bo")
    race(clock, {ann: 100, bo: 110})
    assert f">{way_in}</a>" in client.get(f"/leaderboards/box-kite?by={by}").text


def test_the_header_keeps_the_game_for_its_rules_and_leads_back_after_signing_in(client):
    page = client.get("/leaderboards/klondike?by=time").text
    assert 'href="/rules/klondike"' in page
    assert 'href="/account/sign-in?next=/leaderboards/klondike%3Fby%3Dtime"' in page


def menus_of(page):
    return {
        menu: re.findall(r'<a href="([^"]*)"[^>]*>([^<]*)', links)
        for menu, links in re.findall(r'<nav[^>]*aria-label="([^"]*)">(.*?)</nav>', page, re.S)
        if menu in ("Game", "Period", "Difficulty", "Players", "Sort by")
    }


def test_a_board_opens_on_an_order_with_rows_and_every_choice_leads_to_some(client, clock):
    ann, bo, cy = guests("Ann", "Bo", "Cy")
    solo(cy, 100, difficulty="hard")
    clock.skip(DAY)
    anns, bos = begin_race(open_room(ann, bo), clock)
    finish(anns, 100, banked=60)
    finish(bos, 100, banked=50)
    client.force_login(bo)
    today = client.get("/leaderboards/box-kite?period=today").text
    assert [label for _, label in menus_of(today)["Sort by"]] == ["Races won", "Rating"]
    assert 'aria-sort="descending">Races won' in today
    seen, waiting = set(), {"/leaderboards/box-kite"}
    while waiting:
        seen.add(path := waiting.pop())
        page = client.get(path).text
        assert "<tbody>" in page, path
        menus = [menu for name, menu in menus_of(page).items() if name != "Game"]
        waiting |= {unescape(href) for menu in menus for href, _ in menu} - seen
    assert all(any(part in path for path in seen) for part in ("rivals", "hard", "today", "time"))


def test_a_difficulty_board_says_what_it_leaves_out_and_an_empty_one_deals_no_game(client):
    page = client.get("/leaderboards/box-kite?difficulty=hard").text
    assert "Many deals have no difficulty" in page
    assert ("See all results" in page, 'href="/play/' in page) == (True, False)


def test_an_empty_board_keeps_its_chosen_filters_and_offers_other_games(client):
    page = client.get("/leaderboards/box-kite?period=week&difficulty=hard").text
    labels = {name: [label for _, label in menu] for name, menu in menus_of(page).items()}
    assert labels["Period"] == ["This week", "All time"]
    assert labels["Difficulty"] == ["All deals", "Hard"]
    assert "Klondike" in labels["Game"]
    assert "This week · Hard" in page


def test_a_sprint_is_a_size_of_its_game_on_boards_and_profiles(client):
    [ann] = guests("Ann")
    for slug in ("box-kite", "box-kite-sprint", "klondike"):
        stock_pool(slug)
        finish(start_solo(ann, VARIANTS[slug]), 100)
    for path in ("/leaderboards/box-kite-sprint", f"/players/{ann.pk}?variant=box-kite-sprint"):
        page = client.get(path).text
        games = [label for _, label in menus_of(page)["Game"]]
        assert {"Box Kite", "Klondike"} <= set(games)
        assert not any("Sprint" in game for game in games)
        assert re.search(r'aria-current="true">Sprint</a><a [^>]*>Full<', page)


def test_another_game_or_size_keeps_the_choices_made(client, clock):
    [ann] = guests("Ann")
    for slug in ("box-kite", "klondike"):
        stock_pool(slug)
        finish(start_solo(ann, VARIANTS[slug]), 100)
    client.force_login(ann)
    choices = "by=time&period=week&difficulty=easy&among=rivals"
    page = unescape(client.get(f"/leaderboards/box-kite?page=1&{choices}").text)
    for slug in ("klondike", "box-kite-sprint"):
        assert f'href="/leaderboards/{slug}?{choices}"' in page


def test_the_people_you_raced_have_boards_that_do_not_list_you(client, clock):
    ann, bo, stranger = guests("Ann", "Bo", "Cy")
    solo(stranger, 100, difficulty="hard")
    anns, bos = begin_race(open_room(ann, bo), clock)
    finish(anns, 100), finish(bos, 100, banked=50)
    client.force_login(bo)
    for_everyone = menus_of(client.get("/leaderboards/box-kite?by=time").text)
    assert "People I have raced" in [label for _, label in for_everyone["Players"]]
    among_rivals = menus_of(client.get("/leaderboards/box-kite?among=rivals").text)
    orders = [label for _, label in among_rivals["Sort by"]]
    assert orders == ["Deals solved", "Races won", "Best time", "Rating"]
    assert "Difficulty" not in among_rivals
    assert "Players" not in menus_of(client.get("/leaderboards/box-kite?difficulty=hard").text)


def test_even_an_empty_board_finds_a_player(client):
    [zoe] = guests("Zoë Müller")
    solo(zoe, 100)
    assert 'role="search"' in client.get("/leaderboards/klondike").text
    assert f'href="/players/{zoe.pk}?' in client.get("/leaderboards/klondike?q=muller").text


def test_history_and_ratings_are_paged_as_the_api_promises(client, clock):
    ann, bo = guests("Ann", "Bo")
    for _ in range(3):
        race(clock, {ann: 100, bo: 110})
    for part in ("history", "ratings/box-kite"):
        page = client.get(f"/api/v1/players/{ann.pk}/{part}?size=2&page=2").json()
        assert (len(page["rows"]), page["pages"], page["count"], page["more"]) == (1, 2, 3, False)


def test_dealt_cards_count_alike_on_every_page(client):
    [ann] = guests("Ann")
    stock_pool()
    resign(attempt := move_without_banking(start_solo(ann, BOX_KITE)))
    for path in (f"/deals/{attempt.deal_id}", f"/players/{ann.pk}"):
        assert "8 cards home" in client.get(path).text


def test_a_very_long_run_adds_little_to_its_deals_page(client):
    [ann] = guests("Ann")
    deal = solo(ann, 100).deal
    before = len(client.get(f"/deals/{deal.pk}").content)
    play(run := race_ghosts(ann, deal), banked=9)
    last, log = deal.solution[run.move_count - 1], b""
    for ms in range(300_000, 5_100_000, 1000):
        log += pack_entry(UNDO, ms) + pack_entry(last, ms + 500)
    assert store_appends([Append(run.pk, run.move_count, log, 9, 9, 300_000)]) == [True]
    resign(run)
    assert len(client.get(f"/deals/{deal.pk}").content) - before < 5000
    [late] = client.get(f"/api/v1/deals/{deal.pk}").json()["latecomers"]
    assert ([300_000, 9] in late["timeline"], late["timeline"][-1]) == (True, [5_099_500, 9])
