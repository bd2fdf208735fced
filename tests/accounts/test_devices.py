import pytest
from django.utils.html import strip_tags

from games.accounts.merging import merge_guest
from games.accounts.models import DeviceLink
from games.accounts.moderation import set_banned
from games.attempts.models import State
from games.errors import Conflict
from games.players.models import Player
from games.players.operations import create_guest
from solitaire_site.cleanup import clean_up
from tests.accounts.helpers import (
    PASSWORD,
    account_named,
    board,
    device_of,
    link_from,
    new_solo,
    signed_in_id,
    won_solo,
)
from tests.support.games import begin_race, open_room

pytestmark = pytest.mark.usefixtures("db", "clock")


def test_a_link_joins_two_guests_after_a_press_and_works_once():
    ann, stray = create_guest("Ann"), create_guest("Ann in the chat")
    won_solo(ann), won_solo(stray)
    first, second = device_of(ann), device_of(stray)
    link = link_from(first)
    assert link_from(first) == link
    for looker in (device_of(), first, second):
        assert (looker.head(link).status_code, "Ann" in looker.get(link).text) == (200, True)
    first.post(link)
    assert signed_in_id(second) == stray.pk
    second.post(link)
    assert (signed_in_id(first), signed_in_id(second), board()) == (ann.pk, ann.pk, {"Ann": 2})
    assert device_of().post(link).status_code == 410


def test_a_guests_link_never_opens_the_account_that_takes_it():
    guest, account = create_guest("Guest"), account_named("Ann")
    won_solo(guest)
    first, second = device_of(guest), device_of(account)
    second.post(link_from(first))
    assert (signed_in_id(first), signed_in_id(second), board()) == (None, account.pk, {"Ann": 1})
    assert "now in the account on your other device" in first.get("/account/device").text


def test_a_link_from_a_new_nameless_browser_keeps_the_real_player_everywhere():
    won_solo(ann := create_guest("Ann")), won_solo(stray := create_guest(None))
    phone, tablet, new = device_of(ann), device_of(), device_of(stray)
    tablet.post(link_from(phone))
    page = phone.get(link := link_from(new)).text
    assert ("You will be Ann on both" in strip_tags(page), "signed out" in page) == (True, False)
    phone.post(link)
    assert [signed_in_id(each) for each in (phone, tablet, new)] == [ann.pk] * 3
    assert board() == {"Ann": 2}


def test_a_guests_other_devices_are_never_signed_out_without_warning():
    phone = device_of(create_guest("Ann"))
    link = link_from(device_of(account_named("Annie")))
    pages = (link, "/account/sign-in", "/account/recover")
    assert not any("will be signed out" in phone.get(page).text for page in pages)
    device_of().post(link_from(phone))
    assert all("will be signed out" in phone.get(page).text for page in pages)


def test_a_guest_on_two_devices_is_not_told_that_their_games_are_in_one():
    phone = device_of(ann := create_guest("Ann"))
    assert "tied to this browser" in phone.get(f"/players/{ann.pk}").text
    device_of().post(link_from(phone))
    assert "tied to the devices that you have linked" in phone.get(f"/players/{ann.pk}").text


def test_the_links_page_says_that_it_worked_and_then_offers_another():
    link = link_from(first := device_of(create_guest("Ann")))
    assert "The link worked" not in first.get("/account/device").text
    device_of().post(link)
    page = first.get("/account/device").text
    assert ("The link worked" in page, link in page) == (True, False)
    assert device_of().post(link_from(first)).status_code == 302


def test_two_accounts_stay_apart():
    ann, bob = account_named("Ann"), account_named("Bob")
    won_solo(bob)
    (second := device_of(bob)).post(link_from(device_of(ann)))
    assert (signed_in_id(second), board()) == (ann.pk, {"Bob": 1})


@pytest.mark.parametrize("ending", ["time", "cancel", "sign-out", "password", "ban", "delete"])
def test_a_link_ends_with_its_time_or_its_session(clock, ending):
    ann = account_named("Ann")
    link = link_from(first := device_of(ann))
    clock.skip(599)
    assert device_of().get(link).status_code == 200
    entered = {"password": PASSWORD, "new_password": "another long one", "sure": "on"}
    {
        "time": lambda: clock.skip(1),
        "cancel": lambda: first.post("/account/device", {"cancel": ""}),
        "sign-out": lambda: first.post("/account/sign-out"),
        "password": lambda: device_of(ann).post("/account/password", entered),
        "ban": lambda: set_banned(ann, True),
        "delete": lambda: device_of(ann).post("/account/delete", entered),
    }[ending]()
    assert ((second := device_of()).post(link).status_code, signed_in_id(second)) == (410, None)
    clock.skip(2)
    clean_up()
    assert not DeviceLink.objects.exists()


def test_a_refused_merge_does_not_cost_the_link(clock):
    ann, stray = create_guest("Ann"), create_guest("Stray")
    begin_race(open_room(ann, stray), clock)
    link = link_from(device_of(ann))
    assert [device_of(each).post(link).status_code for each in (stray, None)] == [409, 302]


def test_signing_out_on_one_device_leaves_a_guests_games_on_the_other():
    ann = create_guest("Ann")
    new_solo(ann)
    (second := device_of()).post(link_from(first := device_of(ann)))
    first.post("/account/sign-out", {"sure": "on"})
    assert (signed_in_id(second), ann.attempts.get().state) == (ann.pk, State.PLAYING)


def test_two_links_that_cross_leave_one_player_whom_every_old_profile_leads_to(clock):
    one, two, three = (create_guest(name) for name in "ABC")
    stale = Player.objects.get(pk=one.pk)
    merge_guest(one, two)
    with pytest.raises(Conflict):
        merge_guest(two, stale)
    merge_guest(two, three)
    clock.skip(100 * 24 * 3600)
    new_solo(three)
    clean_up()
    assert set(Player.objects.exclude(pk=three.pk).values_list("merged_into", flat=True)) == {
        three.pk
    }
