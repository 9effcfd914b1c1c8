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
from numpy.typing import NDArray

from ordvis.corpus.chunks import LINE_END, ContentWords, Running, read_piece
from ordvis.corpus.sources import Piece
from ordvis.corpus.table import NARROW_WINDOW, WIDE_WINDOW

MOST_TERMS = 1 << 16
BUCKETS = 256
_TERMS_REMEMBERED = 1_000_000
_SPILLED = np.dtype([("key", "<u4"), ("narrow", "<u4"), ("wide", "<u4")])

_In = TypeVar("_In")
_Out = TypeVar("_Out")


class Pairs(NamedTuple):
    """Pairs with ``first < second``, and how often they stood within each window."""

    first: NDArray[np.uint16]
    second: NDArray[np.uint16]
    narrow: NDArray[np.float32]
    wide: NDArray[np.float32]


def _in_parallel(pool: Executor, work: Callable[[_In], _Out], items: Iterable[_In]) -> Iterator[_Out]:
    """Like ``pool.map``, but without reading the whole corpus ahead."""
    running: deque[Future[_Out]] = deque()
    with pool:
        for item in items:
            running.append(pool.submit(work, item))
            if len(running) > (os.cpu_count() or 1):
                yield running.popleft().result()
        while running:
            yield running.popleft().result()


class Counting:
    """One run over a corpus, with its scratch files in ``folder``."""

    def __init__(self, folder: Path, language: str, keeps_running_text: bool) -> None:
        self._folder = folder
        self._language = language
        self._keeps_running_text = keeps_running_text
        self.chunks = 0
        self.words = 0
        self.counts: Counter[str] = Counter()
        # For the statistics, whose terms include punctuation and sentence ends.
        self.terms = 0
        self.parsed_words = 0
        self.relations: Counter[str] = Counter()
        self.has_given_lemmas = False
        # How many pairs each term took part in, by window.
        self.narrow_sums = np.zeros(MOST_TERMS)
        self.wide_sums = np.zeros(MOST_TERMS)

    def read(self, pieces: Iterable[Piece]) -> None:
        pool = ProcessPoolExecutor(mp_context=multiprocessing.get_context("spawn"))
        with (self._folder / "text").open("wb") as spill, (self._folder / "running").open("wb") as running:
            for reading in _in_parallel(pool, partial(read_piece, self._language), self._noting(pieces)):
                pickle.dump(reading.content, spill)
                self.chunks += 1
                self.words += reading.counts.total()
                self.parsed_words += reading.parsed_words
                self.counts.update(reading.counts)
                if self._keeps_running_text:
                    text = reading.running
                    pickle.dump(text, running)
                    self.terms += len(text.sequence) - 1
                    uses = np.bincount(text.arcs[:, 1]).tolist()
                    self.relations.update(dict(zip(text.relations, uses, strict=True)))
                if len(self.counts) > _TERMS_REMEMBERED:
                    self.counts = Counter(dict(self.counts.most_common(_TERMS_REMEMBERED // 2)))

    def _noting(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        for piece in pieces:
            self.has_given_lemmas |= piece.is_conllu
            yield piece

    def running(self) -> Iterator[Running]:
        """The corpus once more, from disk."""
        with (self._folder / "running").open("rb") as spill:
            for _ in range(self.chunks):
                yield pickle.load(spill)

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
        (self._folder / str(bucket)).unlink()
        cells = np.flatnonzero(seen).astype(np.uint32)
        return Pairs(*_unpack(cells | np.uint32(bucket << 24)), narrow[cells], wide[cells])


def _unpack(keys: NDArray[np.uint32]) -> tuple[NDArray[np.uint16], NDArray[np.uint16]]:
    return (keys >> 16).astype(np.uint16).byteswap(), keys.astype(np.uint16)


def _count_pairs(ids: dict[str, int], chunk: ContentWords) -> NDArray[np.void]:
    line = np.cumsum(chunk.sequence == LINE_END)
    # The extra -1 at the end is what a line end's index selects.
    sequence = np.array([*(ids.get(term, -1) for term in chunk.terms), -1], dtype=np.int32)[chunk.sequence]
    by_distance = []
    for distance in range(1, WIDE_WINDOW + 1):
        left, right = sequence[:-distance], sequence[distance:]
        first, second = np.minimum(left, right), np.maximum(left, right)
        keep = (first >= 0) & (first != second) & (line[:-distance] == line[distance:])
        # The bytes are swapped so that the most frequent terms, which have the lowest numbers, go to
        # different buckets.
        high = first[keep].astype(np.uint16).byteswap().astype(np.uint32)
        by_distance.append(high << 16 | second[keep].astype(np.uint32))
    keys, wide = np.unique(np.concatenate(by_distance), return_counts=True)
    near, narrow = np.unique(np.concatenate(by_distance[:NARROW_WINDOW]), return_counts=True)
    pairs = np.zeros(len(keys), _SPILLED)
    pairs["key"], pairs["wide"] = keys, wide
    pairs["narrow"][np.searchsorted(keys, near)] = narrow
    return pairs
