"""From scores to a result: the order of the translations, the fitting gloss, and the supporting words."""

import math
from dataclasses import replace

import numpy as np

from ordvis.corpus.table import Floats
from ordvis.lexicon.model import CONTENT_CLASSES
from ordvis.ranking.candidates import Candidate
from ordvis.ranking.context import Neighbour
from ordvis.ranking.features.basic import CONTEXT_GROUPS
from ordvis.ranking.inputs import RankingInput, Scores, favouring
from ordvis.ranking.result import Result, Translation

# A suggestion that is not the winner needs this share of the scores. If there are only suggestions, the best
# one needs this probability of being exactly the word that a translator chose.
_LEAST_SHARE, _LEAST_CONFIDENCE = 0.15, 0.3
_MOST_SUPPORTERS = 4
# What the neighbours must add to the winner's lead before any of them is named.
_LEAST_LEAD = 0.15


def explain(unranked: Result, inputs: RankingInput, scored: Scores) -> Result:
    candidates, total = inputs.candidates, scored.scores.sum()
    # Rounding keeps the last bits of a sum from deciding between equals.
    shares = np.round(scored.scores / total, 9) if total else np.full(len(candidates), 1 / len(candidates))
    shares = favouring(shares, [c.analysis.is_expression and c.analysis.weight == 1 for c in candidates])
    order = _without_weak_suggestions(np.argsort(-shares, kind="stable").tolist(), shares, inputs, scored)
    if not order:
        return unranked
    shares = shares / shares[order].sum()
    first, *others = (
        Translation(candidates[at].text, float(shares[at]), candidates[at], _sense_numbers(candidates[at]))
        for at in order
    )
    return replace(
        unranked,
        analysis=first.candidate.analysis,
        translations=[replace(first, sense_numbers=_by_fit(first, inputs)), *others],
        supporters=_cues(unranked, inputs)
        if first.candidate.is_called_for
        else _supporters(inputs, scored, order),
        used_context=bool(scored.contributions or (scored.evidence is not None and scored.evidence.any())),
        inputs=inputs,
        scored=scored,
    )


def _without_weak_suggestions(
    order: list[int], shares: Floats, inputs: RankingInput, scored: Scores
) -> list[int]:
    listed = [at for at in order if not inputs.candidates[at].is_suggestion]
    if not listed and (scored.confidence or 0.0) < _LEAST_CONFIDENCE:
        return []
    kept = {order[0], *listed}
    return [at for at in order if at in kept or shares[at] >= _LEAST_SHARE]


def _sense_numbers(candidate: Candidate) -> tuple[int, ...]:
    """The translation's first sense, and those others that list no translation before it."""
    word, listed = candidate.word, candidate.listed
    if not (word and listed):
        return ()
    if candidate.is_called_for:
        return (candidate.sense_number,)
    first, *others = listed.senses
    return first, *(number for number in others if word.senses[number].translations[0] == candidate.text)


def _by_fit(translation: Translation, inputs: RankingInput) -> tuple[int, ...]:
    """The sense whose gloss suits the context best comes first. Ties keep the dictionary's order."""
    word, numbers = translation.candidate.word, translation.sense_numbers
    glosses = [word.senses[number].gloss for number in numbers] if word else []
    if (
        sum(map(bool, glosses)) < 2
        or not any(inputs.context_terms)
        or not (vectors := inputs.context_vectors)
    ):
        return numbers
    fits = vectors.mean(vectors.affinity(list(map(inputs.pair.terms, glosses))).overall)
    if not glosses[0]:
        # Dictionaries leave the plain main sense unglossed, and that is no evidence against it.
        fits[0] = math.inf
    return tuple(numbers[at] for at in np.argsort(-fits, kind="stable"))


def _cues(unranked: Result, inputs: RankingInput) -> list[Neighbour]:
    """The words that a context pattern found."""
    spans = unranked.clicked.cues
    spellings = (inputs.sentence[slice(*span.shifted(-unranked.sentence.start))] for span in spans)
    return [Neighbour(span, text, text, (), True) for span, text in zip(spans, spellings, strict=True)]


def _supporters(inputs: RankingInput, scored: Scores, order: list[int]) -> list[Neighbour]:
    """The neighbours that fit the winner clearly better than they fit the best of another sense."""
    winner, candidates = order[0], inputs.candidates
    rival = next((at for at in order if candidates[at].sense_key != candidates[winner].sense_key), None)
    if rival is None and len(order) > 1 and (inputs.pair.is_monolingual or not scored.contributions):
        rival = order[1]
    if scored.evidence is None or rival is None or not inputs.neighbours:
        return []
    if scored.contributions:
        # A function word's translations have no topic for a neighbour to share.
        from_context = sum(added for group, added in scored.contributions.items() if group in CONTEXT_GROUPS)
        lead = np.asarray(from_context)[winner] - np.asarray(from_context)[rival]
        if candidates[winner].analysis.pos not in CONTENT_CLASSES or lead < _LEAST_LEAD:
            return []
    margins = scored.evidence[winner] - scored.evidence[rival]
    neighbours = list(inputs.neighbours.values())
    strongest = np.argsort(-margins, kind="stable")[:_MOST_SUPPORTERS]
    return [neighbours[at] for at in strongest if margins[at] > max(1e-9, margins.max() / 3)]
