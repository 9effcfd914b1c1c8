"""What the learned ranker knows about each candidate. No feature names a word or a language.

A feature's name is "group.what". The groups are what ablations drop and what "Why?" speaks of.
"""

import math
import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np
from rapidfuzz.distance import Indel

from ordvis.corpus.table import Floats
from ordvis.lexicon.model import CONTENT_CLASSES, ROLE
from ordvis.lexicon.words import Place
from ordvis.ranking.candidates import Candidate
from ordvis.ranking.features.context_vectors import Affinity, ContextVectors
from ordvis.ranking.inputs import PHRASE_TERMS, RankingInput

# The groups whose evidence comes from single neighbours.
CONTEXT_GROUPS = ("graph", "context", "sense", "gloss")
UNKNOWN = -1.0
_GLOSS_TERMS = 8

Columns = Iterator[tuple[str, Floats]]


def plain_features(inputs: RankingInput) -> tuple[dict[str, Floats], Floats | None]:
    """The features, and candidates × neighbours: how well each neighbour suits each candidate."""
    columns = dict([*_order(inputs), *_analysis(inputs), *_wording(inputs)])
    if (context_vectors := inputs.context_vectors) is None:
        return columns, None
    context, evidence = _context(inputs, context_vectors)
    return columns | dict(_graph(inputs)) | context, evidence


def contrasted(name: str, values: Floats) -> Columns:
    """A value, and how it stands among the click's other candidates."""
    yield name, values
    yield f"{name}.gap", values - values.max()
    centred = values - values.sum() / len(values)
    yield f"{name}.z", centred / (math.sqrt(centred @ centred / len(values)) + 1e-3)


def by_row(group: str, rows: Sequence[dict[str, float]]) -> Columns:
    values = np.array([list(row.values()) for row in rows], dtype=np.float64)
    return ((f"{group}.{name}", values[:, column]) for column, name in enumerate(rows[0]))


def _order(inputs: RankingInput) -> Columns:
    """Where the dictionaries list each candidate. These features are unknown for a caller's own list."""
    rows = [_listing(inputs, candidate, at) for at, candidate in enumerate(inputs.candidates)]
    if inputs.is_given:
        rows = [dict.fromkeys(row, UNKNOWN) for row in rows]
    columns = dict(by_row("order", rows))
    yield from columns.items()
    yield "order.votes.gap", columns["order.votes"] - columns["order.votes"].max()
    yield "order.candidates", np.full(len(rows), float(len(rows)))
    yield "order.any_by_frequency", np.full(len(rows), columns["order.by_frequency"].max())
    yield "order.any_called_for", np.full(len(rows), columns["order.called_for"].max())
    yield "order.listed", np.full(len(rows), float((columns["order.suggested"] <= 0).sum()))


def _listing(inputs: RankingInput, candidate: Candidate, at: int) -> dict[str, float]:
    places: Sequence[Place] = candidate.listed.places if candidate.listed else ()
    ordered = [place for place in places if place.source.ordered and not place.source.induced]
    senses = candidate.senses
    word = candidate.word
    return {
        "rank": at,
        "rank_in_word": word.translations.index(candidate.listed) if word and candidate.listed else UNKNOWN,
        "sense": ordered[0].sense if ordered else UNKNOWN,
        "senses": ordered[0].senses if ordered else UNKNOWN,
        "position": min((place.position for place in places), default=UNKNOWN),
        "synonyms": len(senses[0].translations),
        "in_senses": len(senses),
        "share_of_senses": max(
            (sum(p.source is q.source for q in places) / p.senses for p in places), default=0
        ),
        "sources": len({place.source.name for place in places}),
        "votes": sum(1 / (1 + place.position) / (1 + place.sense * place.source.ordered) for place in places),
        "by_frequency": bool(ordered) and ordered[0].source.model_written,
        "induced": all(place.source.induced for place in places),
        "rare": senses[0].is_rare,
        "called_for": candidate.is_called_for,
        "needs_pattern": all(sense.patterns for sense in senses) and not candidate.is_called_for,
        "is_role": ROLE in senses[0].labels,
        "suggested": candidate.is_suggestion,
    }


def _analysis(inputs: RankingInput) -> Columns:
    """How well the candidate's lemma and part of speech fit the sentence."""
    rows = [
        {
            "weight": candidate.analysis.weight,
            "is_phrase": " " in candidate.analysis.lemma,
            "is_part": inputs.is_part,
            "is_verb": candidate.analysis.pos == "VERB",
            "is_auxiliary": candidate.analysis.pos == "AUX",
            "is_preposition": candidate.analysis.pos == "ADP",
            "class": (*CONTENT_CLASSES, candidate.analysis.pos).index(candidate.analysis.pos),
        }
        for candidate in inputs.candidates
    ]
    # The group keeps its old name, "reading", because rankers that users have trained refer to it.
    return by_row("reading", rows)


def _plain(word: str) -> str:
    return unicodedata.normalize("NFKD", word.lower()).encode("ascii", "ignore").decode()


def _wording(inputs: RankingInput) -> Columns:
    """The translation itself: how common it is, and how well it translates back."""
    pair, candidates = inputs.pair, inputs.candidates
    frequency = np.log1p([100 * pair.per_million(candidate.text) for candidate in candidates])
    yield from contrasted("frequency.own", frequency)
    yield "frequency.words", np.array([candidate.text.count(" ") + 1.0 for candidate in candidates])
    yield (
        "frequency.content_words",
        np.array([float(len(pair.terms(candidate.text))) for candidate in candidates]),
    )
    listers = [pair.lexicon.listers(candidate.text) for candidate in candidates]
    rivals = np.array([lemmas for lemmas, _ in listers], dtype=np.float64)
    classes = [c.word.pos if c.word else c.analysis.pos for c in candidates]
    fit = np.array(
        [(seen[pos] + 0.1) / (seen.total() + 0.4) for pos, (_, seen) in zip(classes, listers, strict=True)]
    )
    yield from contrasted("reverse.rivals", np.log1p(rivals))
    yield "reverse.class_share", fit
    yield from contrasted("reverse.frequency", frequency + np.log(fit) - np.log1p(rivals))
    yield (
        "reverse.is_lemma",
        np.array([float(pair.target_language.lemmatiser.is_lemma(c.text)) for c in candidates]),
    )
    function_words = pair.target_language.grammar.function_words
    yield "reverse.is_function_word", np.array([float(c.text.lower() in function_words) for c in candidates])
    likeness = [Indel.normalized_similarity(_plain(c.analysis.lemma), _plain(c.text)) for c in candidates]
    yield from contrasted("likeness.spelling", np.array(likeness))


def _graph(inputs: RankingInput) -> Columns:
    ranks = inputs.pageranks[: len(inputs.candidates)]
    yield from contrasted("graph.pagerank", np.log(ranks * len(inputs.nodes)))
    yield "graph.degree", inputs.links(inputs.pmi_graph).sum(axis=1)


def _context(inputs: RankingInput, context_vectors: ContextVectors) -> tuple[dict[str, Floats], Floats]:
    """How well the neighbours fit the candidate itself, its sense's synonyms, and its gloss."""
    terms, size = inputs.pair.terms, len(inputs.candidates)
    senses = [candidate.senses[0] for candidate in inputs.candidates]
    groups = [terms(candidate.text)[:PHRASE_TERMS] for candidate in inputs.candidates]
    groups += [
        tuple(term for text in sense.translations[:4] for term in terms(text)[:PHRASE_TERMS])
        for sense in senses
    ]
    groups += [terms(" ".join([*sense.labels, sense.gloss]))[:_GLOSS_TERMS] for sense in senses]
    affinity = context_vectors.affinity(groups)
    own, sense, gloss = (Affinity(*(m[at : at + size] for m in affinity)) for at in range(0, 3 * size, size))
    vectors = context_vectors.vectors(groups[:size])
    # Candidates that mean much the same share their evidence, whatever the dictionary says.
    kin = np.maximum(np.maximum(vectors @ vectors.T, 0) ** 2, np.eye(size))
    kin /= kin.sum(axis=1, keepdims=True)
    ratios = np.exp2(own.mixed_pmi)
    compared = {
        "context.pmi": context_vectors.mean(own.mixed_pmi),
        "context.cosine": context_vectors.mean(own.cosine),
        "context.overall": context_vectors.mean(own.overall),
        "context.top": own.overall.max(axis=1, initial=0.0),
        "context.near": own.mixed_pmi @ (context_vectors.distances == 1),
        # Each neighbour divides one vote among the candidates.
        "context.votes": context_vectors.mean(np.log(ratios / ratios.mean(axis=0))),
        "sense.pooled": kin @ context_vectors.mean(own.overall),
        "sense.pooled_sum": kin @ (own.mixed_pmi + 4 * own.cosine) @ context_vectors.weights,
        "sense.overall": context_vectors.mean(sense.overall),
        "sense.top": sense.overall.max(axis=1, initial=0.0),
        "gloss.overall": context_vectors.mean(gloss.overall),
        "gloss.top": gloss.overall.max(axis=1, initial=0.0),
    }
    columns = {name: values for pair in compared.items() for name, values in contrasted(*pair)}
    columns["order.heard"] = np.full(size, context_vectors.weights.sum())
    columns["frequency.typical"] = vectors @ vectors.mean(axis=0)
    return columns, (own.overall + sense.overall + gloss.overall / 2) * context_vectors.weights
