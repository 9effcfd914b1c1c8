"""Answers to clicks, kept so that the next reader of the same text does not wait for the same ranking."""

import hashlib
import pickle
import threading
import weakref
import zlib
from typing import Any

from cachetools import LRUCache

from ordvis.pair import Pair

# A word's panel takes about 3 kB, so this holds every word of about 12 pages.
_MOST_BYTES = 12_000_000
_BYTES_PER_KEY = 400

AnswerKey = tuple[weakref.ref[Pair], bytes]


def key_for(pair: Pair, *question: object) -> AnswerKey:
    """The cache key of an answer.

    ``question`` must hold everything besides the pair that the answer depends on, including the text. A
    correction, an update or a newly trained ranker opens a new pair, so older answers no longer match.
    """
    return weakref.ref(pair), hashlib.sha256(repr(question).encode()).digest()


class SharedAnswers:
    """Answers are stored compressed, so they keep no dictionary entry in memory and their size is known."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._stored: LRUCache[AnswerKey, bytes] = LRUCache(
            _MOST_BYTES, lambda kept: len(kept) + _BYTES_PER_KEY
        )

    def find(self, key: AnswerKey) -> Any:
        with self._lock:
            stored = self._stored.get(key)
        return pickle.loads(zlib.decompress(stored)) if stored else None

    def keep(self, key: AnswerKey, answer: object) -> None:
        stored = zlib.compress(pickle.dumps(answer), 1)
        if len(stored) < _MOST_BYTES // 100:
            with self._lock:
                self._stored[key] = stored
