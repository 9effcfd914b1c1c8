"""A pair that is ranked in English, where the evidence is, and then carried over to its target language."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from ordvis.encoder.lemma_index import LemmaIndex, Nearness
from ordvis.encoder.runtime import LANGUAGES
from ordvis.encoder.word_vectors import vectors_at
from ordvis.lexicon.definitions import definitions_of
from ordvis.lexicon.model import CONTENT_CLASSES, ROLE
from ordvis.lexicon.pivot import PivotLexicon
from ordvis.lexicon.spelling import fold
from ordvis.nlp.analyser import Analyser
from ordvis.nlp.lang import Language
from ordvis.nlp.tokens import Analysis
from ordvis.pair import Models, Pair, TaggerFactory
from ordvis.ranking.candidates import Candidate
from ordvis.ranking.inputs import favouring
from ordvis.ranking.result import SUGGESTION, Result, Translation

_MOST_ENGLISH, _MOST_ROWS = 8, 10
# Below 1, this lets several good English words together outweigh the winner.
_BY_ENGLISH = 0.85
# An English word, or a carried one, with less than this share of the best one's score is left out.
_LEAST_SHARE = 0.04
# The exponent of the encoder's nearness, and the amount added to it so that no word scores zero.
_BY_ENCODER, _LEAST_NEARNESS = 0.5, 0.002
_MOST_SUGGESTIONS = 3
# A word that no dictionary leads to counts as if it had this share of the best carried word's support.
_UNLISTED = 0.05
_LEAST_SUGGESTED = 0.2


class PivotPair(Pair):
    lexicon: PivotLexicon

    def __init__(
        self, english: Pair, target: Language, lexicon: PivotLexicon, index: LemmaIndex | None
    ) -> None:
        self.english = english
        super().__init__(
            english.language, target, lexicon, Models(encoder=english.encoder, lemma_index=index)
        )

    def _analyser(self, tagger_for: TaggerFactory) -> Analyser:
        return self.english.analyser


class _Support(NamedTuple):
    """What one English translation, or a direct dictionary, adds to the score of a target word."""

    score: float
    analysis: Analysis
    via: Translation | None


def nearness_of(pair: PivotPair, text: str, english: Result) -> Nearness | None:
    """How near the target language's lemmas are to the clicked word, if the encoder can tell."""
    if not (pair.encoder and pair.lemma_index and pair.source in LANGUAGES):
        return None
    spans = [span.shifted(-english.sentence.start) for span in english.clicked.spans]
    states = pair.encoder.sentence(text[slice(*english.sentence)])
    return pair.lemma_index.nearness(vectors_at(states, spans).sum(axis=0))


def carry_over(
    pair: PivotPair, english: Result, given: Sequence[str] | None = None, nearness: Nearness | None = None
) -> Result:
    """The result in the target language. ``given`` takes the place of the dictionaries' candidates."""
    if english.parts and given is None and not pair.lexicon.direct.word(english.lemma, english.analysis.pos):
        return _carry_parts(pair, english)
    supports: dict[str, list[_Support]] = defaultdict(list)
    for text, support in (*_through_english(pair, english), *_direct(pair, english)):
        supports[text].append(support)
    rows = [_translation(pair, text, own) for text, own in supports.items()]
    if nearness and given is None:
        rows = _checked(pair, english, rows, nearness)
    rows = _worth_showing(pair, rows) if given is None else _given(given, rows, english.analysis)
    result = _with_rows(english, rows)
    definitions = definitions_of(pair.lexicon.direct, result.lemma, result.analysis.pos)
    return replace(result, definitions=definitions) if definitions else result


def _with_rows(english: Result, rows: Sequence[Translation]) -> Result:
    total = sum(row.score for row in rows)
    rows = [replace(row, score=row.score / total if total else 1 / len(rows)) for row in rows]
    rows.sort(key=lambda row: -row.score)
    analysis = rows[0].candidate.analysis if rows else english.analysis
    return replace(
        english, analysis=analysis, translations=rows, inputs=None, scored=None, parts=(), english=english
    )


def _through_english(pair: PivotPair, english: Result) -> Iterator[tuple[str, _Support]]:
    for via in english.translations[:_MOST_ENGLISH]:
        if via.score < _LEAST_SHARE * english.translations[0].score:
            break
        analysis = via.candidate.analysis
        pos = via.candidate.word.pos if via.candidate.word else analysis.pos
        weights = {} if ROLE in via.labels else pair.lexicon.onward.weights(via.text, pos)
        for text, weight in weights.items():
            if text := pair.lexicon.as_corrected(text, analysis.lemma, pos):
                yield text, _Support(via.score**_BY_ENGLISH * weight, analysis, via)


def _direct(pair: PivotPair, english: Result) -> Iterator[tuple[str, _Support]]:
    for analysis in english.clicked.analyses:
        word = pair.lexicon.direct.word(analysis.lemma, analysis.pos)
        for at, listed in enumerate(word.translations if word else ()):
            yield listed.text, _Support(analysis.weight / (1 + at), analysis, None)


def _translation(pair: PivotPair, text: str, supports: list[_Support]) -> Translation:
    """The translation with the sum of its supports.

    It takes its analysis and sense from the strongest support, preferring one that came through English.
    """
    strongest = max(supports, key=lambda support: (support.via is not None, support.score))
    # The number of a sense that a pattern called for is that of the English entry.
    analysis, via = replace(strongest.analysis, sense=None), strongest.via
    candidate, senses = Candidate(text, analysis), []
    if word := pair.lexicon.word(analysis.lemma, analysis.pos):
        listed = next((listed for listed in word.translations if fold(listed.text) == fold(text)), None)
        candidate = Candidate(listed.text if listed else text, analysis, word, listed)
        numbers = listed.senses if listed else ()
        senses = sorted(numbers, key=lambda at: not via or word.senses[at].gloss != via.gloss)[:1]
    return Translation(text, sum(support.score for support in supports), candidate, tuple(senses), via=via)


def _checked(
    pair: PivotPair, english: Result, rows: list[Translation], nearness: Nearness
) -> list[Translation]:
    """Reweight the carried words by how well the encoder finds them to fit, and add its suggestions.

    An English word has several meanings, so not all of its translations fit the sentence.
    """

    def fit(probability: float | None) -> float:
        return float(((probability or 0.0) + _LEAST_NEARNESS) ** _BY_ENCODER)

    checked = [replace(row, score=row.score * fit(nearness.probability(row.text))) for row in rows]
    analysis = english.analysis
    if analysis.pos not in CONTENT_CLASSES or len(english.clicked.spans) > 1 or not nearness.is_known:
        return checked
    taken = {fold(analysis.lemma), *(fold(row.text) for row in rows)}
    weight = _UNLISTED * max((row.score for row in rows), default=1.0)
    return checked + [
        Translation(text, weight * fit(probability), Candidate(text, analysis, is_suggestion=True))
        for text, probability in nearness.nearest(_MOST_SUGGESTIONS)
        if probability >= _LEAST_SUGGESTED and fold(text) not in taken
    ]


def _worth_showing(pair: PivotPair, rows: list[Translation]) -> list[Translation]:
    """What a direct dictionary lists comes first, and is always kept."""
    rows = [row for row in rows if row.candidate.listed or row.candidate.is_suggestion]
    rows.sort(key=lambda row: -row.score)
    if not rows:
        return []
    is_direct = [row.sources not in ([pair.lexicon.through.name], [SUGGESTION]) for row in rows]
    shares = favouring(np.array([row.score for row in rows]), is_direct)
    return [
        replace(row, score=float(shares[at]))
        for at, row in enumerate(rows)
        if is_direct[at] or (at < _MOST_ROWS and row.score >= _LEAST_SHARE * rows[0].score)
    ]


def _given(texts: Sequence[str], rows: list[Translation], analysis: Analysis) -> list[Translation]:
    found = {fold(row.text): row for row in sorted(rows, key=lambda row: row.score)}
    return [
        replace(row, text=text, candidate=replace(row.candidate, text=text))
        for text in sorted(set(texts))
        for row in [found.get(fold(text)) or Translation(text, 0.0, Candidate(text, analysis))]
    ]


def _carry_parts(pair: PivotPair, english: Result) -> Result:
    """As in English, a compound has its last part's translations, and a phrase goes word by word."""
    whole = english.analysis
    parts = [carry_over(pair, _as_its_own_click(part)) for part in english.parts]
    words = parts[:-1] if whole.pos == "X" else []
    front = [word.translations[0].text if word.translations else word.lemma for word in words]
    heads = [(" ".join([*front, head.text]), head) for head in parts[-1].translations[:3]]
    rows = [Translation(text, head.score, Candidate(text, whole), via=head.via) for text, head in heads]
    return replace(_with_rows(english, rows), parts=parts)


def _as_its_own_click(part: Result) -> Result:
    return replace(part, clicked=replace(part.clicked, analyses=(replace(part.analysis, weight=1.0),)))
