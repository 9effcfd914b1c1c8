"""Linking the words of a line to those of its translation, to get training labels for every word.

The links are made automatically, from the encoder's vectors, the dictionary and word order. Any figure that
is measured on them must say so.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ordvis.corpus.table import Floats
from ordvis.encoder.runtime import Encoder
from ordvis.encoder.usage import usage_of
from ordvis.encoder.word_vectors import vectors_at
from ordvis.evaluation.all_words import lemma_of
from ordvis.evaluation.cases import Case, answer_key
from ordvis.lexicon.model import CLOSED_CLASSES
from ordvis.lexicon.spelling import fold
from ordvis.nlp.segmentation import word_spans
from ordvis.nlp.tokens import AnalysedToken
from ordvis.pair import Pair
from ordvis.ranking.candidates import candidates_of
from ordvis.ranking.click import Click

# Two unrelated words of a line and its translation have a cosine of about 0.4.
_LEAST_SCORE, _ANCHOR_SCORE = 0.55, 0.75
_RELATED_CLASSES = (("ADP", "SCONJ", "PART"), ("DET", "PRON"), ("AUX", "VERB"), ("CCONJ", "SCONJ", "ADV"))
_LISTED_BONUS = 0.22
# The penalty for each position that a link is away from its expected place, for a content word and for a
# function word.
_STEP_COSTS = (0.02, 0.07)
_MOST_STEPS = 6


def linked_words(
    cosines: Floats, listed: NDArray[np.bool_], is_function: NDArray[np.bool_]
) -> dict[int, int]:
    """Link words one to one, as a map from a word's index to the index of a word in the translation.

    ``cosines`` and ``listed`` have a row for each word and a column for each word of the translation.
    ``is_function`` has a value for each column.
    """
    scores = cosines + _LISTED_BONUS * listed
    anchors = _best_first(np.where(is_function, -1.0, scores), _ANCHOR_SCORE)
    steps = np.minimum(_steps_from_expected(anchors, *scores.shape), _MOST_STEPS)
    return _best_first(scores - steps * np.where(is_function, _STEP_COSTS[1], _STEP_COSTS[0]), _LEAST_SCORE)


def _best_first(scores: Floats, least: float) -> dict[int, int]:
    left, links = scores.copy(), {}
    while left.size and left.max() >= least:
        word, other = divmod(int(left.argmax()), left.shape[1])
        links[word] = other
        left[word], left[:, other] = -1.0, -1.0
    return links


def _steps_from_expected(anchors: dict[int, int], words: int, others: int) -> Floats:
    """The distance of each possible link from the position that the nearest confident links predict."""
    ordered = [(-1, -1), *sorted(anchors.items()), (words, others)]
    rows = []
    for word in range(words):
        near = [*[a for a in ordered if a[0] < word][-1:], *[a for a in ordered if a[0] > word][:2]]
        expected = np.array([other + word - own for own, other in near])
        rows.append(np.abs(np.arange(others)[:, None] - expected).min(axis=1))
    return np.array(rows, np.float64).reshape(words, others)


def linked_cases(pair: Pair, encoder: Encoder, line: str, reference: str, document: str) -> Iterator[Case]:
    """A case for each word of the line except names. A word with no link has no right answer."""
    tokens, spans = list(pair.analyser.tokens(line)), list(word_spans(reference))
    if not (tokens and spans):
        return
    words = [reference[start:end] for start, end in spans]
    lemmas = [lemma_of(pair.target_language, word) for word in words]
    usage, closed = usage_of(pair.target), pair.target_language.grammar.function_words
    own = usage.project(vectors_at(encoder.sentence(line), [token.span for token in tokens]))
    cosines = np.einsum("ilk,jlk->ij", own, usage.project(vectors_at(encoder.sentence(reference), spans))) / 2
    places = [_places_of_translations(pair, token, lemmas) for token in tokens]
    listed = np.array([[at in found for at in range(len(words))] for found in places])
    # Function words look much alike to the encoder, so only those of related classes may be linked.
    fitting = np.array(
        [[_may_link(token, closed.get(word.lower(), ())) for word in words] for token in tokens]
    )
    is_function = np.array([word.lower() in closed for word in words])
    # A contraction such as "del" stands for its preposition, so it is not linked to an article even if the
    # dictionary lists that.
    is_preposition = np.array([[token.analyses[0].pos == "ADP"] for token in tokens])
    allowed = fitting | (listed & ~(is_preposition & is_function))
    links = linked_words(np.where(allowed, cosines, -1.0), listed, is_function)
    for at, token in enumerate(tokens):
        analysis, span, other = token.analyses[0], token.span, links.get(at)
        if analysis.pos != "PROPN" and line[slice(*span)].isalpha():
            right = [] if other is None else [words[other], lemmas[other], *places[at].get(other, ())]
            gold = dict.fromkeys(map(answer_key, right), 1.0)
            yield Case(
                Click(line, span), fold(analysis.lemma), analysis.pos, gold, document, "".join(right[:1])
            )


def _may_link(token: AnalysedToken, classes: Sequence[str]) -> bool:
    pos = token.analyses[0].pos
    if not classes:
        return pos not in CLOSED_CLASSES
    return any(pos in group and not set(classes).isdisjoint(group) for group in _RELATED_CLASSES)


def _places_of_translations(pair: Pair, token: AnalysedToken, lemmas: list[str]) -> dict[int, list[str]]:
    """Map the index of each word in the reference to the token's translations that cover it."""
    analyses = [
        *([token.unit.analysis] if token.unit else []),
        *token.analyses[0].parts[-1:],
        *token.analyses,
    ]
    places = defaultdict(list)
    for candidate in candidates_of(pair, analyses, None):
        phrase = [lemma_of(pair.target_language, word) for word in candidate.text.split()]
        for start in (at for at in range(len(lemmas)) if lemmas[at : at + len(phrase)] == phrase):
            for at in range(start, start + len(phrase)):
                places[at].append(candidate.text)
    return places
