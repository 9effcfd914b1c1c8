"""The chance that the first translation is right: a logistic curve over a few facts about the winner."""

from collections.abc import Hashable, Mapping, Sequence

import numpy as np

from ordvis.corpus.table import Floats

CONFIDENT = 0.9
# Without the encoder, few answers reach 0.9. Taken together, those above this threshold are right nine times
# in ten.
CONFIDENT_WITHOUT_ENCODER = 0.85
_OF_THE_WINNER = (
    *("order.called_for", "order.by_frequency", "order.suggested", "order.needs_pattern", "order.is_role"),
    *("reading.weight", "reading.is_phrase", "reading.is_part", "reading.is_preposition", "reading.is_verb"),
    *("reverse.rivals", "reverse.class_share", "reverse.is_lemma"),
    *("reverse.is_function_word", "frequency.own", "frequency.content_words", "likeness.spelling"),
    *("encoder.best_cosine", "encoder.best_probability", "encoder.pieces"),
)


def _log_odds(share: float) -> float:
    bounded = min(max(share, 0.01), 0.99)
    return float(np.log(bounded / (1 - bounded)))


def facts_of(
    shares: Floats, senses: Sequence[Hashable], columns: Mapping[str, Floats], pos: str
) -> dict[str, float]:
    """The facts about the winner, named as the model's weights are. A model may use only some of them."""
    winner = int(np.argmax(shares))
    facts = {
        "offset": 1.0,
        "slope": _log_odds(shares[[sense == senses[winner] for sense in senses]].sum()),
        "own_share": _log_odds(shares[winner]),
        "is_alone": float(len(shares) == 1),
        "candidates": float(np.log(len(shares))),
        f"class {pos}": 1.0,
        "is_phrase": float(columns["frequency.words"][winner] > 1),
    }
    if "encoder.fit_near" in columns:
        near = float(columns["encoder.fit_near"][winner])
        facts |= {"has_near": 1.0, "near": float(np.exp(near)), "log_near": max(near, -8.0)}
    return facts | {name: float(columns[name][winner]) for name in _OF_THE_WINNER if name in columns}


def confidence_of(facts: Mapping[str, float], weights: Mapping[str, float]) -> float:
    return float(1 / (1 + np.exp(-sum(weights.get(name, 0.0) * value for name, value in facts.items()))))
