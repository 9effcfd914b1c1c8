"""Numbering the words of a large list in little memory."""

from array import array
from collections.abc import Iterator, Sequence

from marisa_trie import Trie


class WordNumbers:
    """Each word's place in a list without repeats. A dict of them would take ten times the memory.

    >>> numbers = WordNumbers(["hus", "bok", "ål"])
    >>> numbers.get("bok"), numbers.get("bo"), list(numbers)
    (1, None, ['hus', 'bok', 'ål'])
    """

    def __init__(self, words: Sequence[str]) -> None:
        # The trie gives each word a number of its own choosing.
        self._trie = Trie(words)
        self._places = array("i", [0]) * len(self._trie)
        for place, word in enumerate(words):
            self._places[self._trie[word]] = place

    def get(self, word: str) -> int | None:
        found = self._trie.get(word)
        return None if found is None else self._places[found]

    def __iter__(self) -> Iterator[str]:
        return map(self._trie.restore_key, sorted(range(len(self._trie)), key=self._places.__getitem__))
