"""Counting 64-bit keys on disk, in memory that does not grow with their number."""

import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ordvis.corpus.terms import Keys

_KEYS_AT_ONCE = 1 << 22
_SPILLED = np.dtype([("key", "<u8"), ("count", "<u4")])
_SCATTER = np.uint64(0xD6E8FEB86659FD93)


class Counted(NamedTuple):
    """Distinct keys in ascending order, and their counts."""

    keys: Keys
    counts: NDArray[np.float32]


def tally(batches: Iterable[Keys], expected: int, most: int, folder: Path) -> Counted:
    """Count the keys exactly, and keep those above the lowest threshold that leaves at most ``most``.

    ``expected`` is about how many keys the batches hold, and decides how many scratch files share them.
    """
    with tempfile.TemporaryDirectory(dir=folder) as scratch:
        buckets = [Path(scratch, str(n)) for n in range(min(expected // _KEYS_AT_ONCE + 1, 1 << 16))]
        for keys in _gathered(batches):
            _spill(keys, buckets)
        kept = [Counted(np.zeros(0, np.uint64), np.zeros(0, np.float32))]
        floor = 0.0
        for bucket in filter(Path.exists, buckets):
            kept.append(_above(_summed(np.fromfile(bucket, _SPILLED)), floor))
            bucket.unlink()
            if sum(len(part.keys) for part in kept) > most:
                counts = np.concatenate([part.counts for part in kept])
                counts.sort()
                floor = float(counts[-most - 1])
                kept = [_above(part, floor) for part in kept]
    keys, counts = (np.concatenate(column) for column in zip(*kept, strict=True))
    del kept
    order = np.argsort(keys)
    return Counted(keys[order], counts[order])


def _gathered(batches: Iterable[Keys]) -> Iterator[Keys]:
    waiting: list[Keys] = []
    for batch in batches:
        waiting.append(batch)
        if sum(map(len, waiting)) >= _KEYS_AT_ONCE:
            yield np.concatenate(waiting)
            waiting = []
    if waiting:
        yield np.concatenate(waiting)


def _spill(batch: Keys, buckets: list[Path]) -> None:
    keys, counts = np.unique(batch, return_counts=True)
    homes = ((keys * _SCATTER >> np.uint64(32)).astype(np.uint32) % len(buckets)).astype(np.uint16)
    order = np.argsort(homes, kind="stable")
    records = np.empty(len(keys), _SPILLED)
    records["key"], records["count"] = keys[order], counts[order]
    edges = np.cumsum(np.bincount(homes, minlength=len(buckets)))[:-1]
    for bucket, part in zip(buckets, np.split(records, edges), strict=True):
        if len(part):
            with bucket.open("ab") as file:
                part.tofile(file)


def _summed(records: NDArray[np.void]) -> Counted:
    keys = np.ascontiguousarray(records["key"])
    order = np.argsort(keys)
    keys = keys[order]
    starts = np.flatnonzero(np.concatenate([[True], keys[1:] != keys[:-1]]))
    counts = np.add.reduceat(records["count"][order], starts, dtype=np.int64)
    return Counted(keys[starts], counts.astype(np.float32))


def _above(counted: Counted, floor: float) -> Counted:
    keep = counted.counts > floor
    return Counted(counted.keys[keep], counted.counts[keep])
