"""The sockets that this process has admitted, and what is done to all of them."""

import asyncio
from collections import Counter
from typing import Protocol

from django.conf import settings

from games.db import outages
from games.errors import Refusal, TooMany, Unavailable
from games.players.sessions import SignIn, find_ended
from games.realtime.client import Client
from games.realtime.database import in_database

MAX_SOCKETS_A_PLAYER = 20
MAX_SOCKETS_AN_ADDRESS = 500
MAX_SOCKETS = 20_000
_REKEYING_SECONDS = 0.75
"""A change of password ends every session, then renews its own. A second look allows for that."""


class Socket(Protocol):
    client: Client
    sign_in: SignIn | None

    def notice_stall(self) -> None: ...
    def turn_away(self, refusal: Refusal) -> None: ...
    def wind_down(self) -> None: ...


class OpenSockets:
    def __init__(self) -> None:
        self._sockets: set[Socket] = set()
        self._counts: Counter[int | str] = Counter()
        """By payer and by address."""
        self.draining = False
        self.any_open = asyncio.Event()

    def __len__(self) -> int:
        return len(self._sockets)

    def add(self, socket: Socket) -> None:
        if self.draining:
            raise Unavailable("server_restarting")
        for count, most in (
            (self._counts[socket.client.payer], MAX_SOCKETS_A_PLAYER),
            (self._counts[socket.client.address], MAX_SOCKETS_AN_ADDRESS),
            (len(self), MAX_SOCKETS),
        ):
            if settings.RATE_LIMITS and count >= most:
                raise TooMany("too_many_sockets", most=most)
        self._sockets.add(socket)
        self.any_open.set()
        self._counts.update((socket.client.payer, socket.client.address))

    def discard(self, socket: Socket) -> None:
        if socket in self._sockets:
            self._sockets.remove(socket)
            for key in (socket.client.payer, socket.client.address):
                self._counts[key] -= 1
                if not self._counts[key]:
                    del self._counts[key]
        if not self._sockets:
            self.any_open.clear()

    async def report_stall(self) -> None:
        await self.any_open.wait()
        if outages.stalled():
            for socket in self._sockets:
                socket.notice_stall()

    async def close_signed_out(self) -> None:
        """Asks the database, so that it matters neither how nor where a session ended."""
        await self.any_open.wait()
        sign_ins = {each.sign_in for each in self._sockets if each.sign_in and not each.client.gone}
        if ended := await in_database(find_ended, sign_ins):
            await asyncio.sleep(_REKEYING_SECONDS)
            ended = await in_database(find_ended, ended)
            for socket in self._sockets:
                if socket.sign_in and (refusal := ended.get(socket.sign_in)):
                    socket.turn_away(refusal)

    def drain(self) -> None:
        """Each socket closes once it has dealt with the frames that have arrived."""
        self.draining = True
        for socket in self._sockets:
            socket.wind_down()
