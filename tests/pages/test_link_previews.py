"""What a chat app and a phone's home screen are told about a page."""

import re
from html import unescape

import httpx
import pytest

from games.accounts.deletion import delete_player
from games.accounts.moderation import set_banned
from games.races.models import Room
from tests.clubs.helpers import act, club_of, post
from tests.support.games import stock_pool
from tests.support.results import guests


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


def preview(client, path):
    """The title, and all the page. A chat app has no cookie, and shows nothing for an error."""
    page = client.get(path, follow=True)
    titles = re.findall(r'property="og:title" content="(.*?)"', page.text)
    return unescape(titles[0]) if titles and page.status_code == 200 else None, page.text


def test_only_a_clubs_invitation_names_a_member(client, db, clock):
    ann, bo = guests('Annika "<b>', "Bodil")
    club = club_of(ann, bo)
    invitation = club.get_absolute_url()
    title, page = preview(client, invitation)
    assert title == 'Annika "<b> invites you to the club The Table'
    assert "Bodil" not in page
    act(ann, club, "link")
    titles = {
        club.members_path: "The Table",
        f"/r/{club.room.code}": "The Table invites its members to a race",
        invitation: None,
    }
    for path, wanted in titles.items():
        title, page = preview(client, path)
        assert title == wanted
        assert not re.search(f"Annika|Bodil|{club.code}", page)
    assert "The Table" not in page


def test_a_rooms_link_names_its_host_unless_it_is_public_or_locked(client, db, clock):
    path = "/r/" + post(*guests("Ann"), "/rooms", variant="freecell").json()["code"]
    assert preview(client, path)[0] == "Ann invites you to a race at FreeCell"
    Room.objects.update(public=True)
    assert preview(client, path)[0] == "Join a race at FreeCell"
    Room.objects.update(public=False, locked=True)
    assert preview(client, path)[0] is None


@pytest.mark.parametrize("fate", [delete_player, lambda player: set_banned(player, True)])
def test_a_challenges_link_names_its_maker_while_they_are_shown(client, db, clock, fate):
    (ann,) = guests("Ann")
    stock_pool()
    path = "/challenges/" + post(ann, "/challenges", variant="box-kite", hours=1).json()["code"]
    assert preview(client, path)[0] == "Ann challenges you at Box Kite"
    fate(ann)
    assert preview(client, path)[0] == "A challenge at Box Kite"


def test_the_home_screens_icon_opens_in_the_browser_which_has_the_players_cookies(site):
    [path] = re.findall(r'rel="manifest" href="(.*?)"', httpx.get(site.url).text)
    manifest = httpx.get(site.url + path)
    assert manifest.headers["Content-Type"] == "application/manifest+json"
    assert manifest.json()["display"] == "browser"
