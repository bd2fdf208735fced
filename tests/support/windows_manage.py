"""manage.py on an event loop like that of Windows, whose `select()` takes only 512 sockets."""

import asyncio
import selectors

import uvloop

from tests.support.shifted_manage import main


class _LimitedSelector(selectors.PollSelector):
    def select(self, timeout=None):
        for event in (selectors.EVENT_READ, selectors.EVENT_WRITE):
            if sum(bool(key.events & event) for key in self.get_map().values()) > 512:
                raise ValueError("too many file descriptors in select()")
        return super().select(timeout)


if __name__ == "__main__":
    uvloop.new_event_loop = lambda: asyncio.SelectorEventLoop(_LimitedSelector())
    main()
