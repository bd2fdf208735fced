"""The socket of a big screen. It is no player: it hears the room, and can only ping."""

import orjson

from games.errors import Forbidden, Refusal
from games.frames import RoomFrame
from games.races.screens import check_screen, code_to_show, find_screen
from games.races.snapshot import Snapshot
from games.realtime.client_frames import ClientFrame
from games.realtime.player_socket import PlayerSocket


class ScreenSocket(PlayerSocket):
    room_id = 0

    def check_in(self) -> None:
        seat = find_screen(self.scope["url_route"]["kwargs"]["code"], self.client.address)
        self.client.screen_code = str(seat.screen_code)
        self.check_debt()
        self.room_id, self._version_at_entry = seat.room_id, seat.room.version

    async def arrive(self) -> None:
        if not self.client.gone:
            await self.hub.enter(self.room_id, self, self._version_at_entry)

    def depart(self) -> None:
        self.hub.exit(self.room_id, self)

    def see_room(self, snapshot: Snapshot, frame: str) -> None:
        makers = {seat.screen_code: seat for seat in snapshot.seats.values()}
        try:
            check_screen(makers.get(self.client.screen_code), snapshot.room)
        except Refusal as refusal:
            self.turn_away(refusal)
            return
        room: RoomFrame = orjson.loads(frame)
        room["code"] = code_to_show(snapshot.room)
        if room["race"]:
            room["race"]["seed"] = None
        self.client.say(room)

    async def handle(self, frame: ClientFrame) -> None:
        self.client.charge(1)
        raise Forbidden("screen_only_watches")
