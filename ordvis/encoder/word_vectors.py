"""The encoder's raw vectors for words: in a sentence, and as the mean over a lemma's uses."""

import random
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ordvis.encoder.runtime import Encoded, Encoder
from ordvis.nlp.lang.lemmatiser import TERM, Lemmatiser
from ordvis.util.vectors import unit_rows

Vectors = NDArray[np.float32]
_USES = 12


def vectors_at(encoded: Encoded, spans: Sequence[tuple[int, int]]) -> Vectors:
    """[spans, layers, width]: the direction of the pieces that each span touches."""
    starts, ends = np.array(spans).reshape(-1, 2).T[:, :, None]
    touched = (encoded.spans[:, 0] < ends) & (encoded.spans[:, 1] > starts)
    return unit_rows(np.tensordot(touched.astype(np.float32), encoded.states, 1))


def useful_sentences(
    sentences: Iterable[str], lemmatiser: Lemmatiser, wanted: Collection[str]
) -> Iterator[str]:
    """Choose a small set of sentences that together use each wanted term often enough.

    The sentences with the most terms that still need uses are chosen first.
    """
    uses: Counter[str] = Counter()
    terms = set(wanted)
    left = [(s, tuple({lemmatiser.term(word)[0] for word in TERM.findall(s)} & terms)) for s in sentences]
    random.Random(0).shuffle(left)
    for least, enough in ((5, _USES), (4, _USES), (3, _USES), (2, _USES - 2), (1, _USES // 2)):
        passed_over = []
        for sentence, own in left:
            if sum(uses[term] < enough for term in own) >= least:
                uses.update(own)
                yield sentence
            else:
                passed_over.append((sentence, own))
        left = passed_over


def summed_uses(
    encoder: Encoder, lemmatiser: Lemmatiser, terms: Sequence[str], sentences: Iterable[str]
) -> tuple[Vectors, NDArray[np.int64]]:
    """For each term, the sum of its vectors in the sentences, and their number."""
    rows = {term: row for row, term in enumerate(terms)}
    sums = np.zeros((len(terms), *encoder.phrases([""]).shape[1:]), np.float32)
    counts = np.zeros(len(terms), np.int64)
    for sentence in sentences:
        found = [(rows.get(lemmatiser.term(word[0])[0]), word.span()) for word in TERM.finditer(sentence)]
        if known := [(row, span) for row, span in found if row is not None]:
            own, spans = map(list, zip(*known, strict=True))
            np.add.at(sums, own, vectors_at(encoder.sentence(sentence), spans))
            np.add.at(counts, own, 1)
    return sums, counts
