"""The built-in tagger: analyses from the dictionary and simplemma, weighted by their context."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from operator import itemgetter

from ordvis.nlp.crf import Model, Position, shipped_weights
from ordvis.nlp.frequency_tagger import FrequencyTagger
from ordvis.nlp.lang.stemmed import StemmedLanguage
from ordvis.nlp.morphology import Morphology
from ordvis.nlp.segmentation import Span
from ordvis.nlp.tokens import AnalysedToken, Analysis, Tagger

# An analysis that no dictionary attests is dropped below this probability.
_PLAUSIBLE = 0.02
# A word class that no dictionary gives is stated only from this probability on.
_SURE = 0.9


def default_tagger(morphology: Morphology) -> Tagger:
    """The tagger that the language has when no Stanza model is installed."""
    if isinstance(morphology.language, StemmedLanguage):
        return FrequencyTagger(morphology, morphology.language)
    return BuiltinTagger(morphology)


class BuiltinTagger:
    def __init__(self, morphology: Morphology, weights: Mapping[str, float] | None = None) -> None:
        self._morphology = morphology
        self._grammar = morphology.grammar
        self._weights = weights

    @cached_property
    def _model(self) -> Model:
        weights = shipped_weights(self._grammar.tagged_like) if self._weights is None else self._weights
        return Model(weights, self._grammar.capitalises_nouns)

    def tag(self, sentence: str) -> list[AnalysedToken]:
        spans = self.spans(sentence)
        positions = self.positions(sentence, spans)
        shares = self._model.shares(positions)
        if self._grammar.capitalises_nouns:
            shares = list(map(_with_capital_counted, positions, shares))
        return list(map(_token, spans, positions, shares))

    def spans(self, sentence: str) -> list[Span]:
        morphology = self._morphology
        return morphology.language.words(
            sentence, lambda typed: morphology.is_one_word(morphology.spelling(typed))
        )

    def positions(self, sentence: str, spans: Sequence[Span]) -> list[Position]:
        positions = []
        for at, span in enumerate(spans):
            spelling = self._morphology.spelling(sentence[span.start : span.end])
            after_break = at == 0 or bool(sentence[spans[at - 1].end : span.start].strip())
            positions.append(Position(spelling, self._morphology.of(spelling), after_break))
        return positions


def _with_capital_counted(position: Position, shares: list[float]) -> list[float]:
    """Inside a clause, a capital shows that a word which may be a noun is no verb."""
    if position.after_break or not position.spelling.istitle():
        return shares
    if not any(option.pos == "NOUN" and option.is_attested for option in position.options):
        return shares
    odds = [
        share * (_PLAUSIBLE if o.pos == "VERB" else 1)
        for o, share in zip(position.options, shares, strict=True)
    ]
    return [share / sum(odds) for share in odds]


def _token(span: Span, position: Position, shares: list[float]) -> AnalysedToken:
    ranked = sorted(zip(position.options, shares, strict=True), key=itemgetter(1), reverse=True)
    # The likeliest analysis may have no entry. An analysis found by a regular ending is then kept, however
    # unlikely it is.
    needs_entry = "unlisted" in ranked[0][0].cues
    analyses = [
        Analysis(option.lemma, option.pos, share, option.parts, share < _SURE and "no-class" in option.cues)
        for option, share in ranked
        if share >= _PLAUSIBLE
        or option is ranked[0][0]
        or option.is_listed
        or (needs_entry and option.is_by_rule)
    ]
    return AnalysedToken(span, tuple(analyses))
