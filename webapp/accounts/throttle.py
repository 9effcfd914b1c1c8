"""Slowing down guesses at passwords and class codes."""

import threading
import time
from collections import Counter, deque
from collections.abc import Callable

WINDOW_MINUTES = 5
TRIES = 5
TRIES_PER_ADDRESS = 50


class Throttle:
    """Counts the failures of the last minutes, per subject (such as a name) and per address.

    A school shares one address, so an address with too many failures is not shut out. Instead each
    subject gets a single try from it, and those who type correctly still get in.
    """

    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._lock = threading.Lock()
        self._failures: deque[tuple[float, str, str]] = deque()

    def admit(self, subject: str, address: str) -> bool:
        """Whether a try may be made. It counts as failed until forgiven, so parallel tries gain nothing."""
        with self._lock:
            while self._failures and self._failures[0][0] <= self._clock() - 60 * WINDOW_MINUTES:
                self._failures.popleft()
            subjects = Counter(failure[1] for failure in self._failures)
            is_suspect = sum(failure[2] == address for failure in self._failures) >= TRIES_PER_ADDRESS
            if subjects[subject] >= (1 if is_suspect else TRIES):
                return False
            self._failures.append((self._clock(), subject, address))
            return True

    def forgive(self, subject: str, address: str) -> None:
        """Take back the try that turned out right."""
        with self._lock:
            tries = [failure for failure in self._failures if failure[1:] == (subject, address)]
            if tries:
                self._failures.remove(tries[-1])
