"""How many requests one person may make."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable

from cachetools import TTLCache
from limits import RateLimitItemPerSecond
from limits.storage import MemoryStorage
from limits.strategies import MovingWindowRateLimiter

# Requests count as overlapping for this long after a real overlap. Python runs one thread at a time, so quick
# requests that are sent together often run one after the other.
_OVERLAP_SECONDS = 0.02


class RateLimit:
    """Allows ``burst`` requests in any period of ``burst / per_second`` seconds.

    Requests are counted only while the same sender's requests overlap. A script that waits for each answer is
    not limited, since it occupies at most one thread.
    """

    def __init__(self, per_second: int, burst: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._limit = RateLimitItemPerSecond(burst, math.ceil(burst / per_second))
        self._limiter = MovingWindowRateLimiter(MemoryStorage())
        self._lock = threading.Lock()
        self._running: Counter[str] = Counter()
        self._overlapping: TTLCache[str, bool] = TTLCache(math.inf, _OVERLAP_SECONDS, clock)

    def enter(self, sender: str) -> int:
        """Return the seconds to wait, or 0 if the request may go ahead. After 0, ``leave`` must be called."""
        with self._lock:
            if sender in self._running:
                self._overlapping[sender] = True
            if sender in self._overlapping and not self._limiter.hit(self._limit, sender):
                free_at = self._limiter.get_window_stats(self._limit, sender).reset_time
                return max(1, math.ceil(free_at - time.time()))
            self._running[sender] += 1
            return 0

    def leave(self, sender: str) -> None:
        with self._lock:
            self._running -= Counter([sender])
