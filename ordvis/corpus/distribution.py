"""The distributional thesaurus and the embeddings, from a matrix of word-by-context counts."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

TOP_CONTEXTS = 1000
TOP_SIMILAR = 200
# Finding similar words takes time in the square of their number.
_WORDS_COMPARED = 30_000
_DENSE_CONTEXTS = 768
_BLOCK = 512
_DIMENSIONS = 256
_SPARE_DIMENSIONS = 32
_POWER_STEPS = 2
# Flattening the contexts' frequencies keeps rare ones from getting the highest PMI.
_SMOOTHING = 0.75
_SINGULAR_POWER = 0.5

Singles = NDArray[np.float32]


class Cooccurrence(NamedTuple):
    """Words are rows, commonest first. The sums are from before rare pairs were dropped."""

    counts: sparse.csr_array
    word_sums: Singles
    context_sums: Singles


class Ranked(NamedTuple):
    """Compressed sparse rows, each with its best entry first."""

    starts: NDArray[np.uint32]
    columns: NDArray[Any]
    values: NDArray[Any]


def _pmi(pairs: Cooccurrence, smoothing: float = 1.0) -> Singles:
    weights = pairs.context_sums**smoothing
    expected = (weights / weights.sum())[pairs.counts.indices]
    expected *= np.repeat(pairs.word_sums, np.diff(pairs.counts.indptr))
    return np.asarray(np.log2(pairs.counts.data / expected), np.float32)


def _ranked(columns: list[NDArray[Any]], values: list[NDArray[Any]]) -> Ranked:
    starts = np.cumsum([0, *map(len, columns)]).astype(np.uint32)
    return Ranked(starts, np.concatenate(columns), np.concatenate(values))


def top_contexts(pairs: Cooccurrence) -> Ranked:
    """Each word's contexts with the highest positive LMI (count × PMI), and their counts."""
    lmi = pairs.counts.data * _pmi(pairs)
    columns, counts = [], []
    for start, end in zip(pairs.counts.indptr[:-1], pairs.counts.indptr[1:], strict=True):
        best = start + np.argsort(-lmi[start:end], kind="stable")[:TOP_CONTEXTS]
        best = best[lmi[best] > 0]
        columns.append(pairs.counts.indices[best])
        counts.append(pairs.counts.data[best])
    return _ranked(columns, counts)


def similar_words(top: Ranked, contexts: int) -> Ranked:
    """For each common word, the others that share most of its top contexts, and how many they share."""
    words = min(len(top.starts) - 1, _WORDS_COMPARED)
    used = top.columns[: top.starts[words]]
    has = sparse.csr_array(
        (np.ones(len(used), np.float32), used, top.starts[: words + 1].astype(np.int32)), (words, contexts)
    )
    # Contexts that very many words have would make the sparse product slower than a dense one.
    by_spread = np.argsort(-np.bincount(used, minlength=contexts), kind="stable")
    common, rare = has[:, by_spread[:_DENSE_CONTEXTS]].toarray(), has[:, by_spread[_DENSE_CONTEXTS:]]
    rare_by_context = rare.T.tocsr()
    # A tie goes to the commoner word.
    precedence = np.arange(words, dtype=np.int32)[::-1]
    columns, overlaps = [], []
    for start in range(0, words, _BLOCK):
        block = slice(start, start + _BLOCK)
        shared = common[block] @ common.T + (rare[block] @ rare_by_context).toarray()
        np.fill_diagonal(shared[:, start:], 0)
        ranks = shared.astype(np.int32) * words + precedence
        ranks.partition(max(0, words - TOP_SIMILAR))
        for row in np.sort(ranks[:, -TOP_SIMILAR:])[:, ::-1]:
            overlap, place = np.divmod(row[row >= words], words)
            columns.append(precedence[place])
            overlaps.append(overlap)
    return _ranked(columns, overlaps)


def embeddings(pairs: Cooccurrence) -> tuple[NDArray[np.int8], NDArray[np.int8]]:
    """Word and context vectors in one space: a randomised, truncated SVD of smoothed positive PMI."""
    matrix = pairs.counts.copy()
    matrix.data = np.maximum(_pmi(pairs, _SMOOTHING), 0)
    matrix.eliminate_zeros()
    width = min(_DIMENSIONS + _SPARE_DIMENSIONS, *matrix.shape)
    basis = np.random.default_rng(0).standard_normal((matrix.shape[0], width), np.float32)
    for _ in range(_POWER_STEPS + 1):
        basis = linalg.qr(matrix @ (matrix.T @ basis), mode="economic", overwrite_a=True)[0]
    projected = matrix.T @ basis
    squares, rotation = linalg.eigh((projected.T @ projected).astype(np.float64))
    leading = np.argsort(-squares)[:_DIMENSIONS]
    leading = leading[squares[leading] > 1e-6 * squares.max()]
    scaled = (rotation[:, leading] * squares[leading] ** ((_SINGULAR_POWER - 1) / 2)).astype(np.float32)
    context_vectors = projected @ scaled
    word_vectors = basis @ (scaled * np.sqrt(squares[leading]).astype(np.float32))
    # Rounding errors would give a direction to a word that has no context.
    word_vectors[np.diff(matrix.indptr) == 0] = 0
    return _in_bytes(word_vectors), _in_bytes(context_vectors)


def _in_bytes(vectors: Singles) -> NDArray[np.int8]:
    """Scale each vector to fill the int8 range. Only its direction is kept."""
    vectors *= 127 / np.maximum(np.abs(vectors).max(axis=1, keepdims=True, initial=0), 1e-9)
    return vectors.round(out=vectors).astype(np.int8)
