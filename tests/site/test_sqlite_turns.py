import pytest
from django.db import OperationalError
from django.db.utils import ConnectionHandler


@pytest.fixture
def two_connections(tmp_path, django_db_blocker):
    """To two files, so that only our turn-taking can make one wait for the other."""
    backend = {"ENGINE": "games.db.sqlite", "OPTIONS": {"timeout": 0.01}}
    handler = ConnectionHandler(
        {name: {**backend, "NAME": tmp_path / name} for name in ("default", "other")}
    )
    with django_db_blocker.unblock():
        yield handler.all()
        handler.close_all()


def begin(connection):
    """As `atomic` does."""
    connection.set_autocommit(False, force_begin_transaction_with_broken_autocommit=True)


@pytest.mark.parametrize("ending", ["commit", "rollback", "close"])
def test_a_transaction_keeps_the_turn_until_it_ends(two_connections, ending):
    first, second = two_connections
    begin(first)
    with pytest.raises(OperationalError, match="locked"):
        begin(second)
    getattr(first, ending)()
    begin(second)
    assert second.connection.in_transaction
