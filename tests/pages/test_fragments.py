"""Parts of pages that are rendered once are still right for each reader, and never stale."""

import gzip
from functools import partial

import pytest
from django.test import Client

from games.accounts.renaming import rename
from games.pages.fragments import render_cached
from tests.support.results import daily, guests

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_each_reader_is_marked_only_in_their_own_standings(client):
    ann, bo = guests("Ann", "Bo")
    daily(ann, 100)
    client.force_login(ann)
    assert '<tr class="you">' in client.get("/daily").text
    client.force_login(bo)
    assert '<tr class="you">' not in client.get("/daily").text


def test_standings_show_a_new_name_at_once(client):
    [ann] = guests("Ann")
    daily(ann, 100)
    assert ">Ann<" in client.get("/daily").text
    rename(ann, "Anna")
    assert ">Anna<" in client.get("/daily").text


def test_a_part_is_rendered_once_for_each_language(monkeypatch):
    renderings = []
    for language in ("en", "fr", "en"):
        # Django's own gives English alone until the site is translated.
        monkeypatch.setattr("games.pages.fragments.get_language", partial(str, language))
        renderings.append(render_cached("parts/difficulties.html"))
    assert renderings[0] is renderings[2]
    assert renderings[0] is not renderings[1]


@pytest.mark.parametrize("path", ["/", "/daily"])
def test_a_shared_page_holds_nothing_of_another_reader(path):
    ann, dark, plain = Client(), Client(), Client()
    ann.force_login(*guests("Ann"))
    dark.cookies["theme"] = "dark"
    assert "Ann" in ann.get(path).text
    assert 'data-theme="dark"' in dark.get(path).text
    page = plain.get(path).text
    assert ("Ann" in page, 'data-theme="dark"' in page, "csrf" in page) == (False, False, False)
    assert "Ann" in ann.get(path).text
    later = Client()
    assert gzip.decompress(later.get(path, headers={"Accept-Encoding": "gzip"}).content) == (
        page.encode()
    )
    assert later.cookies["csrftoken"].value != plain.cookies["csrftoken"].value


def test_a_message_reaches_only_its_own_reader(client):
    client.get("/")
    assert "the end of the invite link" in client.get("/join", follow=True).text
    assert "the end of the invite link" not in Client().get("/").text


def test_a_shared_daily_has_the_time_of_each_request(client, clock):
    for _ in range(2):
        clock.skip(5)
        assert f'data-now="{clock.seconds * 1000:.0f}"' in client.get("/daily").text
