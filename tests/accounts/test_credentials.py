import pytest
from django.test import Client

from games.accounts import credentials
from games.errors import Conflict, Refusal
from games.players.models import Player
from games.players.operations import create_guest
from games.runtime import threads
from tests.accounts.helpers import (
    PASSWORD,
    account_named,
    board,
    code_in,
    device_of,
    sign_in,
    signed_in_id,
    won_solo,
)
from tests.support.refusals import raises_saying

pytestmark = pytest.mark.django_db

NEW = "another long one"


def create(device, username, password=PASSWORD, **more):
    return device.post("/account/create", {"username": username, "password": password, **more})


def recover(device, code, password=NEW):
    return device.post(
        "/account/recover", {"username": " ANN ", "code": code, "new_password": password}
    )


def test_a_guest_adds_a_username_and_keeps_everything():
    ann = create_guest("Ann")
    won_solo(ann)
    phone, laptop = device_of(ann), device_of()
    assert create(phone, "ann").status_code == 302
    assert sign_in(laptop, "ann").url == "/account"
    assert signed_in_id(phone) == signed_in_id(laptop) == ann.pk
    assert board() == {"Ann": 1}


def test_a_newcomer_creates_an_account_with_a_name_apart_from_the_username():
    device = device_of()
    create(device, "secret@example.org", name=" Ann ")
    assert device.get("/api/v1/me").json()["player"]["name"] == "Ann"
    assert "secret@" not in device_of().get(f"/players/{signed_in_id(device)}").text


@pytest.mark.parametrize(
    ("made", "typed"),
    [
        ("Ann", " aNN "),
        ("ann", "Ａｎｎ"),
        ("Zoë", "ZOE\u0308"),
        ("Straße", "STRASSE"),
        ("李雷", "李雷"),
    ],
)
def test_a_username_may_be_typed_in_any_case_or_width(made, typed):
    guest, laptop = create_guest("Ann"), device_of()
    create(device_of(guest), made)
    sign_in(laptop, typed)
    assert signed_in_id(laptop) == guest.pk


@pytest.mark.parametrize(
    ("username", "password", "reason"),
    [
        (" ANN", PASSWORD, "is taken"),
        ("b", PASSWORD, "2 to 60 characters"),
        ("ß" * 31, PASSWORD, "2 to 60 characters"),
        ("bob smith", PASSWORD, "no spaces"),
        ("bob\x00", PASSWORD, "Null characters"),
        ("bob", "short", "too short"),
        ("bob", "password123", "too common"),
        ("Bob.the.dealer", "bob.the.Dealer", "similar to the username"),
    ],
)
def test_bad_credentials_are_refused_with_the_reason(username, password, reason):
    account_named("Ann")
    bob = create_guest("Bob")
    device = device_of(bob)
    response = create(device, username, password)
    assert (response.status_code, reason in response.text) == (400, True)
    assert signed_in_id(device) == bob.pk
    assert Player.objects.get(pk=bob.pk).username is None


def test_of_two_who_want_a_username_at_once_the_second_is_told():
    account_named("Ann")
    with raises_saying(Conflict, "is taken"):
        credentials.add_credentials(create_guest("Ann"), "ann", PASSWORD, "code", "192.0.2.1")


def test_sending_the_form_again_does_not_replace_the_credentials():
    device = device_of(account_named("Ann"))
    assert device.get(create(device, "other", NEW).url).url == "/account"
    assert sign_in(device_of(), "ann").status_code == 302


def test_a_wrong_password_leaves_the_guest_as_they_were():
    account_named("Ann")
    guest = create_guest("Bob")
    device = device_of(guest)
    for username in ("ann", "nobody"):
        assert "not the password for that username" in sign_in(device, username, "wrong").text
    assert signed_in_id(device) == guest.pk


@pytest.mark.parametrize(
    ("onward", "reached"),
    [("/daily", "/daily"), *((bad, "/account") for bad in ["//a.example", "/\\a.example", "x"])],
)
def test_signing_in_leads_on_only_within_the_site(onward, reached):
    account_named("Ann")
    assert sign_in(device_of(), "ann", query=f"?next={onward}").url == reached


def test_forms_need_their_csrf_token():
    device = Client(enforce_csrf_checks=True)
    device.force_login(ann := create_guest("Ann"))
    assert device.post("/account/delete", {"sure": "on"}).status_code == 403
    assert signed_in_id(device) == ann.pk


def test_changing_the_password_needs_the_old_one_and_signs_out_other_devices():
    ann = account_named("Ann")
    phone, laptop = device_of(ann), device_of(ann)
    wrong = phone.post("/account/password", {"password": "wrong", "new_password": NEW})
    assert (wrong.status_code, signed_in_id(laptop)) == (400, ann.pk)
    phone.post("/account/password", {"password": PASSWORD, "new_password": NEW})
    assert (signed_in_id(phone), signed_in_id(laptop)) == (ann.pk, None)
    assert [sign_in(laptop, "ann", each).status_code for each in (PASSWORD, NEW)] == [400, 302]


def test_the_recovery_code_is_shown_once_and_stored_hashed():
    device = device_of(create_guest("Ann"))
    response = create(device, "ann")
    assert "no-store" in response["Cache-Control"]
    kept = f"{list(Player.objects.values())} {dict(device.session)} {device.get('/account').text}"
    kept += str(device.cookies)
    assert code_in(response)[:11] not in kept
    assert code_in(response).replace("-", "").lower() not in kept.lower()


def test_a_recovery_code_sets_a_new_password_once_however_it_is_typed():
    ann = account_named("Ann")
    lost, found = device_of(ann), device_of()
    sloppy = f" {' '.join(ann.code.lower().replace('-', ''))}\r\n".replace("0", "O").replace(
        "1", "l"
    )
    next_code = code_in(recover(found, sloppy))
    assert (signed_in_id(found), signed_in_id(lost)) == (ann.pk, None)
    assert sign_in(lost, "ann", NEW).status_code == 302
    assert "works once" in recover(device_of(), ann.code).text
    assert recover(found, next_code).status_code == 302
    assert signed_in_id(found) == ann.pk


def test_a_recovery_code_sent_twice_at_once_works_once():
    ann = account_named("Ann")
    first, second = (credentials.check_recovery_code("ann", ann.code, "192.0.2.1") for _ in "12")
    credentials.use_recovery_code(first, NEW, "one")
    with pytest.raises(Conflict):
        credentials.use_recovery_code(second, PASSWORD, "two")


def test_a_weak_new_password_does_not_use_up_the_code():
    ann = account_named("Ann")
    assert [recover(device_of(), ann.code, each).status_code for each in ("x", NEW)] == [400, 302]


def test_a_new_recovery_code_needs_the_password_and_replaces_the_old():
    ann = account_named("Ann")
    device = device_of(ann)
    assert device.post("/account/recovery-code", {"password": "wrong"}).status_code == 400
    new = code_in(device.post("/account/recovery-code", {"password": PASSWORD}))
    assert [recover(device_of(), code).status_code for code in (ann.code, new)] == [400, 302]


def test_guessing_at_a_password_locks_out_the_guesser_but_not_the_owner():
    account_named("Ann")
    account_named("Bob")
    stranger = device_of(address="192.0.2.9")
    answers = [sign_in(stranger, typed, "wrong").status_code for typed in ["ann", "ANN "] * 55]
    assert answers == [400] * 10 + [429] * 100
    refused = sign_in(stranger, "ann")
    assert (refused.status_code, "Too many wrong passwords" in refused.text) == (429, True)
    assert sign_in(device_of(), "ann").status_code == 302
    assert sign_in(stranger, "bob").status_code == 302


def test_guessing_from_many_addresses_is_bounded_too_but_leaves_recovery_open():
    ann = account_named("Ann")
    for number in range(100):
        with raises_saying(Refusal, "not the password"):
            credentials.check_password("ann", "wrong", f"192.0.2.{number}")
    assert sign_in(device_of(), "ann").status_code == 429
    assert recover(device_of(), ann.code).status_code == 302
    assert sign_in(device_of(), "ann", NEW).status_code == 302


def test_after_a_recovery_the_new_password_works_where_the_old_was_guessed_at():
    ann, device = account_named("Ann"), device_of()
    refused = [sign_in(device, "ann", "wrong") for _ in range(11)][-1]
    assert (refused.status_code, int(refused["Retry-After"]) > 500) == (429, True)
    recover(device, ann.code)
    assert sign_in(device_of(), "ann", NEW).status_code == 302


def test_no_form_sets_the_username_as_the_password():
    owner = account_named("Annabelle-Lee")
    entered = {"password": PASSWORD, "code": owner.code, "new_password": "annabelle-lee"}
    for page, more in (("password", {}), ("recover", {"username": "ANNABELLE-LEE"})):
        assert "similar to" in device_of(owner).post(f"/account/{page}", entered | more).text


def test_creating_an_account_leads_back_to_where_it_was_asked_for():
    device = device_of(create_guest("Ann"))
    assert 'href="/account/create?next=%2Fdaily"' in device.get("/account/sign-in?next=/daily").text
    made = device.post("/account/create?next=/daily", {"username": "ann", "password": PASSWORD})
    assert code_in(made) == code_in(made)
    assert device.post(made.url).url == "/daily"
    assert device.get(made.url).url == "/daily"


def test_sign_ins_past_the_queue_are_told_to_wait_and_cost_no_try(monkeypatch):
    account_named("Ann")
    with monkeypatch.context() as crowded:
        crowded.setattr("games.pages.account.MAX_WAITING_TO_HASH", 0)
        crowded.setattr(threads._this_thread, "pool", threads.DaemonThreads(0), raising=False)
        assert {sign_in(device_of(), "ann").status_code for _ in range(12)} == {503}
    assert sign_in(device_of(), "ann").status_code == 302


def test_guessing_at_a_recovery_code_locks_out_only_the_guesser():
    ann, stranger = account_named("Ann"), device_of(address="192.0.2.9")
    assert {recover(stranger, "AAAAA").status_code for _ in range(10)} == {400}
    assert recover(stranger, ann.code).status_code == 429
    assert recover(device_of(), ann.code).status_code == 302


def test_an_address_has_three_tries_a_minute_for_each_of_sixty_people():
    ann = account_named("Ann")
    for _ in range(179):
        credentials.check_password("ann", PASSWORD, "127.0.0.1")
    assert [sign_in(device_of(), "ann").status_code for _ in range(2)] == [302, 429]
    assert recover(device_of(), ann.code).status_code == 429
    assert sign_in(device_of(address="192.0.2.9"), "ann").status_code == 302
