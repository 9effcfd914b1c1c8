"""The association table: counts, PMI and word vectors for one language, in one memory-mapped file.

The file is the magic line, a JSON header on one line, and the arrays that the header locates. Each
pair of terms stands once, in the row of the more frequent one. docs/reference/formats.md has the details.
"""

from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import numpy as np
from numpy.typing import NDArray

from ordvis.corpus.array_file import map_arrays, write_arrays
from ordvis.util.vectors import unit_rows
from ordvis.util.word_numbers import WordNumbers

_MAGIC = b"ordvis associations 1\n"
NARROW_WINDOW = 2
WIDE_WINDOW = 5

# A count takes one byte: exact up to 63, and within 3% from there to about four million.
_COUNTS = np.concatenate([np.arange(64.0), 64 * 1.06 ** np.arange(192.0)])

Floats = NDArray[np.float64]
Ints = NDArray[np.int64]


def encode_counts(counts: NDArray[Any]) -> NDArray[np.uint8]:
    return np.searchsorted((_COUNTS[:-1] + _COUNTS[1:]) / 2, counts).astype(np.uint8)


def decode_counts(codes: NDArray[np.uint8]) -> Floats:
    return np.asarray(_COUNTS[codes])


def write_table(path: Path, about: Mapping[str, object], arrays: Mapping[str, NDArray[Any]]) -> None:
    write_arrays(path, _MAGIC, about, arrays)


class Associations(NamedTuple):
    """PMI is in bits, and zero where it is negative or unknown."""

    together: Floats
    pmi: Floats
    wide_pmi: Floats


class Table:
    def __init__(self, path: Path) -> None:
        self.about, self._arrays = map_arrays(path, _MAGIC)
        self._totals = {name: float(self._arrays[name].sum()) for name in ("narrow_sums", "wide_sums")}

    @property
    def terms(self) -> list[str]:
        """All terms, commonest first. The list takes several megabytes, so it is not kept."""
        return str(self._arrays["terms"].tobytes().decode()).split("\n")

    @cached_property
    def _ids(self) -> WordNumbers:
        return WordNumbers(self.terms)

    @property
    def rarest_per_million(self) -> float:
        return float(1e6 * self._arrays["counts"][-1] / self.about["words"])

    def ids(self, terms: Sequence[str]) -> tuple[int, ...]:
        """The numbers of those terms that the table knows."""
        return tuple(number for number in map(self._ids.get, terms) if number is not None)

    def per_million(self, term: str) -> float:
        number = self._ids.get(term)
        return 0.0 if number is None else float(1e6 * self._arrays["counts"][number] / self.about["words"])

    def shares(self, ids: Ints) -> Floats:
        """Each term's share of all the pairs counted."""
        return np.asarray(self._arrays["wide_sums"][ids] / self._totals["wide_sums"], dtype=np.float64)

    def vectors(self, ids: Sequence[int]) -> Floats:
        """Unit vectors from the PMI matrix, and zeros for terms too rare to have one."""
        stored = self._arrays["vectors"]
        numbers = np.asarray(ids, dtype=np.int64)
        found = np.zeros((len(numbers), stored.shape[1]))
        known = numbers < len(stored)
        found[known] = stored[numbers[known]]
        return unit_rows(found)

    def between(self, rows: Ints, columns: Ints) -> Associations:
        """Figures for the pairs that two arrays of term numbers broadcast to."""
        places, found = self._find(np.minimum(rows, columns), np.maximum(rows, columns))
        count = _COUNTS[self._arrays["narrow"][places]] * found
        wide_count = _COUNTS[self._arrays["wide"][places]] * found
        return Associations(
            count,
            self._pmi(count, "narrow_sums", rows, columns),
            self._pmi(wide_count, "wide_sums", rows, columns),
        )

    def _find(self, rows: Ints, columns: Ints) -> tuple[Ints, NDArray[np.bool_]]:
        """Binary search in all the rows at once."""
        starts, partners = self._arrays["starts"], self._arrays["partners"]
        low, end = starts[rows].astype(np.int64), starts[rows + 1].astype(np.int64)
        size, last = end - low, len(partners) - 1
        for _ in range(int(size.max(initial=0)).bit_length()):
            half = size >> 1
            low += half * (partners[np.minimum(low + half, last)] <= columns)
            size -= half
        places = np.minimum(low, last)
        return places, (low < end) & (partners[places] == columns)

    def _pmi(self, count: Floats, sums_name: str, rows: Ints, columns: Ints) -> Floats:
        sums = self._arrays[sums_name]
        expected = sums[rows].astype(np.float64) * sums[columns] / self._totals[sums_name]
        return np.asarray(np.log2(np.maximum(count / np.maximum(expected, 1e-12), 1.0)))


_open_tables: WeakValueDictionary[tuple[Path, int], Table] = WeakValueDictionary()


def open_table(path: Path) -> Table:
    """All the pairs that use a file share one table, for as long as any of them is open."""
    version = path, path.stat().st_mtime_ns
    return _open_tables.get(version) or _open_tables.setdefault(version, Table(path))
