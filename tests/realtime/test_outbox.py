import asyncio

from games.realtime.outbox import MAX_UNREAD_CHARACTERS, Outbox


def test_frames_for_a_client_that_does_not_read_are_bounded_and_then_it_is_closed():
    async def scenario():
        reading, closed = asyncio.Event(), asyncio.Event()

        async def send(event):
            await reading.wait()
            sent.append(event)
            if "code" in event:
                closed.set()

        outbox = Outbox(send)
        for _ in range(100):
            outbox.post("x" * (MAX_UNREAD_CHARACTERS // 10))
            await asyncio.sleep(0)
        reading.set()
        await asyncio.wait_for(closed.wait(), 30)

    sent = []
    asyncio.run(scenario())
    assert 10 < len(sent) < 15
    assert sent[-1] == {"type": "websocket.close", "code": 4429}
