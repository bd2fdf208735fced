import asyncio
import threading

from games.errors import Unavailable
from games.runtime.threads import DaemonThreads, step_aside
from tests.support.refusals import raises_saying


def run(scenario):
    asyncio.run(asyncio.wait_for(scenario(), 60))


def test_slow_requests_hold_up_neither_pages_nor_another_kind_and_are_bounded():
    threads, finish = DaemonThreads(1), threading.Event()

    def slow(kind):
        step_aside(kind, most=5)
        step_aside(kind, most=5)  # As a request that waits in a loop does.
        return finish.wait(60)

    async def scenario():
        waiting = [threads.run(slow, kind) for kind in ["passwords"] * 5 + ["deals"]]
        with raises_saying(Unavailable, "busy"):
            await threads.run(slow, "passwords")
        assert await threads.run(str, "a page") == "a page"
        assert not any(each.done() for each in waiting)
        finish.set()
        assert all(await asyncio.gather(*waiting))

    run(scenario)


def test_a_thread_that_stepped_aside_ends_and_frees_its_place():
    threads = DaemonThreads(1)

    def slow():
        step_aside("hints", most=1)
        return threading.current_thread()

    async def scenario():
        for _ in range(3):
            thread = await threads.run(slow)
            await asyncio.to_thread(thread.join, 60)
            assert not thread.is_alive()

    run(scenario)


def test_a_thread_takes_no_more_work_while_the_event_loop_is_busy():
    threads, first_done, second_began = DaemonThreads(1), threading.Event(), threading.Event()

    async def scenario():
        jobs = [threads.run(first_done.set), threads.run(second_began.set)]
        assert first_done.wait(60)
        assert not second_began.wait(0.1)
        await asyncio.gather(*jobs)
        assert second_began.is_set()

    run(scenario)
