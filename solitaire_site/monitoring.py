"""Prometheus metrics, on a port of their own that the site's visitors never reach."""

import asyncio
import time
from collections.abc import Iterator
from contextlib import closing

from django.db import Error as DatabaseError
from django.db import connection
from django.db.models import Count
from prometheus_client import REGISTRY, Histogram, disable_created_metrics, start_http_server
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from games.attempts.models import Attempt, Mode, State
from games.deals.models import Deal
from games.engine.variants import VARIANTS
from games.errors import OperatorError
from games.realtime.hub import Hub
from games.runtime.metrics import QUICK_SECONDS

_LOOP_LAG = Histogram(
    "solitaire_loop_lag_seconds", "How late the event loop wakes", buckets=QUICK_SECONDS
)
_NAP_SECONDS = 0.25


def serve_metrics(hub: Hub, address: str, port: int) -> None:
    disable_created_metrics()  # type: ignore[no-untyped-call]
    REGISTRY.register(_Readings(hub))
    try:
        start_http_server(port, address)
    except OSError as error:
        raise OperatorError(f"Cannot listen at --metrics-port {port}: {error.strerror}.") from error


async def measure_loop_lag() -> None:
    due = time.monotonic() + _NAP_SECONDS
    await asyncio.sleep(_NAP_SECONDS)
    _LOOP_LAG.observe(max(time.monotonic() - due, 0))


class _Readings(Collector):
    """Taken at each scrape, so they cost nothing in between."""

    def __init__(self, hub: Hub) -> None:
        self._hub = hub

    def describe(self) -> list[Metric]:
        return []  # Or registering would take a reading.

    def collect(self) -> Iterator[Metric]:
        hub = self._hub
        yield GaugeMetricFamily("solitaire_sockets", "Open sockets", len(hub.sockets))
        yield GaugeMetricFamily("solitaire_rooms", "Rooms with a socket here", len(hub.rooms))
        yield CounterMetricFamily("solitaire_moves", "Moves stored", hub.writer.moves_stored)
        try:
            with closing(connection):  # Each scrape has a thread, and so a connection, of its own.
                site_wide = list(_site_wide())
        except DatabaseError:
            site_wide = []
        yield GaugeMetricFamily("solitaire_database_up", "1 if it answered", bool(site_wide))
        yield from site_wide


def _site_wide() -> Iterator[Metric]:
    pool = GaugeMetricFamily("solitaire_pool_deals", "Proven deals in stock", labels=["variant"])
    games = GaugeMetricFamily("solitaire_attempts_in_play", "Games not over", labels=["mode"])
    for gauge, labels, rows in (
        (pool, list(VARIANTS), Deal.objects.filter(pooled=True).values_list("slug")),
        (games, Mode.values, Attempt.objects.filter(state=State.PLAYING).values_list("mode")),
    ):
        counts = dict(rows.annotate(Count("pk")))
        for label in labels:
            gauge.add_metric([label], counts.get(label, 0))
        yield gauge
