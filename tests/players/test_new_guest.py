"""Signing in with the request that starts a game."""

import pytest
from django.test import Client

from games.attempts.models import Attempt
from games.players.models import Player

pytestmark = pytest.mark.usefixtures("db")


def start(client, header):
    body = {"variant": "box-kite", "seed": "one"}
    return client.post("/api/v1/solo", body, "application/json", headers={"X-New-Guest": header})


def test_one_request_signs_in_and_starts(client):
    attempt = start(client, "name=Zo%C3%AB+B").json()["attempt"]
    player = client.get("/api/v1/me").json()["player"]
    assert (player["name"], player["named"]) == ("Zoë B", True)
    assert Attempt.objects.get(pk=attempt).player_id == player["id"]


def test_a_blank_name_is_made_up(client):
    start(client, "name=")
    assert client.get("/api/v1/me").json()["player"]["named"] is False


def test_it_never_replaces_whoever_is_signed_in(client):
    start(client, "name=Ann")
    again = start(client, "name=Bo")
    assert (again.status_code, again.json()["code"]) == (409, "already_signed_in")
    assert [player.name for player in Player.objects.all()] == ["Ann"]


def test_it_needs_the_csrf_token():
    assert start(Client(enforce_csrf_checks=True), "name=Ann").status_code == 403
    assert not Player.objects.exists()
