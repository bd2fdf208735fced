import csv
import io
import json

import pytest

from games.attempts.models import State
from games.attempts.starting import start_solo
from games.daily.starting import start_daily
from games.engine.records import read_record
from games.players.models import Player
from games.players.operations import create_guest
from tests.accounts.helpers import (
    BOX_KITE,
    PASSWORD,
    account_named,
    board,
    device_of,
    new_solo,
    sign_in,
    signed_in_id,
    won_solo,
)
from tests.support.games import begin_race, open_room, play, resign, stock_pool

pytestmark = pytest.mark.django_db


def download(player, kind):
    response = device_of(player).get(f"/account/data.{kind}")
    assert response["Content-Disposition"] == f'attachment; filename="solitaire-race.{kind}"'
    return response.getvalue().decode("utf-8-sig")


def spreadsheet(player):
    return list(csv.DictReader(io.StringIO(download(player, "csv"))))


def test_renaming_shows_on_the_boards_as_text():
    won_solo(ann := create_guest("Ann"))
    device = device_of(ann)
    page = device.post("/account/name", {"name": ' <i>"李" 🦊 '}, follow=True).text
    assert "&lt;i&gt;" in page
    assert "<i>" not in page
    assert "looks blank" in device.post("/account/name", {"name": "\u200b"}).text
    assert board() == {'<i>"李" 🦊': 1}


def test_a_guest_must_confirm_signing_out_but_an_account_need_not():
    guest, account = device_of(ann := create_guest("Ann")), device_of(account_named("Bob"))
    assert "you cannot come back" in guest.post("/account/sign-out").text
    account.get("/account/sign-out")
    assert None not in (signed_in_id(guest), signed_in_id(account))
    room = open_room(ann)
    guest.post("/account/sign-out", {"sure": "on"})
    account.post("/account/sign-out")
    assert (signed_in_id(guest), signed_in_id(account), room.seated().count()) == (None, None, 0)


@pytest.mark.parametrize("page", ["name", "password", "recovery-code", "delete", "data.json"])
def test_a_visitor_is_asked_to_sign_in(page):
    assert device_of().get(f"/account/{page}").status_code == 401


def test_the_download_holds_ones_own_games_as_records_that_replay():
    ann = account_named("Ann")
    assert json.loads(download(ann, "json"))["attempts"] == []
    won = [won_solo(ann), won_solo(create_guest("Bob")), won_solo(ann)]
    text = download(ann, "json")
    data = json.loads(text)
    assert (data["player"]["name"], data["player"]["username"]) == ("Ann", "ann")
    assert [each["attempt"] for each in data["attempts"]] == [won[0].pk, won[2].pk]
    assert read_record(json.dumps(data["attempts"][0]["record"]).encode()).replay().cleared
    assert ann.password not in text
    assert ann.recovery_code_hash not in text
    assert [(row["state"], row["time_ms"]) for row in spreadsheet(ann)] == [
        ("cleared", "300000")
    ] * 2


def test_the_download_holds_ones_points_and_title_in_each_series(clock):
    ann, bob = create_guest("Ann"), create_guest("Bob")
    anns, bobs = begin_race(open_room(ann, bob, rounds=1), clock)
    assert json.loads(download(ann, "json"))["series"] == []
    play(bobs, 20)
    resign(bobs)
    play(anns)
    for player, standing in ((ann, (1, 2, True)), (bob, (2, 1, False))):
        [series] = json.loads(download(player, "json"))["series"]
        assert (series["rank"], series["points"], series["champion"]) == standing
        assert series["deals"] == [anns.deal_id]


def test_the_download_holds_nothing_of_a_deal_until_it_closes(clock):
    ann = create_guest("Ann")
    stock_pool()
    play(daily := start_daily(ann, BOX_KITE))
    for kind in ("json", "csv"):
        assert daily.deal.seed not in download(ann, kind)
    assert json.loads(download(ann, "json"))["attempts"][0]["record"] is None
    clock.set(daily.deal.closes_at)
    for kind in ("json", "csv"):
        assert daily.deal.seed in download(ann, kind)


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        *((f"{sign}sum(1,2)", f"'{sign}sum(1,2)") for sign in "=+-@"),
        ("a; =1+1", "a;' =1+1"),
        ('李, "x"-y', '李, "x"-y'),
    ],
)
def test_no_name_or_seed_becomes_a_formula_in_a_spreadsheet(typed, cell):
    player = create_guest(typed)
    start_solo(player, BOX_KITE, seed=typed)
    [row] = spreadsheet(player)
    assert (row["name"], row["seed"]) == (cell, cell)


def test_deleting_needs_consent_and_the_password():
    device = device_of(ann := account_named("Ann"))
    for entered in ({"password": PASSWORD}, {"password": "wrong", "sure": "on"}):
        assert device.post("/account/delete", entered).status_code == 400
    assert signed_in_id(device) == ann.pk


def test_deleting_leaves_no_name_and_keeps_others_results_whole(clock):
    zoe, bob = account_named("Zorba"), create_guest("Bob")
    room = open_room(zoe, bob)
    zoes, bobs = begin_race(room, clock)
    play(zoes, 20)
    resign(zoes)
    play(bobs)
    unfinished, rating = new_solo(zoe), board("by_rating")["Bob"]
    phone, laptop = device_of(zoe), device_of(zoe)

    assert phone.post("/account/delete", {"password": PASSWORD, "sure": "on"}).url == "/"

    assert (signed_in_id(phone), signed_in_id(laptop)) == (None, None)
    assert sign_in(phone, "zorba").status_code == 400
    assert "zorba" not in str(list(Player.objects.values())).lower()
    assert (board("race_wins"), board("by_rating")) == ({"Bob": 1}, {"Bob": rating})
    assert "Deleted player" in device_of(bob).get(f"/deals/{bobs.deal_id}").text
    assert [seat.player for seat in room.seated()] == [bob]
    unfinished.refresh_from_db()
    assert unfinished.state == State.RESIGNED
    assert account_named("Zorba").pk != zoe.pk
