"""How many requests one person may make: a token bucket each."""

import threading
import time
from collections.abc import Callable


class Buckets:
    def __init__(self, per_second: int, burst: int, clock: Callable[[], float] = time.monotonic) -> None:
        self._per_second, self._burst = per_second, burst
        self._clock = clock
        self._lock = threading.Lock()
        # Tokens left, and when. Whoever is missing has a full bucket.
        self._levels: dict[str, tuple[float, float]] = {}
        self._swept = clock()

    def take(self, who: str) -> float:
        """0 if a request may be made, or else the seconds until one may."""
        with self._lock:
            now = self._clock()
            self._forget_full(now)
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
            self._swept = now
