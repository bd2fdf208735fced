"""Each reader gets their own language, over HTTP and sockets, whoever asked before them."""

import re
from datetime import date

import polib
import pytest
from django.conf import settings
from django.test import Client
from django.utils import translation

from games.engine.variants import VARIANTS
from games.locales import ordinal, weekday_and_date
from games.players.models import Player
from tests.accounts.helpers import link_from

pytestmark = pytest.mark.django_db


def translated(sentence, language):
    return polib.pofile(settings.TRANSLATIONS[language]).find(sentence).msgstr


def language_of(client, path="/"):
    return re.search(r'<html lang="([\w-]+)"', client.get(path).text)[1]


def browser(accepted):
    return Client(headers={"Accept-Language": accepted})


def choose(client, language):
    return client.put("/api/v1/me/language", {"language": language}, "application/json")


def become_a_guest(client):
    return client.post("/api/v1/guests", {"name": "Ann"}, "application/json").json()["id"]


@pytest.mark.parametrize(
    ("accepted", "language"),
    {
        "": "en-gb",
        "en-US,en;q=0.9": "en-us",
        "en-NZ,en;q=0.9": "en-gb",
        "es-419,es;q=0.9,en;q=0.8": "es",
        "de-CH": "de",
        "fr-CA": "fr",
        "pt-PT": "pt-br",
        "zh-CN,zh;q=0.9": "zh-hans",
        "zh-Hans-SG": "zh-hans",
        "sv,de;q=0.5": "de",
        "sv": "en-gb",
        "\xff;;q=": "en-gb",
    }.items(),
)
def test_the_browser_picks_the_language(accepted, language):
    assert language_of(browser(accepted)) == language


@pytest.mark.parametrize("path", ["/", "/daily", "/rules/box-kite", "/play/box-kite?seed=a"])
def test_no_page_is_kept_for_a_reader_of_another_language(path):
    def words(language):
        page = browser(language).get(path).text
        return re.sub(r'(data-now|csrf-token" content)="\w*"', "", page)

    german = words("de")
    spanish = words("es")
    assert words("de") == german
    game = {code: translated("Box Kite", code) for code in ("de", "es")}
    assert [game["de"] in spanish, game["es"] in spanish] == [False, True]
    assert set(re.findall(r"js/languages/([\w-]+)/", spanish)) == {"es"}
    assert "js/languages" not in words("en")


def test_a_choice_overrides_the_browser_and_follows_the_player():
    phone, tablet = browser("de"), browser("fr")
    assert choose(phone, " PT_br ").json() == {"language": "pt-br"}
    assert language_of(phone) == "pt-br"
    tablet.force_login(Player.objects.get(pk=become_a_guest(phone)))
    assert language_of(tablet) == "pt-br"
    choose(tablet, "es")
    assert language_of(phone) == "es"


def test_a_device_link_asks_in_its_makers_language():
    phone = browser("en")
    become_a_guest(phone)
    choose(phone, "de")
    assert language_of(browser("en"), link_from(phone)) == "de"


def test_a_player_who_chose_nothing_reads_each_browsers_own():
    phone, tablet = browser("de"), browser("fr")
    tablet.force_login(Player.objects.get(pk=become_a_guest(phone)))
    assert [language_of(phone), language_of(tablet)] == ["de", "fr"]


def test_an_unknown_language_is_refused_and_a_removed_one_is_ignored():
    client = browser("de")
    refusal = choose(client, "tlh").json()
    assert (refusal["code"], "zh-hans" in refusal["detail"]) == ("no_such_language", True)
    Player.objects.filter(pk=become_a_guest(client)).update(language="it")
    assert language_of(client) == "de"


def test_the_admin_stays_english():
    operator = browser("de")
    operator.force_login(Player.objects.create_superuser("root", "felt and cards"))
    assert [language_of(operator, "/admin/"), language_of(operator)] == ["en-gb", "de"]


def test_a_refusal_keeps_its_code_in_every_language():
    def refusal(language):
        return browser(language).post("/api/v1/guests", {"name": 7}, "application/json").json()

    sentence = translated("%(field)s: That value is not allowed.", "de") % {"field": "name"}
    assert refusal("de") == {"code": "invalid_field", "detail": sentence}
    assert refusal("en")["detail"] == "name: Input should be a valid string."


def test_sockets_refuse_each_player_in_their_own_language(site):
    ann, bo = site.guest("Ann"), site.guest("Bo")
    code = ann.post("/rooms", variant="box-kite")["code"]
    bo.request("PUT", "/me/language", language="zh-hans")
    del bo.http.cookies["language"]
    for guest, language in ((ann, "es"), (bo, "zh-hans")):
        guest.headers["Accept-Language"] = "es"
        socket = guest.connect(f"/ws/rooms/{code}")
        socket.send("move", attempt=0, n=0, move="t1>t2")
        sentence = translated("Game %(attempt)s is not yours to play here.", language)
        assert socket.until("reject")["reason"] == sentence % {"attempt": 0}


def test_a_sentence_is_followed_by_a_space_only_where_the_language_has_one():
    for slug in VARIANTS:
        page = browser("zh-hans").get(f"/rules/{slug}", follow=True).content.decode()
        assert "。" in page
        assert re.findall(r".{9}[。：](?:</b>)? +\S", page) == []
    page = browser("en").get("/rules/klondike").content.decode()
    assert "1 deck. On the table" in page
    assert ". A face-down card turns up" in page


def test_no_template_puts_a_space_of_its_own_between_sentences():
    joined = re.compile(
        r'[.!?](" %}|{% endblocktranslate %})({% (end)?if [^%]*%})* {% (block)?translate'
    )
    templates = (settings.FRONTEND_DIR / "templates").rglob("*.html")
    assert [each.name for each in templates if joined.search(each.read_text("utf-8"))] == []


def test_a_place_is_written_as_the_readers_language_does():
    with translation.override("en-gb"):
        assert [*map(ordinal, (1, 2, 3, 4, 11, 22, 113))] == [
            *("1st", "2nd", "3rd", "4th", "11th", "22nd", "113th")
        ]
    with translation.override("fr"):
        first = translation.pgettext("ordinal, as for 1", "%(place)sst")
        most = translation.pgettext("ordinal, as for most", "%(place)sth")
        assert [ordinal(1), ordinal(21)] == [first % {"place": 1}, most % {"place": 21}]


@pytest.mark.parametrize(
    ("language", "written"),
    {
        "en-gb": "Monday, 4 January",
        "en-us": "Monday, January 4",
        "pt-br": "segunda-feira, 4 de janeiro",
        "zh-hans": "1月4日星期一",
    }.items(),
)
def test_a_date_is_written_as_its_reader_writes_it(language, written):
    with translation.override(language):
        assert weekday_and_date(date(2027, 1, 4)) == written
