from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.attempts.ending import end_attempt
from games.attempts.models import State
from games.attempts.starting import start_solo
from games.engine.variants import VARIANTS
from games.players.operations import create_guest
from games.reviews.models import Review
from tests.reviews.test_reviews import SLUG, ask, reviewed, store
from tests.support.deals import spend_the_last_card

migration = import_module("games.reviews.migrations.0003_reasons_as_codes")


@pytest.mark.django_db
@pytest.mark.parametrize("sentence", [None, *migration.CODES])
def test_a_reason_that_was_stored_in_english_reads_the_same(client, sentence):
    seed, moves = spend_the_last_card(VARIANTS[SLUG])
    store(attempt := start_solo(create_guest("Ann"), VARIANTS[SLUG], seed=seed), moves)
    end_attempt(attempt.pk, State.RESIGNED)
    reviewed(client, attempt)
    stored = Review.objects.get().summary | {"reason": sentence}
    Review.objects.update(summary=stored)
    migration.store_codes(apps, SimpleNamespace(connection=connection))
    assert ask(client, attempt).json()["reason"] == sentence
