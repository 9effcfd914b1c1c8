"""The space in which a clicked word is compared with the lemmas of another language.

An English lemma's vector comes from its uses in real sentences. The projections into this space are the same
for all languages, and scripts/build_suggestions.py learns them.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from ordvis import paths
from ordvis.encoder.word_vectors import Vectors
from ordvis.util.vectors import unit_rows

PROJECTION_FILE = paths.DICTIONARIES / "models" / "projection.npz"


class Projection(NamedTuple):
    # For words in their sentences.
    matrix: Vectors
    offset: Vectors
    # For words encoded alone, which look unlike any word in a sentence.
    alone_matrix: Vectors

    def of_uses(self, vectors: Vectors) -> Vectors:
        """[words, layers, width] to unit rows."""
        return unit_rows(flattened(vectors) @ self.matrix + self.offset)

    def of_words_alone(self, vectors: Vectors) -> Vectors:
        """Project words that were encoded alone. Pass a whole vocabulary, since its mean is subtracted."""
        rows = flattened(vectors)
        return unit_rows((rows - rows.mean(axis=0)) @ self.alone_matrix)

    def save(self, path: Path) -> None:
        halved = {name: array.astype(np.float16) for name, array in self._asdict().items()}
        np.savez_compressed(path, allow_pickle=False, **halved)


def flattened(vectors: Vectors) -> Vectors:
    return unit_rows(vectors).reshape(len(vectors), -1)


@cache
def shipped_projection() -> Projection:
    with np.load(PROJECTION_FILE) as stored:
        return Projection(*(stored[name].astype(np.float32) for name in Projection._fields))
