from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.reviews.models import Review
from tests.reviews.test_reviews import ask, given_up, reviewed

migration = import_module("games.reviews.migrations.0003_reasons_as_codes")


@pytest.mark.django_db
@pytest.mark.parametrize("sentence", [None, *migration.CODES])
def test_a_reason_that_was_stored_in_english_reads_the_same(client, sentence):
    attempt = given_up()
    stored = reviewed(client, attempt) | {"then": "lost", "reason": sentence}
    Review.objects.update(summary=stored)
    migration.store_codes(apps, SimpleNamespace(connection=connection))
    assert ask(client, attempt).json() == stored
