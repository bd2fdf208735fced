"""Parts of pages that are rendered once are still right for each reader, and never stale."""

from functools import partial

import pytest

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
