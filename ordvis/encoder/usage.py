"""Usage vectors: the encoder's mean vector for a lemma over real sentences.

A word encoded alone looks unlike any word in a sentence, so its usage is the better thing to compare a
clicked word with. A language has two files. The .npy file holds the vectors. The .npz file holds the terms,
and a projection that damps what all words have in common.
"""

from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from ordvis import paths
from ordvis.encoder.row_file import RowFile
from ordvis.util.vectors import unit_rows
from ordvis.util.word_numbers import WordNumbers

_DIMENSIONS = 176
_Vectors = NDArray[np.float32]


def usage_file(language: str) -> Path:
    return paths.DICTIONARIES / "models" / f"usage-{language}.npz"


@cache
def has_usage(language: str) -> bool:
    return usage_file(language).exists()


class Usage:
    """Arrays are [..., layer, dimension]."""

    def __init__(self, path: Path, with_terms: bool = True) -> None:
        with np.load(path) as stored:
            terms = stored["terms"].tobytes().decode().split("\n") if with_terms else []
            self._rows = WordNumbers(terms)
            self._centre, self._axes = stored["centre"], stored["axes"]
        self._vectors = RowFile(path.with_suffix(".npy"))

    def project(self, vectors: _Vectors) -> _Vectors:
        """[n, layer, width] from the encoder, as unit vectors in the usage vectors' space."""
        return _projected(unit_rows(vectors), self._centre, self._axes)

    def of(self, terms: Sequence[str]) -> _Vectors | None:
        """None unless every term has a usage vector."""
        rows = [row for row in map(self._rows.get, terms) if row is not None]
        if not terms or len(rows) < len(terms):
            return None
        vectors = self._vectors.rows(np.array(rows)).astype(np.float32)
        return unit_rows(unit_rows(vectors).sum(axis=0))


@cache
def usage_of(language: str) -> Usage:
    """The usage vectors of a language.

    One with no file gets only the English projection, since the encoder's space is the same for all
    languages.
    """
    path = usage_file(language)
    return Usage(path) if path.exists() else Usage(usage_file("en"), with_terms=False)


def _projected(vectors: _Vectors, centre: _Vectors, axes: _Vectors) -> _Vectors:
    return unit_rows(((vectors - centre).swapaxes(0, 1) @ axes).swapaxes(0, 1))


def write_usage(path: Path, terms: Sequence[str], sums: _Vectors) -> None:
    """``sums`` is [term, layer, width]; a term that was never seen has zeros."""
    seen = sums.any(axis=(1, 2))
    means = unit_rows(sums[seen])
    axes = []
    for layer in means.swapaxes(0, 1):
        spreads, directions = np.linalg.eigh(np.cov(layer.T))
        axes.append(directions[:, -_DIMENSIONS:] / spreads[-_DIMENSIONS:] ** 0.25)
    centre, stacked = means.mean(axis=0), np.array(axes, np.float32)
    vectors = _projected(means, centre, stacked)
    rounded = np.round(31 * vectors / np.abs(vectors).max(axis=-1, keepdims=True))
    np.save(path.with_suffix(".npy"), rounded.astype(np.int8, order="C"))
    np.savez_compressed(
        path,
        terms=np.frombuffer("\n".join(np.array(terms)[seen]).encode(), np.uint8),
        centre=centre,
        axes=stacked,
    )
