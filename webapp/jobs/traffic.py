"""Keeping other work out of the way of clicks and pages.

Python runs one thread at a time, so any work in the server's process slows every request in it.
"""

import math
import threading
import time

# After waiting this long for requests to stop, background work runs for a short turn anyway. Otherwise it
# would never finish on a busy server.
_LONGEST_WAIT_SECONDS, _TURN_SECONDS = 0.2, 0.01
_PAUSE_SECONDS = 0.05
# The server counts as busy when more than this many requests in about a second have started while another was
# still being answered.
_BUSY_OVERLAPS = 15


class Traffic:
    """Knows which threads are answering an urgent request, which is one that a reader is waiting for."""

    def __init__(self) -> None:
        self._urgent: set[int] = set()
        self._changed = threading.Condition()
        self._turn_ends = 0.0
        self._last_left = 0.0
        self._overlaps = self._last_overlap = 0.0

    def enter(self) -> None:
        with self._changed:
            if self._urgent:
                self._overlaps, self._last_overlap = self._recent_overlaps() + 1, time.monotonic()
            self._urgent.add(threading.get_ident())

    def _recent_overlaps(self) -> float:
        """The count of overlaps, which decays exponentially to about a third after one second."""
        return self._overlaps * math.exp(self._last_overlap - time.monotonic())

    def is_busy(self) -> bool:
        return self._recent_overlaps() > _BUSY_OVERLAPS

    def leave(self) -> None:
        """Mark this thread's request as no longer urgent.

        A request also calls this before it waits for SQLite or a child process, since waiting slows no one.
        """
        with self._changed:
            if threading.get_ident() not in self._urgent:
                return
            self._urgent.remove(threading.get_ident())
            self._last_left = time.monotonic()
            if not self._urgent:
                self._changed.notify_all()

    def wait_until_quiet(self, seconds: float) -> bool:
        """Wait until no other request is urgent, and say whether that happened in time."""
        if not self._urgent:
            return True
        self.leave()
        with self._changed:
            return self._changed.wait_for(lambda: not self._urgent, seconds)

    def wait_until_idle(self) -> None:
        """Wait, for ever if need be, until there has been no urgent request for a moment."""
        while self._urgent or self.is_busy() or time.monotonic() < self._last_left + _PAUSE_SECONDS:
            time.sleep(_PAUSE_SECONDS / 4)

    def yield_to_requests(self) -> None:
        """Long work calls this between its steps."""
        if time.monotonic() >= self._turn_ends and not self.wait_until_quiet(_LONGEST_WAIT_SECONDS):
            self._turn_ends = time.monotonic() + _TURN_SECONDS
