import re

from django.test import Client

from games.accounts.credentials import add_credentials, recovery_code_from
from games.attempts.starting import start_solo
from games.engine.variants import VARIANTS
from games.leaderboards.models import Total
from games.players.operations import create_guest
from tests.support.games import play, stock_pool

PASSWORD = "felt and cards"
BOX_KITE = VARIANTS["box-kite"]


def account_named(name):
    player = create_guest(name)
    player.code = recovery_code_from(name)
    add_credentials(player, name.lower(), PASSWORD, player.code, "192.0.2.1")
    return player


def device_of(player=None, address="127.0.0.1"):
    device = Client(REMOTE_ADDR=address)
    if player:
        device.force_login(player)
    return device


def sign_in(device, username, password=PASSWORD, query=""):
    return device.post(f"/account/sign-in{query}", {"username": username, "password": password})


def signed_in_id(device):
    return (device.get("/api/v1/me").json()["player"] or {}).get("id")


def code_in(response):
    page = response.client.get(response.url)
    return re.search(r"data-recovery-code>([^<]+)<", page.text)[1]


def link_from(device):
    return re.search(r"/continue/[\w-]+", device.post("/account/device", follow=True).text)[0]


def new_solo(player):
    stock_pool()
    return start_solo(player, BOX_KITE)


def won_solo(player):
    attempt = new_solo(player)
    play(attempt)
    return attempt


def board(figure="wins"):
    """Of everyone who has a total, whichever orders list them."""
    totals = Total.objects.filter(board__name="box-kite any")
    return dict(totals.values_list("player__name", figure))


def all_totals():
    return list(Total.objects.order_by("player", "board").values())
