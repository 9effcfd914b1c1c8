"""One language's n-gram counts, distributional thesaurus and embeddings, in one memory-mapped file.

Words and contexts are numbered, and -1 stands for one that is unknown.
docs/reference/formats.md has the format.
"""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ordvis.corpus.array_file import damaged, find, map_arrays, write_arrays
from ordvis.corpus.table import Floats, Ints, decode_counts
from ordvis.corpus.terms import LONGEST_NGRAM, Keys, keys_of
from ordvis.util.vectors import unit_rows

_MAGIC = b"ordvis statistics 1\n"
RELATION_BITS = 9
_ABOUT = {"language", "words", "terms", "contexts", "relations", "given_lemmas"}
_ARRAYS = {
    *("word_keys", "word_ids", "word_sums", "word_vectors", "contexts", "context_sums", "context_vectors"),
    *("top_starts", "top_contexts", "top_counts", "similar_starts", "similar_words"),
    *(f"ngram_{part}_{n + 1}" for part in ("keys", "counts") for n in range(LONGEST_NGRAM)),
}


def statistics_beside(table: Path) -> Path:
    """
    >>> [statistics_beside(Path(name)).name for name in ("en.assoc", "wiki.en", "en.stats")]
    ['en.stats', 'wiki.en.stats', 'en.stats.stats']
    """
    return table.with_name(f"{table.name.removesuffix('.assoc')}.stats")


def write_statistics(path: Path, about: Mapping[str, object], arrays: Mapping[str, NDArray[Any]]) -> None:
    write_arrays(path, _MAGIC, about, arrays)


def remove_statistics(path: Path) -> None:
    """Another program's file that happens to have this name is left alone."""
    if path.is_file():
        with path.open("rb") as file:
            is_ours = file.read(len(_MAGIC)).startswith(_MAGIC.rpartition(b" ")[0])
        if is_ours:
            path.unlink()


class Listed(NamedTuple):
    """Several words' lists, end to end."""

    # Which of the words asked for each entry belongs to, and its place in that word's list, from 0.
    owners: Ints
    ranks: Ints
    entries: Ints


class Statistics:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.about, self._arrays = map_arrays(path, _MAGIC)
        if not (self.about.keys() >= _ABOUT and self._arrays.keys() >= _ARRAYS):
            raise damaged(path)
        self.language: str = self.about["language"]
        self.words = len(self._arrays["word_keys"])
        self.contexts = len(self._arrays["contexts"])
        self._pairs = float(self._arrays["word_sums"].sum(dtype=np.float64))

    def ngram_counts(self, keys: Keys, length: int) -> Floats:
        """The counts for keys from ``ngram_keys``, in the same shape."""
        places, found = find(self._arrays[f"ngram_keys_{length}"], keys)
        counts = np.zeros(keys.shape)
        counts[found] = decode_counts(self._arrays[f"ngram_counts_{length}"][places[found]])
        return counts

    def word_ids(self, terms: Sequence[str]) -> Ints:
        places, found = find(self._arrays["word_keys"], keys_of(terms))
        return np.where(found, self._arrays["word_ids"][places].astype(np.int64), -1)

    def context_ids(self, words: Ints, relations: Ints) -> Ints:
        """``relations`` are indexes into ``about["relations"]``."""
        places, found = find(self._arrays["contexts"], words << RELATION_BITS | relations)
        return np.where(found, places, -1)

    def contexts_with(self, word: int) -> Ints:
        """The contexts in which this word is the neighbour, under any relation."""
        if word < 0:
            return np.zeros(0, np.int64)
        bounds = np.array([word, word + 1], np.uint32) << RELATION_BITS
        return np.arange(*np.searchsorted(self._arrays["contexts"], bounds), dtype=np.int64)

    def context_counts(self, contexts: Ints) -> Floats:
        return np.asarray(self._arrays["context_sums"][contexts], np.float64)

    def top_contexts(self, words: Ints) -> Listed:
        """Each word's contexts, by falling LMI."""
        return self._listed("top_starts", "top_contexts", words)

    def association(self, words: Ints, ranks: Ints) -> tuple[Floats, Floats]:
        """The count and the PMI, in bits, of each word's top context of that rank."""
        places = self._arrays["top_starts"][words] + ranks
        counts = decode_counts(self._arrays["top_counts"][places])
        expected = (
            self.context_counts(self._arrays["top_contexts"][places]) * self._arrays["word_sums"][words]
        )
        return counts, np.maximum(np.log2(counts * self._pairs / expected), 0)

    def similar_words(self, words: Ints) -> Listed:
        """Each word's most similar words, by falling overlap of their top contexts."""
        return self._listed("similar_starts", "similar_words", words)

    def word_vectors(self, words: Ints) -> Floats:
        """Unit vectors, and zeros for unknown words."""
        return self._vectors("word_vectors", words)

    def context_vectors(self, contexts: Ints) -> Floats:
        return self._vectors("context_vectors", contexts)

    def _vectors(self, name: str, ids: Ints) -> Floats:
        found = np.zeros((len(ids), self._arrays[name].shape[1]))
        found[ids >= 0] = self._arrays[name][ids[ids >= 0]]
        return unit_rows(found)

    def _listed(self, starts_name: str, name: str, words: Ints) -> Listed:
        starts = self._arrays[starts_name]
        has_list = (words >= 0) & (words < len(starts) - 1)
        first = starts[words * has_list].astype(np.int64)
        sizes = starts[(words + 1) * has_list] - first
        owners = np.repeat(np.arange(len(words)), sizes)
        ranks = np.arange(len(owners)) - (np.cumsum(sizes) - sizes)[owners]
        return Listed(owners, ranks, self._arrays[name][first[owners] + ranks].astype(np.int64))
