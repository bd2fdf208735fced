"""The socket of a solo, daily, challenge, ghost or practice attempt."""

from games.attempts.access import own_attempt
from games.attempts.ghosts import ghosts_for
from games.attempts.models import Attempt, Mode, State
from games.attempts.starting import start_clock
from games.errors import Forbidden
from games.players.models import Player
from games.realtime.database import in_database
from games.realtime.held_attempt import HeldAttempt
from games.realtime.play import Play
from games.realtime.player_socket import PlayerSocket
from games.realtime.rate_limiter import board_cost, replay_cost

_GHOSTS_COST = 100


class AttemptSocket(PlayerSocket):
    _attempt: Attempt

    def admit(self, player: Player) -> None:
        self._attempt = own_attempt(player, self.scope["url_route"]["kwargs"]["attempt_id"])
        if self._attempt.mode == Mode.RACE:
            raise Forbidden("race_needs_room")

    async def arrive(self) -> None:
        attempt = self._attempt
        await self.client.afford(replay_cost(attempt.move_count))
        if attempt.mode in (Mode.GHOST, Mode.CHALLENGE):
            await self.client.afford(_GHOSTS_COST)
            ghosts = await in_database(self.client.worded, ghosts_for, attempt)
            self.client.charge(board_cost(sum(len(ghost["timeline"]) for ghost in ghosts)))
            self.client.say({"type": "ghosts", "ghosts": ghosts})
        if self.client.gone and attempt.awaits_cards:
            return  # The clock must not start for a player who will not see the cards.
        self.play = Play(self.client, self.hub.writer, await in_database(_take_up, attempt))
        await self.play.show_board()
        self.hub.endings.listen(attempt.pk, self._hear_of_the_end)

    def depart(self) -> None:
        self.hub.endings.forget(self._hear_of_the_end)

    def _hear_of_the_end(self) -> None:
        self.enqueue(self._show_the_end)

    async def _show_the_end(self) -> None:
        if self.play and self.play.held.attempt.state == State.PLAYING:
            await self.play.sync()


def _take_up(attempt: Attempt) -> HeldAttempt:
    """Nobody can have played a game whose clock starts only now, so it is not read again."""
    return HeldAttempt(attempt) if start_clock(attempt) else HeldAttempt.load(attempt.pk)
