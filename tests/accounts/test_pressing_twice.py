"""A browser drops the answer to the first of two presses, or gets it just before the second."""

import re
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy
from functools import partial
from threading import Barrier
from urllib.parse import urlencode

import pytest
from django.db import connection
from django.test import Client

from games.accounts.credentials import add_credentials
from games.attempts.models import Attempt
from games.pages import account
from games.players.models import Player
from games.players.operations import create_guest
from tests.accounts.helpers import (
    PASSWORD,
    account_named,
    code_in,
    device_of,
    link_from,
    new_solo,
    signed_in_id,
)

pytestmark = pytest.mark.django_db

NEW = "another long one"


def browser_of(player=None, like=None):
    browser = Client(enforce_csrf_checks=True)
    if player:
        browser.force_login(player)
    if like:
        browser.cookies = deepcopy(like.cookies)
    return browser


def form_at(browser, path):
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', browser.get(path).text)[1]

    def send(sender, **fields):
        body = urlencode({"csrfmiddlewaretoken": token, **fields})
        return sender.post(path, body, "application/x-www-form-urlencoded")

    return send


FORMS = [
    ("create", "guest", {"username": "bob", "password": PASSWORD}, "bob"),
    ("create", None, {"name": "Bob", "username": "bob", "password": PASSWORD}, "bob"),
    ("sign-in", "guest", {"username": "ann", "password": PASSWORD}, "ann"),
    ("recover", "guest", {"username": "ann", "new_password": NEW}, "ann"),
    ("recover", "ann", {"username": "ann", "new_password": NEW}, "ann"),
    ("password", "ann", {"username": "ann", "password": PASSWORD, "new_password": NEW}, "ann"),
    ("recovery-code", "ann", {"password": PASSWORD}, "ann"),
    ("name", "ann", {"name": "Annie"}, "ann"),
    ("sign-out", "ann", {}, None),
]


def press_at_once(send, browsers):
    together = Barrier(len(browsers))

    def press(browser):
        together.wait()
        answer = send(browser)
        connection.close()
        return answer

    with ThreadPoolExecutor(len(browsers)) as threads:
        return list(threads.map(press, browsers))


@pytest.mark.parametrize(
    "first_answer",
    ["dropped", "kept", pytest.param("late", marks=pytest.mark.django_db(transaction=True))],
)
@pytest.mark.parametrize(("page", "who", "fields", "ends_as"), FORMS)
def test_a_second_press_loses_no_session_game_or_code(page, who, fields, ends_as, first_answer):
    players = {"ann": account_named("Ann"), "guest": create_guest("Bob"), None: None}
    new_solo(players["guest"])
    browser = browser_of(players[who])
    send = partial(form_at(browser, f"/account/{page}"), **fields, code=players["ann"].code)
    earlier = browser if first_answer == "kept" else browser_of(like=browser)
    if first_answer == "late":
        _, second = press_at_once(send, [earlier, browser])
    else:
        _, second = send(earlier), send(browser)
    assert signed_in_id(browser) == (ends_as and Player.objects.get(username=ends_as).pk)
    assert second.status_code == 302 or (first_answer == "kept" and page in ("sign-in", "password"))
    if who == "guest":
        assert Attempt.objects.get().player.username == ends_as
    if page in ("create", "recover", "recovery-code"):
        recovery = {"username": ends_as, "code": code_in(second), "new_password": PASSWORD}
        assert device_of().post("/account/recover", recovery).status_code == 302


def test_a_guest_who_became_an_account_during_a_press_is_not_merged_into_themselves(rf):
    request = rf.post("/")
    request.user, request.session = create_guest("Bob"), device_of().session
    add_credentials(bob := Player.objects.get(), "bob", PASSWORD, "code", "192.0.2.1")
    account._enter(request, bob)
    assert Player.objects.get(is_active=True).username == "bob"


def test_an_old_recovery_form_opens_nothing_once_the_password_has_changed():
    ann, browser = account_named("Ann"), browser_of()
    send = partial(form_at(browser, "/account/recover"), username="ann", code=ann.code)
    send(owner := browser_of(like=browser), new_password=NEW)
    form_at(owner, "/account/password")(owner, password=NEW, new_password=PASSWORD)
    assert (send(browser, new_password=NEW).status_code, signed_in_id(browser)) == (400, None)


def test_each_copy_of_a_page_makes_another_code():
    browser = browser_of(account_named("Ann"))
    forms = [form_at(browser, "/account/recovery-code") for _ in range(2)]
    assert len({code_in(send(browser, password=PASSWORD)) for send in forms}) == 2


def test_a_device_link_takes_a_second_press_but_no_second_browser():
    ann, browser, other = create_guest("Ann"), browser_of(create_guest("Stray")), browser_of()
    link = link_from(device_of(ann))
    send, send_other = form_at(browser, link), form_at(other, link)
    send(browser_of(like=browser))
    assert (send(browser).status_code, signed_in_id(browser)) == (302, ann.pk)
    assert (send_other(other).status_code, signed_in_id(other)) == (410, None)


def test_another_browser_that_sends_the_same_fields_gets_no_session():
    account_named("Ann")
    browser, other = browser_of(), browser_of()
    other.get("/")
    send = form_at(browser, "/account/sign-in")
    answers = [send(each, username="ann", password=PASSWORD) for each in (browser, other)]
    assert ([each.status_code for each in answers], signed_in_id(other)) == ([302, 403], None)


def test_a_name_that_is_sent_again_after_another_tabs_is_the_name():
    browser = browser_of(create_guest("Ann"))
    first_tab, second_tab = (form_at(browser, "/account/name") for _ in range(2))
    for send, name in ((first_tab, "B"), (second_tab, "C"), (first_tab, "B")):
        send(browser, name=name)
        assert Player.objects.get().name == name
