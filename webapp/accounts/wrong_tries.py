"""Slowing down guesses at passwords and class codes."""

import threading
from collections.abc import Callable
from typing import TypeVar

from limits import RateLimitItemPerMinute
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

from webapp.limits import THROTTLE_MINUTES

_Found = TypeVar("_Found")
# This limit is never reached: the limiter is used only to count. WrongTries decides from two of the counts
# together.
_WINDOW = RateLimitItemPerMinute(10**9, THROTTLE_MINUTES)


class TooManyTries(Exception):
    """The try was refused, whether it was right or wrong."""


class WrongTries:
    """Counts recent wrong tries for each subject, such as an account name, and for each IP address.

    A whole school may share one address, so an address with too many wrong tries is not blocked. Instead,
    each subject gets a single try from it, so that people who type correctly can still log in.
    """

    def __init__(self, per_subject: int, per_address: int) -> None:
        self._per_subject, self._per_address = per_subject, per_address
        self._storage = MemoryStorage()
        self._limiter = MovingWindowRateLimiter(self._storage)
        self._lock = threading.Lock()

    def attempt(self, subject: str, address: str, check: Callable[[], _Found | None]) -> _Found | None:
        """Run ``check`` and return its result, of which None counts as a wrong try."""
        self._refuse_if_used_up(subject, address)
        found = check()
        with self._lock:
            # Parallel guesses may have used up the tries while the check ran. Its result is then not
            # revealed.
            self._refuse_if_used_up(subject, address)
            if not self._count("all"):
                # With no recent wrong tries, the storage is cleared. It would otherwise keep a key for every
                # name that was ever guessed.
                self._storage.reset()
            if found is None:
                for key in ("all", f"subject {subject}", f"address {address}"):
                    self._limiter.hit(_WINDOW, key)
        return found

    def _refuse_if_used_up(self, subject: str, address: str) -> None:
        is_suspect = self._count(f"address {address}") >= self._per_address
        if self._count(f"subject {subject}") >= (1 if is_suspect else self._per_subject):
            raise TooManyTries

    def _count(self, key: str) -> int:
        return _WINDOW.amount - self._limiter.get_window_stats(_WINDOW, key).remaining
