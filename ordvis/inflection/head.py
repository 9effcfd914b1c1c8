"""Word class and features from the encoder's token vectors, by one linear layer for all languages."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache

import numpy as np
from numpy.typing import NDArray

from ordvis.encoder.runtime import LANGUAGES, LAYERS, Encoder
from ordvis.inflection.weights import WORD_CLASS, Labels, Weights, read_weights
from ordvis.nlp.segmentation import Span
from ordvis.nlp.tokens import AnalysedToken
from ordvis.pair import Pair

HEAD = "encoder"
# The power to which the head's probability is raised before it multiplies the tagger's.
STRENGTH = 1.0
# The head is slightly overconfident, so this is added to its probability for every class.
_LEAST = 0.005
# A word class that no dictionary gives is stated only if it has at least this probability.
_SURE = 0.9


def word_vectors(encoder: Encoder, sentence: str, spans: Sequence[Span]) -> NDArray[np.float32]:
    """For each word, the mean of its pieces in layers 8 and 12, and its last piece, which has the ending."""
    pieces, states = encoder.sentence(sentence)
    middle, top = states[:, LAYERS.index(8)], states[:, LAYERS.index(12)]
    vectors = np.zeros((len(spans), 3 * states.shape[2]), np.float32)
    for at, (start, end) in enumerate(spans):
        own = np.flatnonzero((pieces[:, 0] < end) & (pieces[:, 1] > start))
        if len(own):
            vectors[at] = np.concatenate([middle[own].mean(axis=0), top[own].mean(axis=0), middle[own[-1]]])
    return vectors


@cache
def shipped_head() -> Weights:
    head = read_weights(HEAD)
    assert head is not None
    return head


def scores_for(head: Weights, vectors: NDArray[np.floating], only: Sequence[str] = ()) -> list[Labels]:
    """The matrix's last row is the bias."""
    rows = vectors.astype(np.float32) @ head.matrix[:-1] + head.matrix[-1]
    return [head.log_probabilities(row, only) for row in rows]


def head_scores(
    pair: Pair, sentence: str, spans: Sequence[Span], only: Sequence[str] = ()
) -> list[Labels] | None:
    """Each word's log probabilities. None without an encoder, or for a language that it does not know."""
    if pair.encoder is None or pair.source.partition("-")[0] not in LANGUAGES or not spans:
        return None
    head, vectors = shipped_head(), word_vectors(pair.encoder, sentence, spans)
    # A model of another width is not the one that the head learned from.
    return scores_for(head, vectors, only) if vectors.shape[1] == len(head.matrix) - 1 else None


def with_encoder_classes(
    pair: Pair, text: str, sentence: Span, tokens: Sequence[AnalysedToken]
) -> list[AnalysedToken]:
    """The sentence's tokens, with their analyses weighed by the encoder too if it is installed."""
    spans = [token.span.shifted(-sentence.start) for token in tokens]
    if (scores := head_scores(pair, text[slice(*sentence)], spans, [WORD_CLASS])) is None:
        return list(tokens)
    return [reweighted(pair, token, own[WORD_CLASS]) for token, own in zip(tokens, scores, strict=True)]


def reweighted(
    pair: Pair, token: AnalysedToken, classes: dict[str, float], strength: float = STRENGTH
) -> AnalysedToken:
    """Multiply the tagger's probabilities by the head's, which ``classes`` gives as logarithms."""
    if len(token.analyses) == 1:
        return token
    chances = {pos: float(np.exp(score)) for pos, score in classes.items()}
    first = token.analyses[0]
    if first.pos != "PROPN" and pair.lexicon.word(first.lemma, first.pos):
        # Treebanks mark the words of "Ministry of Defence" as names, and a learner needs them translated.
        chances[first.pos] = max(chances.get(first.pos, 0.0), chances["PROPN"])
    weights = [a.weight * (chances.get(a.pos, 0.0) + _LEAST) ** strength for a in token.analyses]
    shares = [weight / sum(weights) for weight in weights]
    analyses = [
        replace(analysis, weight=share, pos_is_doubtful=analysis.pos_is_doubtful and share < _SURE)
        for analysis, share in zip(token.analyses, shares, strict=True)
    ]
    return replace(token, analyses=tuple(sorted(analyses, key=lambda analysis: -analysis.weight)))
