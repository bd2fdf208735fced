import gc
import sys
import weakref

import pytest

from solitaire_site.server.garbage import Collector


class Knot:
    def __init__(self):
        self.itself = self


@pytest.fixture
def blocks(monkeypatch):
    """How much memory the process seems to hold."""
    held, thresholds = [1_000_000], gc.get_threshold()
    monkeypatch.setattr(sys, "getallocatedblocks", lambda: held[0])
    yield held
    gc.set_threshold(*thresholds)
    gc.unfreeze()


def test_garbage_waits_while_open_connections_explain_the_memory_and_no_longer(blocks):
    collector = Collector()
    garbage = weakref.ref(Knot())
    blocks[0] += 700_000
    collector.collect_if_due(connections=2000)
    assert garbage() is not None
    collector.collect_if_due(connections=100)
    assert garbage() is None
