"""How near each candidate is to the clicked word, among all the common lemmas of the target language."""

import numpy as np

from ordvis.corpus.table import Floats
from ordvis.encoder.lemma_index import Nearness
from ordvis.nlp.lang.lemmatiser import TERM
from ordvis.ranking.features.basic import contrasted
from ordvis.ranking.inputs import RankingInput

_FLOOR = 1e-9
# The probability assumed for a word that the index lacks.
_UNLISTED = 1e-4


def nearness_features(inputs: RankingInput) -> dict[str, Floats]:
    if (nearness := inputs.nearness) is None:
        return {}
    candidates, size = inputs.candidates, len(inputs.candidates)
    own = np.array([_probability(inputs, nearness, candidate.text) for candidate in candidates])
    by_sense: dict[object, float] = {}
    for candidate, probability in zip(candidates, own, strict=True):
        by_sense[candidate.sense_key] = by_sense.get(candidate.sense_key, 0.0) + probability
    listed = own @ [not candidate.is_suggestion for candidate in candidates]
    return {
        **dict(contrasted("encoder.fit_near", np.log(own + _FLOOR))),
        **dict(
            contrasted("encoder.fit_near_sense", np.log([by_sense[c.sense_key] + _FLOOR for c in candidates]))
        ),
        "encoder.indexed": np.array([float(nearness.probability(c.text) is not None) for c in candidates]),
        "encoder.listed_mass": np.full(size, np.log(listed + _FLOOR)),
        "encoder.best_probability": np.full(size, nearness.probabilities.max()),
        "encoder.best_cosine": np.full(size, nearness.best_cosine),
    }


def _probability(inputs: RankingInput, nearness: Nearness, text: str) -> float:
    """A phrase has the geometric mean of its content words."""
    if (whole := nearness.probability(text)) is not None:
        return whole
    terms = inputs.pair.target_language.lemmatiser.content_terms(text) or TERM.findall(text)
    found = [nearness.probability(term) or _UNLISTED for term in terms] or [_UNLISTED]
    return float(np.exp(np.log(found).mean()))
