"""The caches that all language pairs share, and how many entries each may hold.

A pair has no caches of its own, so memory does not grow with the number of pairs in use. When a cache is
full, the entry that was used longest ago makes room, whichever pair it belongs to. Nothing has to be
cleared: a correction or an update opens a new pair, which cannot see the old one's entries.
"""

import weakref
from collections.abc import Callable, Hashable
from functools import lru_cache, partial, update_wrapper
from typing import Any, ParamSpec, TypeVar

_Arguments = ParamSpec("_Arguments")
_Result = TypeVar("_Result")


class _Method:
    """Stands for a method in a cache's keys, without keeping its object alive. WeakMethod is far slower."""

    __slots__ = ("function", "owner")

    def __init__(self, method: Any) -> None:
        self.function, self.owner = method.__func__, weakref.ref(method.__self__)

    def call(self, *arguments: Hashable) -> Any:
        return self.function(self.owner(), *arguments)


class SharedCache:
    """One limit for the results of a method, however many objects have that method.

    >>> class Shout:
    ...     def __init__(self, cache):
    ...         self.of = cache.around(self._of)
    ...     def _of(self, word):
    ...         print("working")
    ...         return word.upper()
    >>> shout = Shout(SharedCache(10))
    >>> shout.of("hei"), shout.of("hei")
    working
    ('HEI', 'HEI')
    """

    def __init__(self, entries: int) -> None:
        self._cached = lru_cache(entries)(_Method.call)

    def around(self, method: Callable[_Arguments, _Result]) -> Callable[_Arguments, _Result]:
        """The result takes positional arguments only. It keeps the method's object alive, and the cache
        does not.
        """
        return update_wrapper(partial(self._cached, _Method(method)), method)


# Dictionaries
RECORDS = SharedCache(1_500)
ENTRIES = SharedCache(300)
CLASSES = SharedCache(10_000)
MATCHES = SharedCache(8_000)
WORDS = SharedCache(5_000)
HEADWORDS = SharedCache(30_000)
LISTERS = SharedCache(7_000)
PHRASE_KEYS = SharedCache(8_000)
FROM_ENGLISH = SharedCache(4_000)

# Thesauri. One entry can have hundreds of words.
THESAURUS_RECORDS = SharedCache(20)
THESAURUS_ENTRIES = SharedCache(20)
SUBSTITUTES = SharedCache(100)
SHARED_TRANSLATIONS = SharedCache(100)

# Tagging. A novel has about 12,000 spellings.
SPELLINGS = SharedCache(16_000)
SPELLING_SCORES = SharedCache(16_000)
LEMMA_FACTS = SharedCache(8_000)
COMMONNESS = SharedCache(8_000)
GUESSES = SharedCache(1_500)
COMPOUND_HEADS = SharedCache(1_500)
COMPOUND_MODIFIERS = SharedCache(4_000)
TRANSITIONS = SharedCache(4_000)
ENDING_RULES = SharedCache(2_000)
STEM_READINGS = SharedCache(20_000)
STEM_ANALYSES = SharedCache(10_000)
SENTENCE_SPANS = SharedCache(150)
SENTENCES = SharedCache(1_500)
PAGES = SharedCache(4)

# The target language's words
TERMS = SharedCache(12_000)
PHRASE_TERMS = SharedCache(20_000)
FREQUENCIES = SharedCache(8_000)
