"""What leaves a page for a chat, a calendar or the next page is in its own reader's language."""

import re
from html import unescape

import polib
import pytest
from icalendar import Calendar

from tests.clubs.helpers import act, club_of, device_in, post, utc
from tests.pages.test_link_previews import preview
from tests.support.games import stock_pool
from tests.support.results import guests

GERMAN = {
    "Race night": "Rennabend",
    "%(day)s at %(time)s": "%(day)s um %(time)s",
    "%(name)s invites you to the club %(club)s": "%(name)s lädt dich in den Club %(club)s ein",
    "%(name)s challenges you at %(game)s": "%(name)s fordert dich heraus",
    "Join the club": "Beitreten",
    "Your name is changed.": "Dein Name ist geändert.",
}


@pytest.fixture(autouse=True)
def _own_german(settings, tmp_path):
    """So that a translator's corrections break nothing here."""
    catalog = polib.POFile()
    catalog.metadata = {"Content-Type": "text/plain; charset=UTF-8"}
    catalog.extend(polib.POEntry(msgid=key, msgstr=text) for key, text in GERMAN.items())
    (folder := tmp_path / "de/LC_MESSAGES").mkdir(parents=True)
    catalog.save_as_mofile(str(folder / "django.mo"))
    settings.LOCALE_PATHS = [tmp_path]


@pytest.fixture
def club(db, clock):
    clock.set(utc(2027, 3, 10, 12))
    made = club_of(*guests("Ann"), zone="Europe/Berlin")
    act(made.leader, made, "night", weekday=6, at="19:00", zone="Europe/Berlin")
    return made


def read(club, path, language):
    device = device_in("Europe/Berlin", club.leader)
    return device.get(path, headers={"Accept-Language": language}).text


def shared_link(html):
    return unescape(re.search('data-url="http://testserver(.*?)"', html)[1])


@pytest.mark.parametrize(
    ("language", "time", "date"),
    [
        ("en-GB", "Sunday at 7:00 p.m.", "14 March"),
        ("en-US", "Sunday at 7:00 p.m.", "March 14"),
        ("de", "Sonntag um 19:00", "14. März"),
    ],
)
def test_race_night_is_written_as_its_reader_writes_dates(club, language, time, date):
    path = club.get_absolute_url()
    assert re.search(f"{time}</b>.*>{date}</time>", read(club, path, language))
    assert f"<b>{time}</b>" in read(club, f"{path}/night-times?weekday=6&at=19:00", language)


def test_an_invitation_is_previewed_in_its_senders_language_and_read_in_ones_own(club, client):
    path = club.get_absolute_url()
    assert shared_link(read(club, path, "en-US")) == path
    title, html = preview(client, shared_link(read(club, path, "de")))
    assert title == "Ann lädt dich in den Club The Table ein"
    assert ">Join the club<" in html
    assert preview(client, f"{path}?words=../de")[0] == "Ann invites you to the club The Table"


def test_a_challenge_is_previewed_in_its_senders_language(club, client):
    stock_pool()
    code = post(club.leader, "/challenges", variant="box-kite").json()["code"]
    link = shared_link(read(club, f"/challenges/{code}", "de"))
    assert preview(client, link)[0] == "Ann fordert dich heraus"


def test_the_calendars_link_carries_its_readers_language(club):
    link = re.search(r'href="([^"]+\.ics[^"]*)"', read(club, club.get_absolute_url(), "de"))[1]
    [event] = Calendar.from_ical(read(club, link, "")).walk("VEVENT")
    assert event["summary"] == "Rennabend · The Table"


@pytest.mark.parametrize(
    ("sent_in", "read_in", "news"),
    [("de", "en", "Your name is changed."), ("en", "de", "Dein Name ist geändert.")],
)
def test_news_is_worded_when_it_is_shown(club, sent_in, read_in, news):
    device = device_in("UTC", club.leader)
    device.post("/account/name", {"name": "Anna"}, headers={"Accept-Language": sent_in})
    assert news in device.get("/account", headers={"Accept-Language": read_in}).text
