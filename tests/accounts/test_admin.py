import re

import pytest
from django.contrib import admin
from django.contrib.admin.models import LogEntry
from django.core.management import CommandError, call_command
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.accounts.deletion import delete_player
from games.accounts.merging import merge_guest
from games.accounts.renaming import rename
from games.attempts.models import Attempt, State
from games.challenges.models import Challenge
from games.clubs.models import Club
from games.errors import Conflict
from games.players.models import Player
from games.players.operations import create_guest
from tests.accounts.helpers import (
    PASSWORD,
    account_named,
    board,
    device_of,
    new_solo,
    sign_in,
    won_solo,
)
from tests.support.games import open_room, play

pytestmark = pytest.mark.django_db

PLAYERS, ATTEMPTS = "/admin/players/player/", "/admin/attempts/attempt/"


@pytest.fixture
def operator():
    return device_of(Player.objects.create_superuser("op", PASSWORD))


def act(operator, page, action, *rows, **more):
    chosen = {"action": action, "_selected_action": [row.pk for row in rows], **more}
    return operator.post(page, chosen, follow=True).text


def listed(operator, page, **query):
    return list(operator.get(page, query).context["cl"].result_list)


def test_createsuperuser_makes_an_operator_who_signs_in_by_the_throttled_form(monkeypatch):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", PASSWORD)
    call_command("createsuperuser", "--noinput", "--username", "Op", verbosity=0)
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", "--noinput", "--username", "OP", verbosity=0)
    device = device_of()
    direct = device.post("/admin/login/", {"username": "op", "password": PASSWORD})
    assert direct.url == "/account/sign-in?next=/admin/"
    form = device.get(PLAYERS, follow=True).redirect_chain[-1][0]
    assert form == f"/account/sign-in?next={PLAYERS}"
    assert sign_in(device, "Op", query=f"?next={PLAYERS}").url == PLAYERS
    assert device.get(PLAYERS).status_code == 200


def test_a_player_cannot_open_the_admin():
    assert device_of(account_named("Ann")).get(PLAYERS, follow=True).status_code == 403


def test_an_operator_renames_a_player_by_the_rules_for_names(operator):
    won_solo(ann := create_guest("Rude name"))
    page = f"{PLAYERS}{ann.pk}/change/"
    assert "looks blank" in operator.post(page, {"name": "\u200b"}).text
    operator.post(page, {"name": " Polite  name "})
    found = device_of().get("/api/v1/leaderboards/box-kite?q=POLITE").json()["rows"]
    assert [row["name"] for row in found] == ["Polite name"]
    delete_player(ann)
    assert [entry.object_repr for entry in LogEntry.objects.all()] == ["Deleted player"]


@pytest.mark.parametrize("by_action", [True, False])
def test_a_ban_ends_play_and_hides_results_until_it_is_lifted(
    operator, by_action, django_capture_on_commit_callbacks
):
    won_solo(ann := create_guest("Ann"))
    room, unfinished, device = open_room(ann), new_solo(ann), device_of(ann)
    with django_capture_on_commit_callbacks(execute=True):
        if by_action:
            act(operator, PLAYERS, "ban", ann)
        else:
            operator.post(f"{PLAYERS}{ann.pk}/change/", {"name": "Ann", "banned": "on"})
    unfinished.refresh_from_db()
    assert (board(), room.seated().count(), unfinished.state) == ({}, 0, State.RESIGNED)
    assert device.post("/account/name", {"name": "Other"}).status_code == 403
    assert device.get("/account/data.csv").status_code == 200
    act(operator, PLAYERS, "unban", ann)
    assert board() == {"Ann": 1}


def opened_form(operator, player):
    """Returns a way to save it, with every field as a browser would send it."""
    page = f"{PLAYERS}{player.pk}/change/"
    html = operator.get(page).text
    fields = dict(re.findall(r'name="((?:initial-)?(?:name|banned))" value="([^"]*)"', html))
    fields |= {"banned": "on"} if re.search(r'name="banned"[^>]* checked', html) else {}
    return lambda **typed: operator.post(page, fields | typed)


def test_an_old_copy_of_a_players_form_changes_only_what_was_edited_in_it(operator):
    ann = create_guest("Ann")
    save = opened_form(operator, ann)
    act(operator, PLAYERS, "ban", ann)
    save(name="Annie")
    assert Player.objects.values_list("name", "banned").get(pk=ann.pk) == ("Annie", True)
    save = opened_form(operator, ann)
    rename(ann, "Anna")
    save(banned="")
    assert Player.objects.values_list("name", "banned").get(pk=ann.pk) == ("Anna", False)


def test_an_operator_cannot_ban_themselves(operator):
    own, ann = Player.objects.get(username="op"), create_guest("Ann")
    assert "cannot ban yourself" in act(operator, PLAYERS, "ban", own, ann)
    assert opened_form(operator, own)(banned="on").status_code == 302
    assert list(Player.objects.filter(banned=True)) == [ann]


def test_a_replaced_name_comes_back_only_from_an_operator(operator):
    def takes(player, name):
        answer = device_of(player).patch("/api/v1/me", {"name": name}, "application/json")
        return answer.status_code == 200

    guest, account = create_guest("Rude name"), account_named("Ann")
    opened_form(operator, guest)(name="Polite")
    tried = ("Rude name", " RUDE-name! ", "Kind name")
    assert [takes(guest, name) for name in tried] == [False, False, True]
    assert takes(create_guest("Bo"), "Rude name")
    merge_guest(guest, account)
    assert not takes(account, "Rude name")
    opened_form(operator, account)(name="Rude name")
    assert takes(account, "Rude Name")


@pytest.mark.parametrize("end", [delete_player, lambda ann: merge_guest(ann, account_named("Bo"))])
def test_a_late_rename_puts_no_name_on_a_player_who_is_gone(end):
    late = Player.objects.get(pk=(ann := create_guest("Ann")).pk)
    end(ann)
    with pytest.raises(Conflict):
        rename(late, "Annie")
    assert Player.objects.get(pk=ann.pk).name in ("Deleted player", "Second try")


def test_voiding_asks_first_and_the_boards_follow(operator):
    ann = create_guest("Ann")
    won_solo(ann)
    suspect, unfinished = won_solo(ann), new_solo(ann)
    assert "cannot be undone" in act(operator, ATTEMPTS, "void", suspect)
    assert board() == {"Ann": 2}
    assert "no result yet" in act(operator, ATTEMPTS, "void", suspect, unfinished, confirmed="y")
    assert (board(), board("played")) == ({"Ann": 1}, {"Ann": 1})
    assert operator.post(f"{ATTEMPTS}{suspect.pk}/change/", {}).status_code == 403


def test_select_all_cannot_ban_everyone(operator):
    crowd = Player.objects.bulk_create(Player(name="Ann") for _ in range(101))
    assert "at most 100" in act(operator, PLAYERS, "ban", crowd[0], select_across=1)
    assert not Player.objects.filter(banned=True).exists()


def test_players_and_attempts_are_found_as_an_operator_would_type_them(operator):
    zoe, bob = account_named("Zoë"), create_guest("Bob")
    zoes, _ = new_solo(zoe), new_solo(bob)
    for typed in (" ZOË ", "oë", f"#{zoe.pk}"):
        assert listed(operator, PLAYERS, q=typed) == [zoe]
    for query in ({"q": "ZOË"}, {"q": zoes.pk}, {"player": zoe.pk}):
        assert listed(operator, ATTEMPTS, **query) == [zoes]
    assert listed(operator, ATTEMPTS, q="9" * 30) == listed(operator, PLAYERS, q="9" * 30) == []


def test_the_admin_gives_away_nothing_of_a_secret_deal(operator):
    assert set(admin.site._registry) == {Player, Attempt, Challenge, Club}
    play(attempt := new_solo(create_guest("Ann")), 20)
    page = operator.get(f"{ATTEMPTS}{attempt.pk}/change/").text
    assert "Not until the deal has closed" in page
    assert attempt.deal.seed not in page + operator.get(ATTEMPTS).text
    for lookup in ("deal__seed__startswith", "log__startswith"):
        assert operator.get(ATTEMPTS, {lookup: "a"}).status_code == 400
    for lookup in ("password__startswith", "recovery_code_hash__startswith"):
        assert operator.get(PLAYERS, {lookup: "a"}).status_code == 400


@pytest.mark.parametrize("page", [PLAYERS, ATTEMPTS])
def test_a_list_takes_a_fixed_number_of_queries_and_counts_no_whole_table(operator, page):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            operator.get(page)
        return [query["sql"] for query in captured]

    new_solo(create_guest("Ann"))
    queries()  # The session's first use renews it.
    few = queries()
    for _ in range(3):
        new_solo(create_guest("Bob"))
    assert len(queries()) == len(few)
    assert ["LIMIT" in sql for sql in few if "COUNT(" in sql] == [True]


def test_an_operator_may_have_a_long_username_which_players_never_see():
    username = "a.rather.long.username@cards.example"
    call_command("createsuperuser", "--noinput", "--username", username, verbosity=0)
    assert Player.objects.get(username=username).name.startswith("♠ ")


def test_a_blank_username_makes_no_operator():
    with pytest.raises(CommandError, match="1 to 60 characters"):
        call_command("createsuperuser", "--noinput", "--username", " ", verbosity=0)


@pytest.mark.parametrize("number", ["9" * 23, "-" + "9" * 23, "x", "#1"])
def test_a_number_that_is_no_id_is_refused_wherever_it_is_sent(operator, number):
    assert operator.get(ATTEMPTS, {"player": number}).status_code == 400
    for page, action in ((PLAYERS, "ban"), (ATTEMPTS, "void")):
        chosen = {"action": action, "_selected_action": number}
        assert operator.post(page, chosen).status_code == 400
        for address in (f"?p={number}", f"?q={number}", f"{number}/change/", f"{number}/history/"):
            assert operator.get(page + address).status_code < 500
