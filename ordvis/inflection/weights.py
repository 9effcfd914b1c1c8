"""The weights of a linear model that chooses a value for each of several features, and their file."""

import math
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ordvis import paths
from ordvis.util.word_numbers import WordNumbers

FEATURES = ("Number", "Tense", "Person", "Mood", "VerbForm", "Case", "Gender", "Definite", "Degree", "Voice")
# The encoder's head chooses the word class as if it were one more feature.
WORD_CLASS = "Class"
# By feature and value: a logarithm of its probability. The value "" means that the word has no such feature.
Labels = dict[str, dict[str, float]]


class Weights:
    """``matrix`` has a column for each label, such as "Number=Plur", and a row for each cue or dimension.

    A weight is the matrix's number times ``step``, so that a model with many cues can be held in bytes.
    """

    def __init__(
        self, labels: Sequence[str], matrix: NDArray[Any], cues: Sequence[str] = (), step: float = 1.0
    ) -> None:
        self.labels, self._step = labels, np.float32(step)
        self._columns: dict[str, dict[str, int]] = {}
        for column, (feature, value) in enumerate(label.split("=") for label in labels):
            self._columns.setdefault(feature, {})[value] = column
        self._rows = WordNumbers(cues)
        self.matrix = matrix if cues else matrix * self._step

    def log_probabilities_of(self, cues: Iterable[str]) -> Labels:
        """Empty if the model knows none of the cues."""
        rows = [row for row in map(self._rows.get, cues) if row is not None]
        return self.log_probabilities((self.matrix[rows] * self._step).sum(axis=0)) if rows else {}

    def log_probabilities(self, scores: NDArray[np.float32], only: Sequence[str] = ()) -> Labels:
        """For the features in ``only``, or else for all."""
        row = scores.tolist()
        return {
            feature: normalised({value: row[column] for value, column in self._columns[feature].items()})
            for feature in only or self._columns
        }

    def write(self, name: str) -> None:
        weights_file(name).parent.mkdir(exist_ok=True)
        cues = list(self._rows)
        # The weights are rounded to small integers, since further digits would fill most of the file and
        # change no answer.
        step = float(np.abs(self.matrix).max()) / (127 if cues else 32_767)
        np.savez_compressed(
            weights_file(name),
            labels=np.array(self.labels),
            cues=np.frombuffer("\n".join(cues).encode(), np.uint8),
            steps=np.round(self.matrix / step).astype(np.int8 if cues else np.int16),
            step=np.float32(step) * (self._step if cues else 1),
        )


def normalised(scores: dict[str, float]) -> dict[str, float]:
    top = max(scores.values())
    total = top + math.log(sum(math.exp(score - top) for score in scores.values()))
    return {value: score - total for value, score in scores.items()}


def weights_file(name: str) -> Path:
    return paths.DICTIONARIES / "models" / "inflection" / f"{name}.npz"


def read_weights(name: str) -> Weights | None:
    if not weights_file(name).exists():
        return None
    with np.load(weights_file(name)) as file:
        cues = file["cues"].tobytes().decode()
        return Weights(file["labels"].tolist(), file["steps"], cues.split("\n") if cues else (), file["step"])
