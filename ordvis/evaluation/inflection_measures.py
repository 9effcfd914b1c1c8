"""Measuring the accuracy of word classes and grammatical features on held-out treebank sentences."""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from ordvis.evaluation.inflection_training import words_of
from ordvis.evaluation.treebank import GoldSentence, GoldWord
from ordvis.inflection.features import joined_features
from ordvis.inflection.forms import form_at
from ordvis.inflection.head import reweighted, scores_for
from ordvis.inflection.weights import FEATURES, WORD_CLASS, Labels, Weights
from ordvis.nlp.segmentation import Span
from ordvis.nlp.tokens import AnalysedToken
from ordvis.pair import Pair


def _tagged(
    pair: Pair, sentences: Sequence[GoldSentence]
) -> Iterator[tuple[GoldWord, str, list[AnalysedToken], int | None]]:
    """Each treebank word with its sentence, the tagger's tokens, and the index of its token or None."""
    for sentence in sentences:
        tokens = pair.analyser.sentence(sentence.text, Span(0, len(sentence.text)))
        places = {token.span: at for at, token in enumerate(tokens)}
        for word in words_of(sentence):
            yield word, sentence.text, tokens, places.get(word.span)


def _percent(part: int, whole: int) -> float | None:
    return round(100 * part / whole, 1) if whole else None


def feature_figures(
    pair: Pair, sentences: Sequence[GoldSentence], model: Weights | None, from_head: Sequence[Labels] = ()
) -> dict[str, float | None]:
    """The accuracy of the features, starting from the tagger's own lemmas and word classes.

    Leaving out a noun's number or a verb's tense counts as an error.
    """
    counts: Counter[str] = Counter()
    for number, (word, text, tokens, at) in enumerate(_tagged(pair, sentences)):
        if at is None:
            continue
        predicted = from_head[number] if from_head else {}
        analysis = (
            reweighted(pair, tokens[at], predicted[WORD_CLASS]) if predicted else tokens[at]
        ).analyses[0]
        form = form_at(text, [token.span for token in tokens], at, analysis.lemma, analysis.pos)
        entry = pair.lexicon.word(analysis.lemma, analysis.pos)
        stated, gold = joined_features(pair.source, form, entry, model, predicted), dict(word.features)
        for feature in FEATURES:
            is_right = feature in gold and stated.get(feature) == gold[feature]
            counts.update(stated=feature in stated, given=feature in gold, right=is_right)
            if feature == "Number" and word.pos == "NOUN" and feature in gold:
                counts.update(nouns=1, number=is_right)
            if feature == "Tense" and gold.get("VerbForm") == "Fin" and feature in gold:
                counts.update(verbs=1, tense=is_right)
    return {
        "precision": _percent(counts["right"], counts["stated"]),
        "recall": _percent(counts["right"], counts["given"]),
        "number": _percent(counts["number"], counts["nouns"]),
        "tense": _percent(counts["tense"], counts["verbs"]),
    }


def head_figures(
    head: Weights, vectors: NDArray[np.floating], words: Sequence[GoldWord]
) -> dict[str, float | None]:
    """The accuracy of the encoder's classifier head alone, always taking its likeliest value."""
    counts: Counter[str] = Counter()
    for word, scores in zip(words, scores_for(head, vectors), strict=True):
        gold = {WORD_CLASS: word.pos, **dict(word.features)}
        asked = {WORD_CLASS: True, "Number": word.pos == "NOUN", "Tense": gold.get("VerbForm") == "Fin"}
        for feature in (feature for feature in asked if asked[feature] and feature in gold):
            best = max(scores[feature], key=scores[feature].__getitem__)
            counts.update({feature: 1, f"{feature} right": best == gold[feature]})
    return {name: _percent(counts[f"{name} right"], counts[name]) for name in (WORD_CLASS, "Number", "Tense")}


def class_accuracy(
    pair: Pair, sentences: Sequence[GoldSentence], from_head: Sequence[Labels], strength: float
) -> float | None:
    """Word class accuracy, on the words that the tagger and the treebank tokenise alike.

    ``strength`` is the weight of the encoder's head. At 0, the tagger is measured alone.
    """
    right = [
        reweighted(pair, tokens[at], scores[WORD_CLASS], strength).analyses[0].pos == word.pos
        for (word, _, tokens, at), scores in zip(_tagged(pair, sentences), from_head, strict=True)
        if at is not None
    ]
    return _percent(sum(right), len(right))
