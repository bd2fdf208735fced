"""The socket of a room: its lobby, its races and their results."""

import time
from functools import partial

from games import clock
from games.attempts.models import State
from games.errors import Forbidden, Gone, TooMany
from games.players.models import Player
from games.players.sessions import find_ended
from games.races import actions
from games.races.models import SeatStatus
from games.races.seating import (
    check_welcome,
    find_room,
    leave_room,
    mark_connected,
    remember_watcher,
)
from games.races.snapshot import Snapshot
from games.realtime import client_frames
from games.realtime.database import in_database
from games.realtime.held_attempt import HeldAttempt
from games.realtime.play import InRace, Play
from games.realtime.player_socket import PlayerSocket
from games.realtime.rate_limiter import ROOM_ACTION_COST, replay_cost
from games.realtime.watching import attempt_to_watch
from games.throttles import DEALS

_COSTS = {"react": 5, "watch": 5, "sync": 1, "resign": 10}
"""Any other frame is an action on the room."""
_REACTION_GAP_SECONDS = 0.5


class RoomSocket(PlayerSocket):
    room_id = 0
    _snapshot: Snapshot
    _board_shown = False
    _reacted_at = 0.0

    def admit(self, player: Player) -> None:
        room = find_room(self.scope["url_route"]["kwargs"]["code"], self.client.address, player)
        seat = check_welcome(room, player)
        if seat is None:
            remember_watcher(room, player.pk)
        elif seat.seated and not seat.present:
            # Before the handshake ends, so that no race can start without someone who is here.
            mark_connected(room.pk, [player.pk])
        self.room_id, self._version_at_entry = room.pk, room.version

    async def arrive(self) -> None:
        if not self.client.gone:
            await self.hub.enter(self.room_id, self, self._version_at_entry)
            # Now, so that it comes before any frame that the client has already sent.
            await self._follow_race()

    def depart(self) -> None:
        self.hub.exit(self.room_id, self)

    def see_room(self, snapshot: Snapshot, frame: str) -> None:
        self._snapshot = snapshot
        seat = snapshot.seats.get(self.client.player_id)
        if seat and (seat.player.banned or not seat.player.is_active):
            self.enqueue_vital(self._explain_removal)
        elif seat and seat.status == SeatStatus.REMOVED:
            left_the_club = seat.parting and snapshot.room.members_only
            self.turn_away(
                Forbidden("room_members_only") if left_the_club else Forbidden("removed_from_room")
            )
        elif snapshot.room.expired:
            self.turn_away(Gone("room_just_expired"))
        else:
            self.client.outbox.post(frame)
            if self.client.player_id in snapshot.attempts or self.play:
                self.enqueue_vital(self._follow_race)

    async def handle(self, frame: client_frames.ClientFrame) -> None:
        room, player = self.room_id, self.client.player_id
        await self.client.afford(_COSTS.get(frame.type, ROOM_ACTION_COST))
        match frame:
            case client_frames.ReadyFrame():
                if frame.ready:
                    await in_database(self._count_new_game)
                await in_database(actions.set_ready, room, player, frame.ready)
            case client_frames.PlainFrame(type="start"):
                await in_database(self._count_new_game)
                await in_database(actions.start_now, room, player)
            case client_frames.PractisingFrame():
                await in_database(actions.set_practising, room, player, frame.practising)
            case client_frames.HoldFrame():
                await in_database(actions.hold_next_round, room, player, frame.hold)
            case client_frames.PlainFrame(type="enter"):
                await in_database(actions.enter_late, room, player)
            case client_frames.PlainFrame(type="still_playing"):
                await in_database(actions.answer_still_playing, room, player)
            case client_frames.PlainFrame(type="leave"):
                await in_database(leave_room, room, player)
            case client_frames.SettingsFrame():
                await in_database(actions.change_options, room, player, frame)
            case client_frames.AddBotFrame():
                await in_database(actions.add_bot, room, player, frame.strength)
            case client_frames.RemoveFrame():
                await in_database(actions.remove_player, room, player, frame.player)
            case client_frames.HeadStartFrame():
                await in_database(actions.fix_head_start, room, player, frame.player, frame.tenths)
            case client_frames.ReactFrame():
                self._react(frame.emoji)
            case client_frames.WatchFrame():
                await self._watch(frame.player)
            case _:
                await super().handle(frame)

    def _count_new_game(self) -> None:
        """Whoever asks for a race pays for its deal: what starts it may be a timer."""
        DEALS.spend(self.client.player_id)
        DEALS.by_address.spend(self.client.address)

    async def _explain_removal(self) -> None:
        """A ban or a deletion ends their game too, which must not look like giving up."""
        assert self.sign_in
        for refusal in (await in_database(find_ended, [self.sign_in])).values():
            self.turn_away(refusal)

    async def _follow_race(self) -> None:
        """Pick up this player's attempt in the latest race; show it when that has started."""
        room, attempt = self._snapshot.room, self._snapshot.attempts.get(self.client.player_id)
        if attempt is None:
            self.play = None
            return
        if self.play is None or self.play.attempt_id != attempt.pk:
            moves = self.hub.rooms[self.room_id].moves_of(self.client.player_id)
            await self.client.afford(replay_cost(moves))
            held = await in_database(HeldAttempt.load, attempt.pk)
            race = InRace(self.room_id, partial(self.hub.report_progress, self.room_id))
            self.play = Play(self.client, self.hub.writer, held, race)
            self._board_shown = not room.running_race
        elif attempt.state != State.PLAYING and self.play.held.attempt.state == State.PLAYING:
            await self.play.reload()
            self.play.tell_end()
        self.play.held.deadline = attempt.deadline.timestamp()
        if not self._board_shown and self._snapshot.phase(clock.now()) == "racing":
            self._board_shown = True
            await self.play.show_board()

    def _react(self, emoji: str) -> None:
        seat = self._snapshot.seats.get(self.client.player_id)
        if seat is None or not seat.seated:
            raise Forbidden("reacting_needs_seat")
        if time.monotonic() - self._reacted_at < _REACTION_GAP_SECONDS:
            raise TooMany("too_many_reactions")
        self._reacted_at = time.monotonic()
        self.hub.react(self.room_id, self.client.player_id, emoji)

    async def _watch(self, racer_id: int | None) -> None:
        room = self.hub.rooms[self.room_id]
        room.watching.stop(self.client)
        if racer_id is not None:
            await self.client.afford(replay_cost(room.moves_of(racer_id)))
            # The watcher's own clear may be stored but not yet in the snapshot.
            await room.refresh()
            race, attempt = attempt_to_watch(self._snapshot, self.client.player_id, racer_id)
            room.watching.start(self.client, race, attempt)
