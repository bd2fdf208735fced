import threading

from games.errors import Unavailable
from games.runtime.threads import DaemonThreads, step_aside
from tests.support.refusals import raises_saying


def test_slow_requests_hold_up_neither_pages_nor_another_kind_and_are_bounded():
    threads, finish = DaemonThreads(1), threading.Event()

    def slow(kind):
        step_aside(kind, most=5)
        step_aside(kind, most=5)  # As a request that waits in a loop does.
        return finish.wait(60)

    waiting = [threads.submit(slow, kind) for kind in ["passwords"] * 5 + ["deals"]]
    with raises_saying(Unavailable, "busy"):
        threads.submit(slow, "passwords").result(60)
    assert threads.submit(str, "a page").result(60) == "a page"
    assert not any(each.done() for each in waiting)
    finish.set()
    assert all(each.result(60) for each in waiting)


def test_a_thread_that_stepped_aside_ends_and_frees_its_place():
    threads = DaemonThreads(1)

    def slow():
        step_aside("hints", most=1)
        return threading.current_thread()

    for _ in range(3):
        thread = threads.submit(slow).result(60)
        thread.join(60)
        assert not thread.is_alive()
