"""A club in three zones lives from 10 March to 14 April 2027, in which each changes its clocks.

Otto comes only on race night, and Kiri has a new browser every week. The night of 31 March is on
1 April for her. The recount reads only what each member did, and shares no code with the site.
"""

import random
import re
from collections import Counter
from datetime import date, datetime, time, timedelta
from itertools import accumulate
from zoneinfo import ZoneInfo

from playwright.sync_api import expect

from tests.browser.room_driver import RoomDriver
from tests.browser.table_driver import split_move
from tests.support.programs import wait_until

NEW_YORK, MADRID, AUCKLAND = map(
    ZoneInfo, ("America/New_York", "Europe/Madrid", "Pacific/Auckland")
)
ZONES = {"Ann": NEW_YORK, "Marta": MADRID, "Otto": MADRID, "Kiri": AUCKLAND}
NIGHTS = [datetime(2027, 3, 10, 15, tzinfo=NEW_YORK) + timedelta(weeks=n) for n in range(6)]
DAILIES = [*(each.date() + timedelta(days=3) for each in NIGHTS[:5]), date(2027, 3, 31)]
CARDS, DEALT_HOME, ROUNDS = 52, 4, 2


def points_of(rounds):
    """Each round is the cards that each player got home."""
    points = Counter()
    for homes in rounds:
        for name, home in homes.items():
            points[name] += 1 + sum(other < home for other in homes.values())
    return points


def table_of(rounds):
    points = points_of(rounds)
    return sorted((1 + sum(n < m for m in points.values()), name, n) for name, n in points.items())


def champions_of(rounds):
    return {name for rank, name, _ in table_of(rounds) if rank == 1}


def long_date(moment):
    return f"{moment.day} {moment:%B}"


def weekly_time(moment):
    half = "a.m." if moment.hour < 12 else "p.m."
    return f"{moment:%A} at {moment.hour % 12 or 12}:{moment:%M} {half}"


def listed(names):
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def table_on(page):
    rows = [row.split() for row in page.locator("#league tbody tr").all_inner_texts()]
    return sorted((int(row[0]), row[1], int(row[-1])) for row in rows if row[0].isdigit())


class Family:
    """Everything is done on the pages, but for the middle of each game, which a socket plays."""

    def __init__(self, site, new_page):
        self.site, self.new_page, self.rng = site, new_page, random.Random(8)
        self.browsers = {name: self.new_browser(name) for name in ZONES}
        self.dailies, self.nights = {}, {}
        self.invite_link = self.members_link = None

    def new_browser(self, name):
        options = {"timezone_id": ZONES[name].key, "locale": "en-GB", "reduced_motion": "reduce"}
        return RoomDriver(self.site, self.new_page(self.site, phone=name != "Ann", **options))

    def wait_until(self, moment):
        """With the pages put away, as one left open would reload by itself, at any time."""
        for browser in self.browsers.values():
            if browser.page.url != "about:blank":
                browser.page.goto("about:blank")
        assert moment.timestamp() > self.site.now()
        self.site.skip(moment.timestamp() - self.site.now())

    def now_for(self, name):
        return datetime.fromtimestamp(self.site.now(), ZONES[name])

    def rounds_in(self, month):
        """A night is in the month that it has in New York, whose clocks it follows."""
        raced = [x for night, rounds in self.nights.items() if night.month == month for x in rounds]
        return raced + [homes for day, homes in self.dailies.items() if day.month == month]

    def open_club(self, name):
        page = self.browsers[name].page
        page.goto(self.members_link or self.invite_link)
        return page

    def found(self):
        page = self.browsers["Ann"].page
        page.goto("/clubs/new")
        page.get_by_label("Your name").fill("Ann")
        page.get_by_label("Name of the club").fill("Far Apart")
        page.get_by_role("radio", name="Sprint").check()
        page.get_by_role("button", name="Start the club").click()
        invite = page.get_by_role("button", name="Send the invite link")
        self.invite_link = invite.get_attribute("data-url")
        for name in ("Marta", "Otto", "Kiri"):
            self.knock(self.browsers[name], name, self.invite_link)
            expect(self.browsers[name].page.locator("#league")).to_be_visible()

        page.get_by_role("link", name="Choose a weekly time").click()
        times = page.get_by_label("The time for each member").get_by_role("listitem")
        expect(times.nth(1)).to_contain_text(re.compile(r"Monday at 12:00 a.m. at night\s+Marta"))
        page.get_by_label("Day of the week").select_option(label="Wednesday")
        page.get_by_label("Time of day").fill("15:00")
        expect(times.locator("b")).to_have_text(
            [weekly_time(NIGHTS[0].astimezone(zone)) for zone in (NEW_YORK, MADRID, AUCKLAND)]
        )
        page.get_by_role("button", name="Save").click()
        expect(page.locator("#night")).to_be_visible()

    def knock(self, browser, name, link):
        browser.page.goto(link)
        browser.page.get_by_label("Your name").fill(name)
        browser.page.get_by_label("Your name").press("Enter")

    def change_kiris_browser(self, link):
        old, new = self.browsers["Kiri"], self.new_browser("Kiri")
        self.knock(new, "Kiri", link)
        expect(new.page.get_by_text("whoever runs the club to confirm")).to_be_visible()
        new.page.goto("about:blank")
        leader = self.open_club("Ann")
        leader.get_by_role("button", name="Yes, the same person").click()
        expect(leader.get_by_role("button", name="Undo")).to_be_visible()
        told = f"On {long_date(self.now_for('Kiri'))}, your place in this club moved"
        expect(self.open_club("Kiri").get_by_text(told)).to_be_visible()
        old.page.context.close()
        self.browsers["Kiri"] = new

    def play_daily(self, name, day, home):
        self.wait_until(datetime.combine(day, time(23, 30), ZONES[name]))
        page = self.open_club(name)
        played = self.dailies.setdefault(day, {})
        if not any(0 < night.timestamp() - self.site.now() < 24 * 3600 for night in NIGHTS):
            missing = [x for x in ZONES if x not in self.dailies.get(self.now_for(x).date(), ())]
            assert self.reminder(page).endswith(f"Today's deal is waiting for {listed(missing)}.")
        self.wait_for_a_deal()
        page.get_by_role("button", name="Play today's deal").click()
        self.browsers[name].table.wait()
        self.play(name, home, "/ws" + page.url.removeprefix(self.site.url))
        played[name] = home
        self.check_club_page(name)
        page.get_by_role("link", name="Today", exact=True).click()
        expect(page.get_by_role("heading", level=1)).to_contain_text(f"{day:%A}, {long_date(day)}")
        shown = [row.split() for row in page.locator("#today tbody tr").all_inner_texts()]
        assert {x[1]: int(x[-1]) for x in shown if x[0].isdigit()} == points_of([played])

    def call_everyone(self, night):
        self.wait_until(night - timedelta(hours=2))
        coming = sorted(self.rng.sample(list(ZONES), 2), key=list(ZONES).index)
        for name in coming:
            page = self.open_club(name)
            page.get_by_role("button", name="I will come").click()
            expect(page.locator("#coming")).to_contain_text(name)
        lines = self.reminder(page).splitlines()
        assert lines[2:] == [
            f"Ann · {weekly_time(night)}",
            f"Marta and Otto · {weekly_time(night.astimezone(MADRID))}",
            f"Kiri · {weekly_time(night.astimezone(AUCKLAND))}",
            f"Coming: {listed(coming)}",
        ]
        self.members_link = page.locator("#remind").get_attribute("data-url")
        assert self.members_link != self.invite_link

    def race(self, night):
        self.wait_until(night + timedelta(minutes=1))
        for name, browser in self.browsers.items():
            page = self.open_club(name)
            expect(page.locator("#night")).to_contain_text("Race night has started")
            page.get_by_role("link", name="Go to the room").click()
            page.wait_for_url("**/r/*")
            browser.press("Take a seat")
            browser.sees("lobby")
        ann = self.browsers["Ann"]
        ann.page.get_by_label("Rounds").select_option(str(ROUNDS))
        expect(self.browsers["Kiri"].page.locator("#lobby")).to_contain_text(f"{ROUNDS} rounds")
        for _ in range(ROUNDS):
            self.wait_for_a_deal()
            for browser in self.browsers.values():
                browser.press("I am ready")
            ann.skip_countdown()
            homes = dict(zip(ZONES, self.rng.sample([9, 14, 20, CARDS], 4), strict=True))
            # The solver goes first, so that nobody waits for their celebration to end.
            for name in sorted(homes, key=homes.get, reverse=True):
                self.browsers[name].table.wait()
                self.play(name, homes[name], f"/ws/rooms/{ann.code}")
            self.nights.setdefault(night, []).append(homes)
            for browser in self.browsers.values():
                browser.sees("lobby")
        champions = champions_of(self.nights[night])
        heading = self.browsers[min(ZONES.keys() - champions)].heading
        expect(heading).to_contain_text(re.compile("is the champion|share the title"))
        assert set(heading.locator("bdi").all_inner_texts()) == champions
        self.wait_until(night + timedelta(hours=2))
        for name in ZONES:
            self.check_club_page(name)

    def play(self, name, home, socket_path):
        browser = self.browsers[name]
        line = browser.winning_line()
        piles = map(split_move, line)
        homes = accumulate((to[0] in "ud") - (source[0] in "ud") for source, to, _ in piles)
        moves = line[: list(homes).index(home - DEALT_HOME) + 1]
        browser.table.play(moves[:1], "drag" if name == "Ann" else "touch-drag")
        browser.table.wait_until_saved()
        tab = browser.second_tab(socket_path)
        tab.play(moves[1:])
        tab.resign() if home < CARDS else tab.until("ended")
        tab.close()

    def wait_for_a_deal(self):
        query = "SELECT 1 FROM deals_deal WHERE pooled AND slug = 'box-kite-sprint'"
        wait_until(lambda: self.site.sql(query), "the pool to be filled")

    def reminder(self, page):
        return page.get_by_role("button", name="Remind the others").get_attribute("data-share")

    def check_club_page(self, name):
        page, now = self.open_club(name), self.now_for(name)
        night = min(each for each in NIGHTS if each > now).astimezone(ZONES[name])
        expect(page.locator("#night")).to_contain_text(f"{weekly_time(night)} {long_date(night)}")
        # A month without points yet gives way to the one before it.
        month = now.month if self.rounds_in(now.month) else now.month - 1
        expect(page.locator("#league-heading")).to_contain_text(f"{date(2027, month, 1):%B}")
        assert table_on(page) == table_of(self.rounds_in(month))

    def check_history(self, name):
        page = self.open_club(name)
        page.get_by_role("link", name="March", exact=True).click()
        expect(page.get_by_text("This is the final table.")).to_be_visible()
        assert table_on(page) == table_of(self.rounds_in(3))
        self.open_club(name).get_by_role("link", name="Past champions").click()
        expect(page.locator("#months li")).to_contain_text(["March 2027"])
        assert set(page.locator("#months bdi").all_inner_texts()) == champions_of(self.rounds_in(3))
        nights, latest_first = page.locator("#nights li"), sorted(self.nights, reverse=True)
        days = [each.astimezone(ZONES[name]) for each in latest_first]
        expect(nights).to_contain_text([re.compile(rf"· {x.day} {x:%b}\w* 2027") for x in days])
        assert [set(each.locator("bdi").all_inner_texts()) for each in nights.all()] == [
            champions_of(self.nights[each]) for each in latest_first
        ]


def test_the_league_the_titles_and_every_date_match_a_recount(start_site, new_page):
    family = Family(site := start_site(), new_page)
    family.found()
    events = []
    for night in NIGHTS[:5]:
        events.append((night - timedelta(hours=2), family.call_everyone, night))
        events.append((night, family.race, night))
    for day in DAILIES:
        for name, home in zip(
            ("Ann", "Marta", "Kiri"), family.rng.sample([9, 20, CARDS], 3), strict=True
        ):
            events.append(
                (
                    datetime.combine(day, time(23, 30), ZONES[name]),
                    family.play_daily,
                    name,
                    day,
                    home,
                )
            )
    for _, action, *details in sorted(events, key=lambda event: event[0]):
        action(*details)
        if action == family.race:
            odd_week = len(family.nights) % 2
            family.change_kiris_browser(family.members_link if odd_week else family.invite_link)

    family.wait_until(NIGHTS[5] - timedelta(hours=3))
    for name in ZONES:
        family.check_club_page(name)
        family.check_history(name)
    titles = [champions_of(rounds) for rounds in family.nights.values()]
    assert {"Kiri", "Otto"} <= set().union(*titles), "The seed must give those two a title."
    assert "Traceback" not in site.log
