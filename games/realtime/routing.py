from typing import Any

from channels.routing import URLRouter
from django.urls import path, re_path

from games.realtime.attempt_socket import AttemptSocket
from games.realtime.hub import Hub
from games.realtime.room_socket import RoomSocket
from games.realtime.screen_socket import ScreenSocket


def socket_routes(hub: Hub) -> Any:
    return URLRouter(
        [
            path("ws/rooms/<str:code>", RoomSocket.as_asgi(hub=hub)),
            path("ws/screens/<str:code>", ScreenSocket.as_asgi(hub=hub)),
            path("ws/attempts/<int:attempt_id>", AttemptSocket.as_asgi(hub=hub)),
            re_path("", _no_such_socket),
        ]
    )


async def _no_such_socket(scope: object, receive: object, send: Any) -> Any:
    await send({"type": "websocket.close"})
