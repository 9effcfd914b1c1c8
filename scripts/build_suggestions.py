"""Build the English lemma index and projection: python scripts/build_suggestions.py NTREX_FOLDER CORPUS...

ORDVIS_INSTANCE must have the encoder. Allow twenty minutes. The projection learns only from the half of the
news documents on which no figure is reported.
"""

import sys
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
import simplemma
import wordfreq
from numpy.typing import NDArray

from ordvis import paths
from ordvis.corpus.sources import chunks
from ordvis.encoder.lemma_index import FREQUENCY_WEIGHT, SHARPNESS, write_index
from ordvis.encoder.projection import PROJECTION_FILE, Projection, flattened
from ordvis.encoder.runtime import Encoder
from ordvis.encoder.usage import usage_of
from ordvis.encoder.word_vectors import Vectors, summed_uses, useful_sentences, vectors_at
from ordvis.evaluation.folds import is_reported_group
from ordvis.evaluation.lines import lines_of
from ordvis.evaluation.word_links import linked_words
from ordvis.lexicon.formats import starter
from ordvis.nlp.lang import language_for
from ordvis.nlp.lang.lemmatiser import TERM
from ordvis.nlp.segmentation import word_spans
from ordvis.resources import encoder_model
from ordvis.resources.bundled import bundled_lists
from ordvis.resources.lemma_indexes import shipped_index
from ordvis.util.vectors import unit_rows

_ENGLISH = language_for("en")
_NEWS = "nno dan deu spa fra ita por nld swe pol ces rus ukr fin tur arb kor fas".split()  # noqa: SIM905
_TERMS, _DIMENSIONS, _RIVALS = 24_000, 192, 48
# The weights of layers 8 and 12. Layer 8 distinguishes words better, while layer 12 is more about the whole
# sentence.
_LAYER_WEIGHTS = (1.0, 0.6)
_SURE_LINK = 0.6


class Vocabulary(NamedTuple):
    terms: list[str]
    # The encoder's vectors: summed over the term's uses, and for the term alone.
    sums: Vectors
    alone: Vectors
    frequencies: list[float]
    # The share of each term's uses that are capitalised, not counting those that begin a sentence.
    capitalised: list[float]


def vocabulary_of(encoder: Encoder, files: Sequence[Path]) -> Vocabulary:
    lines = (line for file in files for chunk in chunks(file, "utf-8", int) for line in chunk.split("\n"))
    sentences = [s for line in lines for s in simplemma.split_sentences(line, "en") if 30 <= len(s) < 140]
    frequencies: dict[str, float] = {}
    for word, frequency in wordfreq.get_frequency_dict("en", "large").items():
        if frequency >= 1.5e-7 and word.isalpha() and word.isascii():
            term = _ENGLISH.lemmatiser.term(word)[0]
            frequencies[term] = frequencies.get(term, 0.0) + frequency
    lower, upper = Counter[str](), Counter[str]()
    for word in (word for sentence in sentences for word in TERM.findall(sentence)[1:]):
        (lower if word.islower() else upper)[_ENGLISH.lemmatiser.term(word)[0]] += 1
    terms = [
        term
        for term in sorted(frequencies, key=lambda term: -frequencies[term])
        if lower[term] >= max(1, 0.1 * upper[term]) or (upper[term] >= 3 and frequencies[term] > 3e-6)
    ][:_TERMS]
    chosen = useful_sentences(sentences, _ENGLISH.lemmatiser, terms)
    return Vocabulary(
        terms,
        summed_uses(encoder, _ENGLISH.lemmatiser, terms, chosen)[0],
        encoder.phrases(terms),
        [frequencies[term] for term in terms],
        [upper[term] / (upper[term] + lower[term]) for term in terms],
    )


def linked_vectors(encoder: Encoder, folder: Path) -> list[tuple[str, Vectors]]:
    """English words, each with the vector of a foreign word that is linked to it."""

    def words(line: str) -> tuple[list[str], Vectors]:
        spans = list(word_spans(line))
        return [line[start:end] for start, end in spans], vectors_at(encoder.sentence(line), spans)

    english, documents = lines_of(folder / "eng.txt"), lines_of(folder / "documents.txt")
    usage, found = usage_of("en"), []
    for turn, name in enumerate(_NEWS):
        lines = list(zip(lines_of(folder / f"{name}.txt"), english, documents, strict=True))[turn % 2 :: 2]
        for line, original, document in lines:
            (own, vectors), (others, other_vectors) = words(line), words(original)
            if own and others and not is_reported_group(document):
                cosines = np.einsum("ilk,jlk->ij", usage.project(vectors), usage.project(other_vectors)) / 2
                is_function = np.array([word.lower() in _ENGLISH.grammar.function_words for word in others])
                links = linked_words(cosines, np.zeros(cosines.shape, bool), is_function).items()
                found += [
                    (others[other], vectors[at])
                    for at, other in links
                    if cosines[at, other] >= _SURE_LINK and own[at].lower() != others[other].lower()
                ]
    return found


def _lemmas(vocabulary: Vocabulary) -> dict[int, str]:
    """The spelling of each term that may be suggested, by row. A name must be in a starter dictionary."""
    rows = (row for pair, file in bundled_lists().items() if pair[1] == "en" for row in starter.rows_of(file))
    listed = {text for row in rows for text in row.translations.split(", ")}
    found = {}
    for row, term in enumerate(vocabulary.terms):
        classes = _ENGLISH.grammar.function_words.get(term, ())
        # simplemma makes up a few lemmas, such as "develope".
        is_real = wordfreq.word_frequency(term, "en") > 0.02 * vocabulary.frequencies[row]
        if "AUX" in classes and (lemma := _ENGLISH.lemmatiser.guess(term)) in _ENGLISH.grammar.auxiliaries:
            found[row] = lemma
        elif vocabulary.capitalised[row] > 0.8 and term not in listed:
            found |= {row: term.capitalize()} if term.capitalize() in listed else {}
        elif term in listed or classes or (is_real and len(term) > 2 and _ENGLISH.lemmatiser.is_known(term)):
            found[row] = "a" if term == "an" else term
    return found


def _whitening(rows: Vectors) -> Vectors:
    """A projection that scales down the directions in which the words' vectors vary most."""
    weights = np.repeat(_LAYER_WEIGHTS, rows.shape[1] // 2)
    spreads, directions = np.linalg.eigh(np.cov((rows * weights).T))
    axes = directions[:, -_DIMENSIONS:] / spreads[-_DIMENSIONS:] ** 0.3
    return np.asarray(axes * weights[:, None], np.float32)


def _tuned(
    start: Vectors, inputs: Vectors, right: NDArray[np.int64], targets: Vectors, bonuses: Vectors
) -> Vectors:
    """Tune the projection with Adam, on a softmax over each word's nearest lemmas.

    The last column of ``inputs`` is a constant, for the offset.
    """
    batches = np.array_split(np.random.default_rng(0).permutation(len(inputs)), len(inputs) // 256)
    rivals = []
    for batch in batches:
        near = np.argpartition(-(unit_rows(inputs[batch] @ start) @ targets.T + bonuses), _RIVALS)[
            :, :_RIVALS
        ]
        missed = ~(near == right[batch, None]).any(axis=1)
        near[missed, 0] = right[batch][missed]
        rivals.append(near)
    matrix, scale = start.copy(), float(np.sqrt((start**2).mean()))
    mean, square = np.zeros_like(start), np.zeros_like(start)
    for step, (batch, near) in enumerate(zip(batches * 2, rivals * 2, strict=True), 1):
        raw = inputs[batch] @ matrix
        queries, nearby = unit_rows(raw), targets[near]
        scores = SHARPNESS * ((nearby @ queries[:, :, None])[:, :, 0] + bonuses[near])
        masses = np.exp(scores - scores.max(axis=1, keepdims=True))
        errors = masses / masses.sum(axis=1, keepdims=True) - (near == right[batch, None])
        pull = (errors[:, None, :] @ nearby)[:, 0]
        pull -= queries * (pull * queries).sum(axis=1, keepdims=True)
        gradient = inputs[batch].T @ (pull / np.linalg.norm(raw, axis=1, keepdims=True))
        mean, square = 0.9 * mean + 0.1 * gradient, 0.99 * square + 0.01 * gradient**2
        rate = scale * (0.01 if step <= len(batches) else 0.005)
        matrix -= rate * (mean / (1 - 0.9**step)) / (np.sqrt(square / (1 - 0.99**step)) + 1e-8)
    return matrix


def write_models(vocabulary: Vocabulary, links: Sequence[tuple[str, Vectors]]) -> None:
    uses, alone = flattened(vocabulary.sums), flattened(vocabulary.alone)
    centre, axes = uses.mean(axis=0), _whitening(uses)
    targets, alone = unit_rows((uses - centre) @ axes), alone - alone.mean(axis=0)
    alone_matrix = np.linalg.solve(
        alone.T @ alone + 6 * np.eye(len(axes), dtype=np.float32), alone.T @ targets
    )
    targets = unit_rows(targets + 0.4 * unit_rows(alone @ alone_matrix))
    lemmas = _lemmas(vocabulary)
    kept = list(lemmas)
    frequencies = [vocabulary.frequencies[row] for row in kept]
    write_index(shipped_index("en"), list(lemmas.values()), targets[kept], frequencies)
    numbers = {vocabulary.terms[row]: number for number, row in enumerate(kept)}
    known = [
        (numbers[term], v) for word, v in links if (term := _ENGLISH.lemmatiser.term(word)[0]) in numbers
    ]
    inputs = flattened(np.array([vector for _, vector in known], np.float32)) - centre
    tuned = _tuned(
        np.vstack([axes, np.zeros(_DIMENSIONS, np.float32)]),
        np.column_stack([inputs, np.full(len(inputs), 0.2, np.float32)]),
        np.array([number for number, _ in known]),
        targets[kept],
        FREQUENCY_WEIGHT * np.log(frequencies).astype(np.float32),
    )
    Projection(tuned[:-1], 0.2 * tuned[-1] - centre @ tuned[:-1], alone_matrix).save(PROJECTION_FILE)


if __name__ == "__main__":
    opened = Encoder(encoder_model.folder(paths.instance_folder()))
    write_models(
        vocabulary_of(opened, list(map(Path, sys.argv[2:]))), linked_vectors(opened, Path(sys.argv[1]))
    )
