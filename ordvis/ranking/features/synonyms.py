"""Features that only substitutes have: their relation to the clicked word, and comparisons with it."""

import numpy as np

from ordvis.corpus.table import Floats
from ordvis.lexicon.model import RELATIONS, Sense
from ordvis.lexicon.substitutes import strength
from ordvis.ranking.candidates import Candidate
from ordvis.ranking.features.basic import UNKNOWN, Columns, by_row, contrasted
from ordvis.ranking.features.context_vectors import ContextVectors
from ordvis.ranking.inputs import CLASS_REACH, RankingInput
from ordvis.ranking.synonyms import support_of

# The classes are ordered so that a single split in a tree can separate content words from function words.
_COARSE_CLASSES = (
    ("",),
    ("NOUN", "PROPN", "NUM", "X"),
    ("ADJ",),
    ("ADV",),
    ("VERB",),
    ("AUX",),
    ("PRON",),
    ("DET",),
    ("ADP", "PART"),
)
_SENSE_TERMS = 16


class Meanings:
    """The clicked word's senses in every thesaurus, and how firmly each candidate belongs to each."""

    def __init__(self, inputs: RankingInput) -> None:
        numbers: dict[tuple[int, int], int] = {}
        self.senses: list[Sense] = []
        cells = []
        for row, candidate in enumerate(inputs.candidates):
            if (word := candidate.word) and (listed := candidate.listed):
                for number, place in zip(listed.senses, listed.places, strict=True):
                    column = numbers.setdefault((id(word), number), len(numbers))
                    if column == len(self.senses):
                        self.senses.append(word.senses[number])
                    cells.append((row, column, strength(place) * candidate.analysis.weight))
        self.strengths = np.zeros((len(inputs.candidates), len(numbers)))
        for row, column, value in cells:
            self.strengths[row, column] += value

    def support(self, fits: Floats) -> Floats:
        """Each candidate's strength, once the senses are weighed by how well they fit the context."""
        if not len(fits):
            return np.zeros(len(self.strengths))
        weights = np.exp(1.5 * (fits - fits.mean()) / (fits.std() + 1e-6))
        return np.asarray(np.log(1e-3 + self.strengths @ (weights / weights.mean())))


def synonym_features(inputs: RankingInput, context_vectors: ContextVectors | None) -> Columns:
    yield from _syntax(inputs)
    yield from _relation(inputs)
    yield from _against_the_word(inputs)
    if context_vectors:
        yield from _in_context(inputs, context_vectors)


def _syntax(inputs: RankingInput) -> Columns:
    offsets = [at for at in range(-CLASS_REACH, CLASS_REACH + 1) if at]
    for offset, pos in zip(offsets, inputs.classes, strict=True):
        code = next((at for at, tags in enumerate(_COARSE_CLASSES) if pos in tags), len(_COARSE_CLASSES))
        yield f"syntax.class{offset:+d}", np.full(len(inputs.candidates), float(code))


def _relation(inputs: RankingInput) -> Columns:
    columns = dict(by_row("relation", [_listing(candidate) for candidate in inputs.candidates]))
    for name in ("relation.support", "relation.edited", "relation.shared"):
        yield from contrasted(name, np.log(1e-3 + columns.pop(name)))
    yield from columns.items()
    yield "relation.share_listed", np.full(len(inputs.candidates), (columns["relation.listings"] > 0).mean())


def _listing(candidate: Candidate) -> dict[str, float]:
    places = candidate.listed.places if candidate.listed else ()
    edited = [place for place in places if not place.source.induced]
    best = edited[0] if edited else None
    return {
        "support": support_of(candidate),
        "edited": sum(map(strength, edited)),
        "shared": sum(strength(place) for place in places if place.source.induced),
        "listings": len(places),
        **{
            relation or "synonym": sum(strength(place) for place in edited if place.relation == relation)
            for relation in ("", *RELATIONS)
        },
        "steps": min((place.steps for place in edited), default=UNKNOWN),
        "sense": min((place.sense for place in edited), default=UNKNOWN),
        "position": best.position if best else UNKNOWN,
        "prior": best.prior if best else UNKNOWN,
        "chance": best.chance if best else UNKNOWN,
    }


def _against_the_word(inputs: RankingInput) -> Columns:
    pair, candidates = inputs.pair, inputs.candidates
    rows = [
        {
            "frequency.ratio": np.log(
                (0.1 + pair.per_million(c.text)) / (0.1 + pair.per_million(c.analysis.lemma))
            ),
            "likeness.same_case": c.text[:1].isupper() == c.analysis.lemma[:1].isupper(),
            "likeness.same_ending": sum(c.text[-size:] == c.analysis.lemma[-size:] for size in (1, 2, 3)),
            "frequency.letters": len(c.text),
        }
        for c in candidates
    ]
    return ((name, np.array([row[name] for row in rows], np.float64)) for name in rows[0])


def _in_context(inputs: RankingInput, context_vectors: ContextVectors) -> Columns:
    pair, candidates = inputs.pair, inputs.candidates
    vectors = context_vectors.vectors([pair.terms(candidate.text) for candidate in candidates])
    own = context_vectors.vectors([pair.terms(candidate.analysis.lemma) for candidate in candidates])
    yield from contrasted("similarity.cosine", (vectors * own).sum(axis=1))
    meanings = Meanings(inputs)
    support = meanings.strengths.sum(axis=1)
    # A candidate that the thesauri overlook may still resemble those that they list.
    kin = np.maximum(vectors @ vectors.T, 0) ** 2
    np.fill_diagonal(kin, 0)
    yield from contrasted("similarity.kin", kin @ support / (support.sum() + 1e-6))
    groups = [
        tuple(term for text in (*sense.translations[:5], sense.gloss) for term in pair.terms(text))[
            :_SENSE_TERMS
        ]
        for sense in meanings.senses
    ]
    affinity = context_vectors.affinity(groups or [()])
    fits = context_vectors.mean(affinity.mixed_pmi + 4 * affinity.cosine)[: len(groups)]
    yield from contrasted("sense.support", meanings.support(fits))
