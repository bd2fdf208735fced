import pytest

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.moderation import set_banned
from games.accounts.renaming import rename
from games.errors import SignInNeeded
from games.leaderboards import rankings
from games.players.operations import create_guest
from games.reports import leaderboards
from tests.support.results import board, guests, listed, race, solo

pytestmark = pytest.mark.usefixtures("db", "clock")


def field_of(*names):
    players = guests(*names)
    for place, player in enumerate(players):
        solo(player, 100 + place)
    return players


def test_your_row_comes_with_every_page():
    *_, eve = field_of("Ann", "Bo", "Cy", "Di", "Eve")
    first = board(eve, by="time", size=2)
    assert [row.name for row in first.rows] == ["Ann", "Bo"]
    assert (first.you.name, first.you.rank, first.your_page) == ("Eve", 5, 3)
    assert (first.count, first.pages) == (5, 3)
    tied = board(eve, by="wins", size=2)
    assert (tied.you.rank, tied.your_page) == (1, 3)


@pytest.mark.parametrize("common", [1, 1000], ids=["from the top", "by name"])
def test_search_finds_any_part_of_a_name_however_it_is_typed(monkeypatch, common):
    monkeypatch.setattr(rankings, "COMMON", common)
    long = "Александра Македонская"
    field_of("Ann Smith", "JOANNA", "Straße", "山田太郎", "100%_🎉", long, long[:-2] + "ий")
    searches = {
        "  aNN ": [(1, "Ann Smith"), (2, "JOANNA")],
        "n  ｓｍ": [(1, "Ann Smith")],
        "STRASSE": [(3, "Straße")],
        "太郎": [(4, "山田太郎")],
        "%": [(5, "100%_🎉")],
        "🎉": [(5, "100%_🎉")],
        long.upper(): [(6, long)],
        "a_n": [],
    }
    assert {typed: listed(by="time", q=typed) for typed in searches} == searches


def test_search_follows_a_rename():
    [ann] = field_of("Ann")
    rename(ann, "Zoë")
    assert (listed(q="ann"), listed(q="ZOË")) == ([], [(1, "Zoë")])


@pytest.mark.parametrize("among", ["everyone", "rivals"])
def test_search_ignores_accents_in_the_name_and_in_what_is_typed(clock, among):
    zoe, lukasz, jose = field_of("Zoë Müller", "Łukasz", "Jose")
    race(clock, {zoe: None, lukasz: None, jose: None})
    searches = {"zoe": zoe, "muller": zoe, "lukasz": lukasz, "JOSÉ": jose, f"zoe #{zoe.pk}": zoe}
    for typed, player in searches.items():
        assert [row.player for row in board(zoe, q=typed, among=among).rows] == [player.pk]


def test_search_follows_a_name_that_a_merge_brings():
    solo(nameless := create_guest(None), 100)
    merge_guest(create_guest("Zoë"), nameless)
    assert listed(q="zoe") == [(1, "Zoë")]


def test_search_finds_those_who_have_played_and_are_not_on_this_board():
    field_of("Ann")
    *played, _ = guests("Annabel", "Änna", "Ann Banned", "Ann Deleted", "Bo", "Ann Never Played")
    for player in played:
        solo(player, None)
    set_banned(played[2], True)
    delete_player(played[3])
    found = board(q="ann")
    assert [row.name for row in found.rows] == ["Ann"]
    assert [each.name for each in found.unlisted] == ["Änna", "Annabel"]
    assert [each.name for each in board(q=f"#{played[4].pk}").unlisted] == ["Bo"]
    assert board(q="deleted").unlisted == board().unlisted == []


def test_namesakes_are_told_apart():
    first, second, _ = field_of("Sam", "SAM", "Bo")
    tags = [(1, "Sam", f"#{first.pk}"), (2, "SAM", f"#{second.pk}"), (3, "Bo", "")]
    assert listed("tag", by="time") == tags


def test_a_namesake_is_found_by_the_tag_that_is_shown(monkeypatch):
    monkeypatch.setattr(leaderboards, "MAX_MATCHES", 1)
    _, second, third = field_of("Sam", "SAM", "Bo")
    rename(third, f"Fan #{second.pk}")
    assert listed(by="time", q="sam") == [(1, "Sam")]
    assert listed(by="time", q=f" Sam  #{second.pk} ") == [(2, "SAM")]
    assert listed(by="time", q=f"#{second.pk}") == [(2, "SAM"), (3, third.name)]
    assert listed(by="time", q=f"Cy #{second.pk}") == []


def test_rivals_are_you_and_those_you_have_raced_ranked_among_themselves(clock):
    ann, bo, cy, di = field_of("Ann", "Bo", "Cy", "Di")
    race(clock, {bo: None, di: None})
    race(clock, {ann: None, cy: None})
    assert listed(viewer=di, by="time", among="rivals") == [(1, "Bo"), (2, "Di")]
    assert listed(viewer=di, by="time", among="rivals", q="d") == [(2, "Di")]
    with pytest.raises(SignInNeeded):
        board(among="rivals")
