import pytest

from games.attempts import assists
from games.attempts.models import Attempt, Mode
from games.errors import Forbidden
from games.players.operations import create_guest
from games.realtime.held_attempt import HeldAttempt
from tests.accounts.helpers import new_solo


@pytest.mark.parametrize("mode", Mode)
def test_the_board_offers_just_the_assists_that_the_server_gives(db, mode):
    attempt = new_solo(create_guest("Ann"))
    Attempt.objects.filter(pk=attempt.pk).update(mode=mode)
    offered = HeldAttempt.load(attempt.pk).describe_board(0)["assists"]
    if mode in ("race", "daily", "challenge"):
        assert offered == []
        with pytest.raises(Forbidden):
            assists.pause(attempt.pk)
    else:
        assert offered == ["hint", "rescue", "pause"]
        assists.pause(attempt.pk)
