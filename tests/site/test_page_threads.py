import asyncio
from concurrent.futures import ThreadPoolExecutor

import pytest

from solitaire_site.server.page_threads import PageThreads

SCOPE = {
    "type": "http",
    "http_version": "1.1",
    "method": "GET",
    "path": "/",
    "query_string": b"",
    "headers": [],
}


def page(_environ, start_response):
    start_response("200 OK", [])
    return [b"one", b"two"]


def finished_at_once(_threads, work, *arguments):
    """Since Python 3.13, work that ends before it is awaited overtakes the calls that it queued."""
    done = asyncio.get_running_loop().create_future()
    with ThreadPoolExecutor() as threads:
        done.set_result(threads.submit(work, *arguments).result())
    return done


@pytest.mark.parametrize("overtakes", [False, True])
def test_the_whole_response_is_sent_however_soon_its_thread_ends(overtakes):
    sent = []

    async def send(message):
        sent.append(message)

    async def request():
        if overtakes:
            asyncio.get_running_loop().run_in_executor = finished_at_once
        await PageThreads(page, threads=1)(SCOPE, None, send)

    # A loop of its own thread, as the browser tests may have left one running on this one.
    with ThreadPoolExecutor() as threads:
        threads.submit(asyncio.run, request()).result()
    assert [each.get("status", each.get("body")) for each in sent] == [200, b"one", b"two", b""]
