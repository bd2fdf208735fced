from datetime import timedelta

import pytest
from django.contrib.auth.models import Group

from games.players.models import Player
from games.players.operations import create_guest
from games.prepared import Prepared


def test_a_query_is_built_once_and_takes_new_values_each_time(db):
    builds = []

    @Prepared
    def named(name, since):
        builds.append(1)
        return Player.objects.filter(created_at__gte=since, banned=False, name=name)

    ann, quoted = create_guest("Ann"), create_guest("100% 'x'")
    assert named("Ann", ann.created_at) == [ann]
    assert named("Ann", ann.created_at + timedelta(microseconds=1)) == []
    assert named.one(quoted.name, ann.created_at).created_at == quoted.created_at
    assert named.first("Bob", ann.created_at) is None
    assert len(builds) == 1


def test_a_number_too_large_to_store_finds_nothing(db):
    with pytest.raises(Player.DoesNotExist):
        Prepared(lambda pk: Player.objects.filter(pk=pk)).one(2**63)


@pytest.mark.parametrize("name", ["a\0b", "a\ud800b"], ids=["NUL", "surrogate"])
def test_text_that_cannot_be_stored_finds_nothing_without_asking(
    db, django_assert_num_queries, name
):
    with django_assert_num_queries(0):
        assert Prepared(lambda name: Player.objects.filter(name=name))(name) == []


def test_finding_a_player_by_id_within_a_relation_keeps_to_it(db):
    ann, group = create_guest("Ann"), Group.objects.create(name="Moderators")
    assert Player.objects.get(pk=ann.pk) == ann
    with pytest.raises(Player.DoesNotExist):
        group.user_set.get(pk=ann.pk)
