"""Building an association table of a given size from a corpus, and the statistics beside it."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse.linalg import eigsh
from tqdm import tqdm

from ordvis.corpus.build_statistics import Arrays, build_statistics
from ordvis.corpus.counting import BUCKETS, MOST_TERMS, Counting, Pairs
from ordvis.corpus.sources import Piece, pieces
from ordvis.corpus.statistics import remove_statistics, statistics_beside, write_statistics
from ordvis.corpus.table import encode_counts, write_table
from ordvis.errors import UserError
from ordvis.util.vectors import unit_rows

_DIMENSIONS = 128
# The vectors are computed from more pairs than the file has room for.
_PAIRS_FOR_VECTORS = 8_000_000
_BYTES_PER_PAIR = 4
_HEADER_BYTES = 4096
# In a corpus smaller than this, pairs that occur only once are kept too.
_SMALL_CORPUS_WORDS = 1_000_000


# A function that parses plain text and yields CoNLL-U, a part at a time.
Parser = Callable[[str], Iterable[str]]


def build_table(
    files: Sequence[Path],
    output: Path,
    language: str,
    size: int,
    encoding: str = "utf-8",
    credit: str = "",
    *,
    with_statistics: bool = False,
    parser: Parser | None = None,
) -> dict[str, object]:
    """Write a table of at most ``size`` bytes, showing progress on standard error, and describe it."""
    output.parent.mkdir(parents=True, exist_ok=True)
    # The scratch folder is beside the output, because the system's temporary folder may be held in memory.
    with tempfile.TemporaryDirectory(prefix=".counting-", dir=output.parent) as folder:
        counting = Counting(Path(folder), language, with_statistics)
        with tqdm(
            desc="Reading", total=sum(f.stat().st_size for f in files), unit="B", unit_scale=True
        ) as bar:
            read = (piece for file in files for piece in pieces(file, encoding, bar.update))
            counting.read(_parsed(read, parser) if parser else read)
        arrays = _table_arrays(counting, size, credit)
        statistics = build_statistics(counting, Path(folder)) if with_statistics else None
    about = {
        "language": language,
        "words": counting.words,
        "pairs": len(arrays["partners"]),
        "credit": credit,
    }
    # New statistics replace the old ones in one step. If none were built, the old ones are removed, since
    # they would be mistaken for this corpus's.
    if statistics:
        header = {"language": language, "words": counting.words, "credit": credit, **statistics[0]}
        write_statistics(statistics_beside(output), header, statistics[1])
    write_table(output, about, arrays)
    if not statistics:
        remove_statistics(statistics_beside(output))
    return about


def _parsed(read: Iterable[Piece], parser: Parser) -> Iterator[Piece]:
    for piece in read:
        if piece.is_conllu:
            yield piece
        else:
            yield from (Piece(piece.name, rows, is_conllu=True) for rows in parser(piece.text))


def _table_arrays(counting: Counting, size: int, credit: str) -> Arrays:
    by_frequency = sorted(counting.counts, key=lambda term: (-counting.counts[term], term))
    terms = by_frequency[: min(MOST_TERMS, size // 250)]
    with tqdm(desc="Counting", total=counting.chunks) as bar:
        counting.sort_pairs(terms, bar.update)
    pairs = _merge(counting, map(counting.bucket, tqdm(range(BUCKETS), desc="Merging")))
    if not len(pairs.first):
        raise UserError(
            "No line of the corpus has two content words, so there are no word pairs to count. Use a corpus "
            "of whole sentences."
        )

    arrays: Arrays = {
        "terms": np.frombuffer("\n".join(terms).encode(), np.uint8),
        "counts": np.array([counting.counts[term] for term in terms], np.float32),
        "narrow_sums": counting.narrow_sums[: len(terms)].astype(np.float32),
        "wide_sums": counting.wide_sums[: len(terms)].astype(np.float32),
        "vectors": _vectors(counting, pairs, min(len(terms), size // 4 // _DIMENSIONS)),
    }
    used = _HEADER_BYTES + 6 * len(credit) + 4 * len(terms) + sum(array.nbytes for array in arrays.values())
    pairs = _strongest(counting, pairs, max(1, (size - used) // _BYTES_PER_PAIR))
    order = np.lexsort((pairs.second, pairs.first))
    arrays["starts"] = np.searchsorted(pairs.first[order], np.arange(len(terms) + 1)).astype(np.uint32)
    arrays["partners"] = pairs.second[order]
    arrays["narrow"], arrays["wide"] = encode_counts(pairs.narrow[order]), encode_counts(pairs.wide[order])
    return arrays


def _take(pairs: Pairs, which: NDArray[Any]) -> Pairs:
    return Pairs(pairs.first[which], pairs.second[which], pairs.narrow[which], pairs.wide[which])


def _join(parts: list[Pairs]) -> Pairs:
    return Pairs(*(np.concatenate(column) for column in zip(*parts, strict=True)))


def _merge(counting: Counting, buckets: Iterable[Pairs]) -> Pairs:
    least = 1 if counting.words < _SMALL_CORPUS_WORDS else 2
    kept: list[Pairs] = []
    for pairs in buckets:
        kept.append(_take(pairs, pairs.wide >= least))
        if sum(len(part.first) for part in kept) > 1.25 * _PAIRS_FOR_VECTORS:
            kept = [_strongest(counting, _join(kept), _PAIRS_FOR_VECTORS)]
    return _strongest(counting, _join(kept), _PAIRS_FOR_VECTORS)


def _wide_pmi(counting: Counting, pairs: Pairs) -> NDArray[np.float32]:
    sums = (counting.wide_sums / np.sqrt(max(counting.wide_sums.sum(), 1.0))).astype(np.float32)
    return np.asarray(np.log2(pairs.wide / sums[pairs.first] / sums[pairs.second]))


def _strongest(counting: Counting, pairs: Pairs, most: int) -> Pairs:
    """Keep the pairs with the highest count × PMI, so that rare but strongly associated pairs stay.

    The PMI has a floor, so that very frequent pairs stay too.
    """
    if len(pairs.first) <= most:
        return pairs
    strength = pairs.wide * np.maximum(_wide_pmi(counting, pairs), 0.25)
    return _take(pairs, np.sort(np.argpartition(-strength, most)[:most]))


def _vectors(counting: Counting, pairs: Pairs, terms: int) -> NDArray[np.int8]:
    """The leading eigenvectors of the positive PMI matrix of the commonest terms."""
    if terms <= 2 * _DIMENSIONS:
        return np.zeros((0, _DIMENSIONS), np.int8)
    pairs = _take(pairs, pairs.second < terms)
    weights = np.maximum(_wide_pmi(counting, pairs), 0)
    half = sparse.csr_array((weights, (pairs.first, pairs.second)), shape=(terms, terms))
    if not half.count_nonzero():
        return np.zeros((0, _DIMENSIONS), np.int8)
    start = np.random.default_rng(0).random(terms, dtype=np.float32)
    values, vectors = eigsh(half + half.T, k=_DIMENSIONS + 1, which="LA", v0=start, tol=1e-3)
    # The largest eigenvector only tells frequent words from rare ones.
    scaled = unit_rows(vectors[:, :-1] * np.abs(values[:-1]) ** 0.25) * (counting.wide_sums[:terms, None] > 0)
    peaks = np.maximum(np.abs(scaled).max(axis=1, keepdims=True), 1e-9)
    return np.asarray(np.round(127 * scaled / peaks), dtype=np.int8)
