"""A small, approximate set of strings, which saves asking a file for keys that it does not have."""

from collections.abc import Sequence

import numpy as np

# With this many bits for each key, at most 6% of other strings seem to be in the set.
_BITS_PER_KEY, _SPARE_BITS = 16, 10_000


class KeyFilter:
    """A Bloom filter with one hash function. It has false positives, but no false negatives.

    >>> "bok" in KeyFilter(["bok", "hus"])
    True
    """

    def __init__(self, keys: Sequence[str]) -> None:
        self._size = _BITS_PER_KEY * len(keys) + _SPARE_BITS
        places = np.fromiter(map(hash, keys), np.int64, len(keys)) % self._size
        bits = np.zeros(self._size // 8 + 1, np.uint8)
        np.bitwise_or.at(bits, places >> 3, (1 << (places & 7)).astype(np.uint8))
        self._bits = bits.tobytes()

    def __contains__(self, key: str) -> bool:
        place = hash(key) % self._size
        return bool(self._bits[place >> 3] >> (place & 7) & 1)
