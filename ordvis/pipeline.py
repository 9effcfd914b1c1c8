"""The stages of a click. The reader, the commands, the API and the evaluation all call ``rank``."""

from dataclasses import replace

from ordvis.lexicon.definitions import definitions_of
from ordvis.nlp.tokens import Analysis
from ordvis.pair import Pair
from ordvis.ranking.called_for import with_sense_called_for
from ordvis.ranking.candidates import Candidate, ClickedWord, candidates_of, clicked_word
from ordvis.ranking.click import Click
from ordvis.ranking.context import Context, Neighbour, translations_of
from ordvis.ranking.explain import explain
from ordvis.ranking.inputs import CLASS_REACH, Ranker, RankingInput, Settings
from ordvis.ranking.pivot import PivotPair, carry_over, nearness_of
from ordvis.ranking.rankers.registry import ranker_named
from ordvis.ranking.result import Result, Translation
from ordvis.ranking.synonyms import shortlist

_MOST_OF_LAST_PART = 3
_DEFAULT_SETTINGS = Settings()


def rank(
    pair: Pair, click: Click, ranker: str | Ranker = "best", settings: Settings = _DEFAULT_SETTINGS
) -> Result:
    """Analyse the sentence, find the candidates, compute their features, score them, and explain."""
    chosen = ranker_named(ranker) if isinstance(ranker, str) else ranker
    if isinstance(pair, PivotPair):
        english = rank(pair.english, replace(click, candidates=None), chosen, settings)
        nearness = nearness_of(pair, click.text, english) if chosen.uses_encoder else None
        return carry_over(pair, english, click.candidates, nearness)
    may_use_encoder = chosen.uses_encoder and click.candidates is None and not pair.is_monolingual
    context = Context(pair, click.text, click.span, may_use_encoder)
    # Synonyms and the published methods always use the full window, even across the ends of the sentence.
    own_sentence = chosen.prefers_own_sentence and not pair.is_monolingual
    unranked, inputs = analyse(pair, click, context, settings, own_sentence)
    result = _rank_word(unranked, inputs, chosen)
    if own_sentence and result.is_tied and context.has_other_sentences:
        neighbours = _by_position(*context.neighbours(unranked.clicked.spans, settings.window, False))
        result = _rank_word(unranked, replace(inputs, neighbours=neighbours), chosen)
    definitions = definitions_of(pair.lexicon, result.lemma, result.analysis.pos)
    return replace(result, definitions=definitions) if definitions else result


def analyse(
    pair: Pair, click: Click, context: Context, settings: Settings, own_sentence: bool
) -> tuple[Result, RankingInput]:
    """The clicked word as a result with no translations yet, and its candidates in their context."""
    clicked = with_sense_called_for(pair, click.text, clicked_word(pair, click, context.tokens), context)
    candidates = candidates_of(pair, clicked.analyses, click.candidates)
    is_given = click.candidates is not None
    inputs = RankingInput(
        pair,
        candidates=shortlist(pair, candidates) if pair.is_monolingual and not is_given else candidates,
        neighbours=_by_position(*context.neighbours(clicked.spans, settings.window, own_sentence)),
        settings=settings,
        sentence=click.text[slice(*context.sentence)],
        spans=tuple(span.shifted(-context.sentence.start) for span in clicked.spans),
        is_given=is_given,
        classes=context.classes_around(clicked.spans, CLASS_REACH),
    )
    result = Result(clicked.analyses[0], clicked, context.sentence, context.passage, id=click.id)
    return replace(result, place=context.place_of(clicked.token)), inputs


def _by_position(before: list[Neighbour], after: list[Neighbour]) -> dict[int, Neighbour]:
    """Both lists have the nearest word first."""
    return dict([*enumerate(reversed(before), -len(before)), *enumerate(after, 1)])


def _rank_word(unranked: Result, inputs: RankingInput, ranker: Ranker) -> Result:
    if compound := _unlisted_compound(unranked.clicked, inputs):
        return _rank_parts(replace(unranked, analysis=compound), inputs, ranker)
    return _rank_candidates(unranked, ranker.widen(inputs, unranked.analysis), ranker)


def _rank_candidates(unranked: Result, inputs: RankingInput, ranker: Ranker) -> Result:
    if not inputs.candidates:
        return unranked
    features = ranker.features(inputs)
    scores = ranker.score(inputs, features)
    return explain(unranked, inputs, scores)


def _unlisted_compound(clicked: ClickedWord, inputs: RankingInput) -> Analysis | None:
    """The analysis to translate part by part, if that is the best that can be done."""
    first = clicked.analyses[0]
    if inputs.pair.is_monolingual or inputs.is_given or first.is_expression:
        return None
    compound = next((found for found in clicked.analyses if found.parts and found.weight >= 0.1), None)
    return compound if compound is first or not inputs.candidates else None


def _rank_parts(unranked: Result, inputs: RankingInput, ranker: Ranker) -> Result:
    """Rank each part with the other parts as its nearest neighbours.

    A compound is a kind of its last part, so that part's translations stand for it. A phrase that the reader
    selected is translated word by word.
    """
    pair, whole, span = inputs.pair, unranked.analysis, unranked.clicked.spans[0]
    siblings = [
        Neighbour(span, part.lemma, part.lemma, translations_of(pair, part), True) for part in whole.parts
    ]
    before = [word for at, word in reversed(inputs.neighbours.items()) if at < 0]
    after = [word for at, word in inputs.neighbours.items() if at > 0]
    owns = [
        replace(
            inputs,
            candidates=candidates_of(pair, [replace(part, weight=1.0)], None),
            neighbours=_by_position(siblings[:at][::-1] + before, siblings[at + 1 :] + after),
            is_part=True,
        )
        for at, part in enumerate(whole.parts)
    ]
    parts = [
        _rank_candidates(replace(unranked, analysis=part, id=None, place=None), own, ranker)
        for part, own in zip(whole.parts, owns, strict=True)
    ]
    widened = ranker.widen(owns[-1], whole)
    last = parts[-1] if widened is owns[-1] else _rank_candidates(unranked, widened, ranker)
    words = parts[:-1] if whole.pos == "X" else []
    front = [word.translations[0].text if word.translations else word.lemma for word in words]
    heads = last.translations[:_MOST_OF_LAST_PART]
    total = sum(head.score for head in heads)
    translations = [
        Translation(
            text, head.score / total, Candidate(text, whole, is_suggestion=head.candidate.is_suggestion)
        )
        for head in heads
        for text in [" ".join([*front, head.text])]
    ]
    return replace(
        last, analysis=whole, translations=translations, parts=parts, id=unranked.id, place=unranked.place
    )
