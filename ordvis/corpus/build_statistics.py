"""Building the statistics from a corpus that has been read into numbers."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from tqdm import tqdm

from ordvis.corpus import distribution
from ordvis.corpus.array_file import find
from ordvis.corpus.chunks import Running
from ordvis.corpus.counting import Counting
from ordvis.corpus.disk_counter import Counted, tally
from ordvis.corpus.statistics import RELATION_BITS
from ordvis.corpus.table import encode_counts
from ordvis.corpus.terms import END_KEY, LONGEST_NGRAM, POSITIONS, Keys, Places, neighbours, ngram_keys

# These limits, not the size of the corpus, bound the memory and the file.
_MOST_NGRAMS = {1: 2_000_000, 2: 12_000_000, 3: 12_000_000, 4: 6_000_000, 5: 4_000_000}
_MOST_WORDS = 1 << 16
_MOST_CONTEXTS = 1 << 17
_MOST_PAIRS = 24_000_000
_CONTEXTS_PER_TERM = 6
# Dependency contexts are used if at least this share of the words are in parsed sentences.
_PARSED_SHARE = 0.9

Arrays = dict[str, NDArray[Any]]


def build_statistics(counting: Counting, folder: Path) -> tuple[dict[str, Any], Arrays]:
    """The header and the arrays of the file that ``Statistics`` reads."""
    is_parsed = bool(counting.relations) and counting.parsed_words >= _PARSED_SHARE * counting.words
    common = [name for name, _ in counting.relations.most_common(1 << RELATION_BITS - 1)]
    relations = [side + name for name in common for side in "><"] if is_parsed else list(POSITIONS)
    arrays: Arrays = {}
    with tqdm(desc="Statistics", total=LONGEST_NGRAM + 3) as bar:
        unigrams = _ngrams(counting, 1, folder)
        words = unigrams.keys[np.argsort(-unigrams.counts, kind="stable")[:_MOST_WORDS]]
        arrays["word_keys"], arrays["word_ids"] = np.sort(words), np.argsort(words).astype(np.uint16)
        contexts, pairs = _cooccurrence(counting, arrays, relations if is_parsed else None, folder)
        arrays |= {"contexts": contexts, "word_sums": pairs.word_sums, "context_sums": pairs.context_sums}
        bar.update()
        arrays |= _thesaurus(pairs)
        bar.update()
        arrays["word_vectors"], arrays["context_vectors"] = distribution.embeddings(pairs)
        del pairs
        bar.update()
        for length in range(1, LONGEST_NGRAM + 1):
            keys, counts = unigrams if length == 1 else _ngrams(counting, length, folder)
            arrays[f"ngram_keys_{length}"], arrays[f"ngram_counts_{length}"] = keys, encode_counts(counts)
            bar.update()
    about = {
        "terms": counting.terms,
        "contexts": "dependency" if is_parsed else "positional",
        "relations": relations,
        "given_lemmas": counting.has_given_lemmas,
    }
    return about, arrays


def _ngrams(counting: Counting, length: int, folder: Path) -> Counted:
    def within_sentences(text: Running) -> Keys:
        keys = text.keys[text.sequence]
        if length == 1:
            # The first term only repeats the end of the piece before.
            return keys[1:]
        joined = ngram_keys(keys, length)
        ends = np.cumsum(keys == END_KEY)
        return np.compress(ends[length - 2 :][: len(joined)] == ends[: len(joined)], joined)

    return tally(map(within_sentences, counting.running()), counting.terms, _MOST_NGRAMS[length], folder)


def _occurrences(
    counting: Counting, vocabulary: Arrays, relations: list[str] | None
) -> Iterator[tuple[Places, Places]]:
    """Yield words and the contexts that they occur in.

    A context is a word's number, with the number of a relation in its low bits.
    """
    numbers = {name: number for number, name in enumerate(relations or ())}
    for text in counting.running():
        places, found = find(vocabulary["word_keys"], text.keys)
        ids = np.where(found, vocabulary["word_ids"][places].astype(np.intp), -1)
        links: list[tuple[Any, Places, Places]]
        if relations is None:
            sequence = ids[text.sequence]
            around = neighbours(text.is_content[text.sequence], text.keys[text.sequence] == END_KEY)
            links = [(relation, sequence[here], sequence[there]) for relation, here, there in around]
        else:
            heads, dependents = ids[text.arcs[:, 0]], ids[text.arcs[:, 2]]
            down = np.array([numbers.get(f">{name}", -2) for name in text.relations], np.intp)[
                text.arcs[:, 1]
            ]
            links = [(down, heads, dependents), (down + 1, dependents, heads)]
        for relation, words, others in links:
            known = (words >= 0) & (others >= 0) & (relation >= 0)
            yield words[known], (others << RELATION_BITS | relation)[known]


def _cooccurrence(
    counting: Counting, vocabulary: Arrays, relations: list[str] | None, folder: Path
) -> tuple[NDArray[np.uint32], distribution.Cooccurrence]:
    word_sums = np.zeros(len(vocabulary["word_keys"]))
    seen = (contexts.astype(np.uint64) for _, contexts in _occurrences(counting, vocabulary, relations))
    contexts = tally(seen, counting.terms, _MOST_CONTEXTS, folder)
    # A lookup table is much faster than a search, and only the pages of it that are used take memory.
    columns = np.zeros(len(word_sums) << RELATION_BITS, np.int32)
    columns[contexts.keys] = np.arange(len(contexts.keys)) + 1

    def cells() -> Iterator[Keys]:
        for words, around in _occurrences(counting, vocabulary, relations):
            column = columns[around]
            words, column = words[column > 0], column[column > 0] - 1
            word_sums[:] += np.bincount(words, minlength=len(word_sums))
            yield (words << 32 | column).astype(np.uint64)

    keys, counts = tally(cells(), counting.terms * _CONTEXTS_PER_TERM // 2, _MOST_PAIRS, folder)
    starts = np.searchsorted(keys, np.arange(len(word_sums) + 1, dtype=np.uint64) << np.uint64(32))
    matrix = sparse.csr_array(
        (counts, keys.astype(np.int32), starts.astype(np.int32)), (len(word_sums), len(contexts.keys))
    )
    pairs = distribution.Cooccurrence(matrix, word_sums.astype(np.float32), contexts.counts)
    return contexts.keys.astype(np.uint32), pairs


def _thesaurus(pairs: distribution.Cooccurrence) -> Arrays:
    top = distribution.top_contexts(pairs)
    similar = distribution.similar_words(top, len(pairs.context_sums))
    return {
        "top_starts": top.starts,
        "top_contexts": top.columns.astype(np.uint32),
        "top_counts": encode_counts(top.values),
        "similar_starts": similar.starts,
        "similar_words": similar.columns.astype(np.uint16),
    }
