"""Slowing down guesses at passwords and class codes."""

import threading
import time
from collections import deque
from collections.abc import Callable

from webapp import limits


class Throttle:
    """Counts the failures of the last minutes, per subject (such as a name) and per address.

    A school shares one address, so an address with too many failures is not shut out. Instead each
    subject gets a single try from it, and those who type correctly still get in.
    """

    def __init__(self, tries: int, per_address: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._tries, self._per_address = tries, per_address
        self._clock = clock
        self._lock = threading.Lock()
        self._failures: deque[tuple[float, str, str]] = deque()

    def admit(self, subject: str, address: str) -> bool:
        """Whether a try may be made. It counts as failed until forgiven, so parallel tries gain nothing."""
        with self._lock:
            while self._failures and self._failures[0][0] <= self._clock() - 60 * limits.THROTTLE_MINUTES:
                self._failures.popleft()
            failed = sum(failure[1] == subject for failure in self._failures)
            is_suspect = sum(failure[2] == address for failure in self._failures) >= self._per_address
            if failed >= (1 if is_suspect else self._tries):
                return False
            self._failures.append((self._clock(), subject, address))
            return True

    def forgive(self, subject: str, address: str) -> None:
        """Take back the try that turned out right."""
        with self._lock:
            tries = [failure for failure in self._failures if failure[1:] == (subject, address)]
            if tries:
                self._failures.remove(tries[-1])
