"""When to run a full garbage collection, which stops every game for as long as it takes.

Python runs one whenever enough objects have outlived the young generations. Moves that wait for
their commit do that all the time, though they leave no garbage. Closed connections do leave some.
"""

import gc
import sys

_NEVER = 2**30
_BLOCKS_A_CONNECTION = 350
"""Of Python's allocator, for a racer in mid-game."""
_TOLERATED_GROWTH = 1.2


class Collector:
    def __init__(self) -> None:
        gc.freeze()  # What start-up made stays for good.
        gc.set_threshold(10_000, 0, _NEVER)
        self._blocks, self._connections = sys.getallocatedblocks(), 0

    def collect_if_due(self, connections: int) -> None:
        """Collect once memory has grown by more than the open connections explain."""
        expected = self._blocks + (connections - self._connections) * _BLOCKS_A_CONNECTION
        if sys.getallocatedblocks() > expected * _TOLERATED_GROWTH:
            gc.collect()
            self._blocks, self._connections = sys.getallocatedblocks(), connections
