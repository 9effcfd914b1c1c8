"""Translations that no dictionary lists: the lemmas that the encoder finds nearest to the clicked word."""

from ordvis.lexicon.model import CLOSED_CLASSES
from ordvis.lexicon.spelling import fold
from ordvis.nlp.lang import has_affix_rules
from ordvis.nlp.tokens import Analysis
from ordvis.ranking.candidates import Candidate
from ordvis.ranking.context import translations_of
from ordvis.ranking.inputs import RankingInput

_MOST = 4
_LEAST_PROBABILITY = 0.02
# For a word that has no translation in the dictionaries.
_LEAST_PROBABILITY_ALONE = 0.3


def with_suggestions(inputs: RankingInput, analysis: Analysis) -> RankingInput:
    if not _may_suggest(inputs, analysis) or (nearness := inputs.nearness) is None:
        return inputs
    if not nearness.is_known:
        return inputs
    least = _LEAST_PROBABILITY if inputs.candidates else _LEAST_PROBABILITY_ALONE
    # A copy of the foreign word tells a learner nothing, and a compound's first part is not the whole.
    taken = {fold(inputs.spelling), fold(analysis.lemma), *(fold(c.text) for c in inputs.candidates)}
    taken |= {fold(text) for part in analysis.parts[:-1] for text in translations_of(inputs.pair, part)}
    function_words = inputs.pair.target_language.grammar.function_words
    is_content_word = analysis.pos in ("NOUN", "VERB", "ADJ") and _knows_function_words(inputs)
    suggested = [
        Candidate(lemma, analysis, is_suggestion=True)
        for lemma, probability in nearness.nearest(_MOST)
        if probability >= least
        and fold(lemma) not in taken
        and not (is_content_word and lemma in function_words)
    ]
    return inputs.with_candidates([*inputs.candidates, *suggested]) if suggested else inputs


def _may_suggest(inputs: RankingInput, analysis: Analysis) -> bool:
    """Names, numbers and phrases get no suggestions, nor do function words that the starter has."""
    pair = inputs.pair
    if inputs.is_given or pair.is_monolingual or len(inputs.spans) > 1 or " " in inputs.spelling:
        return False
    if analysis.pos == "PROPN" or analysis.sense is not None or not any(map(str.isalpha, inputs.spelling)):
        return False
    starter = pair.lexicon.starter
    return not (analysis.pos in CLOSED_CLASSES and starter and starter.word(analysis.lemma, analysis.pos))


def _knows_function_words(inputs: RankingInput) -> bool:
    """Otherwise the tagger may take a preposition that the dictionary lacks for a noun."""
    language = inputs.pair.language
    return bool(language.grammar.function_words) or has_affix_rules(language.code)
