"""What the sentence encoder says about each candidate."""

from collections.abc import Sequence

import numpy as np

from ordvis.corpus.table import Floats
from ordvis.encoder.runtime import LAYERS
from ordvis.encoder.usage import usage_of
from ordvis.ranking.candidates import Candidate
from ordvis.ranking.features.basic import contrasted
from ordvis.ranking.inputs import RankingInput
from ordvis.util.vectors import unit_rows

_WORDS = 8


def _start(phrase: str) -> str:
    return " ".join(phrase.split()[:_WORDS])


def phrases_for(spelling: str, candidates: Sequence[Candidate]) -> list[str]:
    """What a click encodes: the word, each candidate, and each one's sense ("duvet, quilt: bed cover")."""
    senses = (candidate.senses[0] for candidate in candidates)
    described = (
        f"{', '.join(map(_start, sense.translations[:3]))}: {_start(sense.gloss)}".rstrip(": ")
        for sense in senses
    )
    return [spelling, *(_start(candidate.text) for candidate in candidates), *described]


def encoder_features(inputs: RankingInput) -> dict[str, Floats]:
    encoder = inputs.pair.encoder
    assert encoder is not None
    pieces, states = encoder.sentence(inputs.sentence)
    own = np.any([(pieces[:, 0] < end) & (pieces[:, 1] > start) for start, end in inputs.spans], axis=0)
    usage = usage_of(inputs.pair.target)
    phrases = usage.project(encoder.phrases(phrases_for(inputs.spelling, inputs.candidates)))
    alone, (words, senses) = phrases[0], np.split(phrases[1:], 2)
    here, rest = usage.project(np.array([states[own].sum(axis=0), states[~own].sum(axis=0)]))
    content_terms = inputs.pair.target_language.lemmatiser.content_terms
    found = (usage.of(content_terms(candidate.text)) for candidate in inputs.candidates)
    uses = np.array([word if use is None else use for word, use in zip(words, found, strict=True)])
    # The encoder knows little about a word that it splits into many pieces.
    columns: dict[str, Floats] = {"encoder.pieces": np.full(len(words), float(own.sum()))}
    for at, layer in enumerate(LAYERS):
        use, word, sense = uses[:, at], words[:, at], senses[:, at]
        # The direction in which the sentence moves the clicked word's vector away from that of the word
        # alone.
        shift = unit_rows(here[at] - alone[at] * (here[at] @ alone[at]))
        kin = np.exp(4 * (use @ use.T - 1))
        kin /= kin.sum(axis=1, keepdims=True)
        cosines = {
            "fit_use": use @ here[at],
            "fit_word": word @ here[at],
            "fit_shift": unit_rows(use + word - (use + word).mean(axis=0)) @ shift,
            "fit_rest": kin @ (use + word) @ rest[at],
            "fit_sense": sense @ shift,
            "alone": (use + word) @ alone[at],
        }
        for name, values in cosines.items():
            columns.update(contrasted(f"encoder.{name}{layer}", values.astype(np.float64)))
    return columns
