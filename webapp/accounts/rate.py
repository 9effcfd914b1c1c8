"""How many requests one person may make: a token bucket each."""

import math
import threading
import time
from collections import Counter
from collections.abc import Callable

# Python's threads take turns, so quick requests sent together often run one after the other.
_OVERLAP_SECONDS = 0.02


class Buckets:
    """Requests take tokens only while those of their sender overlap.

    A script that waits for each answer holds one thread at most, and how fast it goes depends on the machine.
    """

    def __init__(self, per_second: int, burst: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_second, self._burst = per_second, burst
        self._clock = clock
        self._lock = threading.Lock()
        # Tokens left, and when. Whoever is missing has a full bucket.
        self._levels: dict[str, tuple[float, float]] = {}
        self._swept = clock()
        self._overlapped: dict[str, float] = {}
        self._running: Counter[str] = Counter()

    def enter(self, who: str) -> float:
        """0 if a request may be made, and ``leave`` must then follow. Otherwise the seconds to wait."""
        with self._lock:
            now = self._clock()
            self._forget_full(now)
            if who in self._running:
                self._overlapped[who] = now
            if now - self._overlapped.get(who, -math.inf) < _OVERLAP_SECONDS and (
                wait := self._take(who, now)
            ):
                return wait
            self._running[who] += 1
            return 0

    def leave(self, who: str) -> None:
        with self._lock:
            self._running -= Counter([who])

    def _take(self, who: str, now: float) -> float:
        left, then = self._levels.get(who, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        if left < 1:
            return (1 - left) / self._per_second
        self._levels[who] = (left - 1, now)
        return 0

    def _forget_full(self, now: float) -> None:
        filled = now - self._burst / self._per_second
        if self._swept < filled:
            self._levels = {who: level for who, level in self._levels.items() if level[1] > filled}
            self._overlapped = {who: then for who, then in self._overlapped.items() if then > filled}
            self._swept = now
