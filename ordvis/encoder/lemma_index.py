"""The common lemmas of a language with their vectors, for finding those nearest to a clicked word."""

import zipfile
from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ordvis.encoder.projection import shipped_projection
from ordvis.encoder.word_vectors import Vectors
from ordvis.errors import UserError
from ordvis.util.files import replacing
from ordvis.util.word_numbers import WordNumbers

# A lemma's score is its cosine plus this much of its log frequency. That also holds back the rare words
# which lie near everything.
FREQUENCY_WEIGHT = 0.02
# Scores are multiplied by this before the softmax that turns them into probabilities.
SHARPNESS = 25.0
_LEAST_COSINE = 0.45
_BLOCK_ROWS = 256


class _Stored(NamedTuple):
    lemmas: list[str]
    # By lower-case lemma.
    numbers: WordNumbers
    # For each row, the number of its lemma. English "be" has a row for each of its forms.
    owners: NDArray[np.int64]
    # The vectors stay int8, as in the file, which takes a quarter of the memory of float unit vectors.
    vectors: NDArray[np.int8]
    lengths: Vectors
    bonuses: Vectors


class Nearness(NamedTuple):
    """How near each lemma of an index is to one word in its sentence."""

    stored: _Stored
    probabilities: NDArray[np.float64]
    # The cosine of the nearest lemma. It is low for a word that the encoder does not know.
    best_cosine: float

    @property
    def is_known(self) -> bool:
        """Whether the encoder seems to know the word.

        In a script without capitals, an unknown one is often a name.
        """
        return self.best_cosine >= _LEAST_COSINE

    def probability(self, lemma: str) -> float | None:
        """None for a lemma that the index lacks."""
        number = self.stored.numbers.get(lemma.lower())
        return None if number is None else float(self.probabilities[number])

    def nearest(self, most: int) -> list[tuple[str, float]]:
        most = min(most, len(self.probabilities))
        best = np.argpartition(-self.probabilities, most - 1)[:most].tolist()
        found = [(self.stored.lemmas[number], float(self.probabilities[number])) for number in best]
        return sorted(found, key=lambda pair: (-pair[1], pair[0]))


def _blocks(rows: int) -> Iterator[slice]:
    """Rows are turned into floats a few at a time, so that they stay in the processor's cache."""
    return (slice(at, at + _BLOCK_ROWS) for at in range(0, rows, _BLOCK_ROWS))


class LemmaIndex:
    """The file is read on first use."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def _stored(self) -> _Stored:
        try:
            with np.load(self.path) as file:
                rows = file["lemmas"].tobytes().decode().split("\n")
                vectors, frequencies = file["vectors"], file["log_frequencies"]
        except (ValueError, KeyError, EOFError, zipfile.BadZipFile) as error:
            raise UserError(
                "The model %(path)s is damaged or from a newer Ordvis. Delete it.", path=self.path
            ) from error
        lemmas = list({row.lower(): row for row in reversed(rows)}.values())
        numbers = WordNumbers([lemma.lower() for lemma in lemmas])
        owners = np.array([numbers.get(row.lower()) for row in rows])
        blocks = (vectors[block].astype(np.float32) for block in _blocks(len(vectors)))
        lengths = np.concatenate([np.linalg.norm(block, axis=1, keepdims=True) for block in blocks])
        bonuses = FREQUENCY_WEIGHT * frequencies.astype(np.float32)
        return _Stored(lemmas, numbers, owners, vectors, np.maximum(lengths, 1e-12), bonuses)

    def nearness(self, vector: Vectors) -> Nearness:
        """``vector`` is [layers, width], from ``vectors_at``."""
        stored = self._stored
        direction = shipped_projection().of_uses(vector[None])[0]
        blocks = (stored.vectors[rows] / stored.lengths[rows] for rows in _blocks(len(stored.vectors)))
        cosines = np.concatenate([block @ direction for block in blocks])
        scores = SHARPNESS * (cosines + stored.bonuses)
        masses = np.bincount(stored.owners, np.exp(scores - scores.max()))
        return Nearness(stored, masses / masses.sum(), float(cosines.max()))


def write_index(path: Path, lemmas: Sequence[str], vectors: Vectors, frequencies: Sequence[float]) -> None:
    with replacing(path) as scratch, scratch.open("wb") as file:
        np.savez_compressed(
            file,
            lemmas=np.frombuffer("\n".join(lemmas).encode(), np.uint8),
            vectors=np.round(31 * vectors / np.abs(vectors).max(axis=1, keepdims=True)).astype(np.int8),
            log_frequencies=np.log(frequencies).astype(np.float16),
        )
