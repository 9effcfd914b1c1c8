"""Counting terms and pairs of terms in bounded memory, by spilling to disk.

The first pass lemmatises the text on every core and keeps it on disk as numbers. The second sorts
pairs into bucket files, so that a bucket's counts fit one dense array of fixed size.
"""

import multiprocessing
import os
import pickle
from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor, ThreadPoolExecutor
from functools import partial
from pathlib import Path
from typing import NamedTuple, TypeVar

import numpy as np
import regex
from numpy.typing import NDArray

from webapp import limits
from webapp.corpus.table import NARROW_WINDOW, WIDE_WINDOW
from webapp.text.lemmas import TERM, term_of

MOST_TERMS = 1 << 16
BUCKETS = 256
_TERMS_REMEMBERED = 1_000_000
_TERM_OR_LINE_END = regex.compile(rf"{TERM.pattern}|\n")
_LINE_END = -1
_SPILLED = np.dtype([("key", "<u4"), ("narrow", "<u4"), ("wide", "<u4")])

_In = TypeVar("_In")
_Out = TypeVar("_Out")


class _Chunk(NamedTuple):
    terms: list[str]
    # The content words in order, as indexes into ``terms``, and the line ends.
    sequence: NDArray[np.int32]


class Pairs(NamedTuple):
    """Pairs with ``first < second``, and how often they stood within each window."""

    first: NDArray[np.uint16]
    second: NDArray[np.uint16]
    narrow: NDArray[np.float32]
    wide: NDArray[np.float32]


def _in_parallel(pool: Executor, work: Callable[[_In], _Out], items: Iterable[_In]) -> Iterator[_Out]:
    """Like ``pool.map``, which would read the whole corpus ahead."""
    running: deque[Future[_Out]] = deque()
    with pool:
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) > (os.cpu_count() or 1):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


def _lemmatise(language: str, text: str) -> tuple[Counter[str], _Chunk]:
    words = _TERM_OR_LINE_END.findall(text)
    counts: Counter[str] = Counter()
    terms: dict[str, int] = {}
    numbers = {"\n": _LINE_END}
    for word, count in Counter(words).items():
        if word != "\n" and len(word) <= limits.WORD_CHARACTERS:
            term, is_content = term_of(word, language)
            counts[term] += count
            if is_content:
                numbers[word] = terms.setdefault(term, len(terms))
    return counts, _Chunk(list(terms), np.array([numbers[w] for w in words if w in numbers], dtype=np.int32))


class Counting:
    """One run over a corpus, with its scratch files in ``folder``."""

    def __init__(self, folder: Path, language: str) -> None:
        self._folder = folder
        self._language = language
        self.chunks = 0
        self.words = 0
        self.counts: Counter[str] = Counter()
        # How many pairs each term took part in, by window.
        self.narrow_sums = np.zeros(MOST_TERMS)
        self.wide_sums = np.zeros(MOST_TERMS)

    def read(self, texts: Iterable[str]) -> None:
        pool = ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"))
        with (self._folder / "text").open("wb") as spill:
            for counts, chunk in _in_parallel(pool, partial(_lemmatise, self._language), texts):
                pickle.dump(chunk, spill)
                self.chunks += 1
                self.words += counts.total()
                self.counts.update(counts)
                if len(self.counts) > _TERMS_REMEMBERED:
                    self.counts = Counter(dict(self.counts.most_common(_TERMS_REMEMBERED // 2)))

    def sort_pairs(self, terms: list[str], advance: Callable[[int], object]) -> None:
        ids = {term: number for number, term in enumerate(terms)}
        with (self._folder / "text").open("rb") as spill:
            chunks = (pickle.load(spill) for _ in range(self.chunks))
            for pairs in _in_parallel(ThreadPoolExecutor(), partial(_count_pairs, ids), chunks):
                self._spill(pairs)
                advance(1)

    def _spill(self, pairs: NDArray[np.void]) -> None:
        for side in _unpack(pairs["key"]):
            self.narrow_sums += np.bincount(side, pairs["narrow"], MOST_TERMS)
            self.wide_sums += np.bincount(side, pairs["wide"], MOST_TERMS)
        edges = np.searchsorted(pairs["key"] >> 24, np.arange(1, BUCKETS))
        for bucket, part in enumerate(np.split(pairs, edges)):
            if len(part):
                with (self._folder / str(bucket)).open("ab") as file:
                    part.tofile(file)

    def bucket(self, bucket: int) -> Pairs:
        """The total counts of one bucket's pairs."""
        narrow, wide = np.zeros(1 << 24, np.float32), np.zeros(1 << 24, np.float32)
        seen = np.zeros(1 << 24, np.bool_)
        with (self._folder / str(bucket)).open("ab+") as file:
            file.seek(0)
            while len(part := np.fromfile(file, _SPILLED, 1 << 22)):
                cells = part["key"] & 0xFFFFFF
                np.add.at(narrow, cells, part["narrow"].astype(np.float32))
                np.add.at(wide, cells, part["wide"].astype(np.float32))
                seen[cells] = True
        cells = np.flatnonzero(seen).astype(np.uint32)
        return Pairs(*_unpack(cells | np.uint32(bucket << 24)), narrow[cells], wide[cells])


def _unpack(keys: NDArray[np.uint32]) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    return (keys >> 16).astype(np.uint16).byteswap(), keys.astype(np.uint16)


def _count_pairs(ids: dict[str, int], chunk: _Chunk) -> NDArray[np.void]:
    line = np.cumsum(chunk.sequence == _LINE_END)
    # The extra -1 at the end is what a line end's index selects.
    sequence = np.array([*(ids.get(term, -1) for term in chunk.terms), -1], dtype=np.int32)[chunk.sequence]
    by_distance = []
    for distance in range(1, WIDE_WINDOW + 1):
        left, right = sequence[:-distance], sequence[distance:]
        first, second = np.minimum(left, right), np.maximum(left, right)
        keep = (first >= 0) & (first != second) & (line[:-distance] == line[distance:])
        # With its low byte on top, a frequent term's number lands in a bucket of its own.
        high = first[keep].astype(np.uint16).byteswap().astype(np.uint32)
        by_distance.append(high << 16 | second[keep].astype(np.uint32))
    keys, wide = np.unique(np.concatenate(by_distance), return_counts=True)
    near, narrow = np.unique(np.concatenate(by_distance[:NARROW_WINDOW]), return_counts=True)
    pairs = np.zeros(len(keys), _SPILLED)
    pairs["key"], pairs["wide"] = keys, wide
    pairs["narrow"][np.searchsorted(keys, near)] = narrow
    return pairs
