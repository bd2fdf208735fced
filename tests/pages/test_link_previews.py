"""What a chat app and a phone's home screen are told about a page."""

import re
from html import unescape

import httpx
import pytest


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("asked", "declared"),
    [
        ("/", "/"),
        ("/daily?day=2027-03-10&variant=freecell", "/daily?variant=freecell&day=2027-03-10"),
        ("/play/freecell?seed=a%26b", "/play/freecell?seed=a%26b"),
        ("/daily?variant=freecell&day=&next=/continue/secret&page=1", "/daily?variant=freecell"),
    ],
)
def test_a_preview_keeps_only_the_query_that_names_the_cards(client, clock, asked, declared):
    [url] = re.findall(r'property="og:url" content="(.*?)"', client.get(asked).text)
    assert unescape(url) == f"http://testserver{declared}"


def test_the_home_screens_icon_opens_in_the_browser_which_has_the_players_cookies(site):
    [path] = re.findall(r'rel="manifest" href="(.*?)"', httpx.get(site.url).text)
    manifest = httpx.get(site.url + path)
    assert manifest.headers["Content-Type"] == "application/manifest+json"
    assert manifest.json()["display"] == "browser"
