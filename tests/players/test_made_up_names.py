from importlib import import_module

import pytest
from django.apps import apps

from games.accounts.deletion import delete_player
from games.players import made_up_names
from games.players.labels import labels_of
from games.players.models import Player
from games.players.operations import bot_named, create_guest
from games.reports.people import people

pytestmark = pytest.mark.django_db


def test_only_the_names_that_the_server_made_up_are_translated(monkeypatch):
    monkeypatch.setattr(made_up_names, "gettext", str.upper)
    gone, also_gone, joker = map(create_guest, ("Ann", "Bo", "Deleted player"))
    delete_player(gone)
    delete_player(also_gone)
    ids = [each.pk for each in (gone, also_gone, joker, bot_named("Wren Bot", "novice"))]
    names = ["DELETED PLAYER", "DELETED PLAYER", "Deleted player", "WREN BOT"]
    assert [people(ids)[pk].name for pk in ids] == names
    names[1] += f" #{also_gone.pk}"
    assert list(labels_of(ids).values()) == names
    assert Player.objects.get(pk=gone.pk).name == "Deleted player"


def test_a_guests_name_has_no_word_in_it():
    assert not any(map(str.isalpha, create_guest(None).name))


def test_an_upgrade_renames_only_the_guests_who_chose_no_name():
    unnamed, named = create_guest("Guest 1234"), create_guest("Guest 1234")
    Player.objects.filter(pk=unnamed.pk).update(named=False)
    import_module("games.players.migrations.0006_guest_names").rename(apps, None)
    stored = Player.objects.values_list("name", "name_key", "plain_name")
    assert stored.get(pk=unnamed.pk) == ("♠ 1234",) * 3
    assert stored.get(pk=named.pk)[0] == "Guest 1234"
