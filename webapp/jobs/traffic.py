"""Letting long work stand back for requests. Python runs one thread at a time, so it would slow them all."""

import threading
import time

# So that long work ends even if requests never do, it takes a short turn after a long wait.
_LONGEST_WAIT_SECONDS, _TURN_SECONDS = 0.2, 0.01
_PAUSE_SECONDS = 0.05


class Traffic:
    """The threads that are answering someone who expects it at once."""

    def __init__(self) -> None:
        self._urgent: set[int] = set()
        self._changed = threading.Condition()
        self._turn_ends = 0.0
        self._last_left = 0.0

    def enter(self) -> None:
        with self._changed:
            self._urgent.add(threading.get_ident())

    def leave(self) -> None:
        """Also for a request that is about to wait for SQLite or a child, which holds no one up."""
        with self._changed:
            if threading.get_ident() not in self._urgent:
                return
            self._urgent.remove(threading.get_ident())
            self._last_left = time.monotonic()
            if not self._urgent:
                self._changed.notify_all()

    def wait_until_quiet(self, seconds: float) -> bool:
        """Waits at most so long for nothing to be urgent. A request that asks is no longer urgent itself."""
        if not self._urgent:
            return True
        self.leave()
        with self._changed:
            return self._changed.wait_for(lambda: not self._urgent, seconds)

    def wait_until_idle(self) -> None:
        """For work that may as well never be done. It goes on only once no one has asked for a while."""
        while (left := self._last_left + _PAUSE_SECONDS - time.monotonic()) > 0 or self._urgent:
            time.sleep(max(left, _PAUSE_SECONDS / 2))

    def yield_to_requests(self) -> None:
        """Long work calls this between its steps."""
        if time.monotonic() >= self._turn_ends and not self.wait_until_quiet(_LONGEST_WAIT_SECONDS):
            self._turn_ends = time.monotonic() + _TURN_SECONDS
