"""How alike the contexts of the target and of each candidate are, by counts and by embeddings."""

import numpy as np
from numpy.typing import NDArray

from ordvis.corpus.statistics import Listed, Statistics
from ordvis.corpus.table import Floats, Ints
from ordvis.ranking.features.slot import Slot
from ordvis.util.vectors import unit_rows

_TOPS = (5, 20, 50, 100, 200, 1000)
_SIMILAR_TOPS = (100, 200)
_UNLISTED = 1 << 15


def distributional_features(statistics: Statistics, slot: Slot) -> dict[str, Floats]:
    def summed(listed: Listed, which: Ints | NDArray[np.bool_], weights: Floats | None = None) -> Floats:
        return np.bincount(listed.owners[which], weights, len(slot.words)).astype(np.float64)

    top = statistics.top_contexts(slot.words)
    # The shortest top list in which both the candidate and the target have the context.
    depth = np.maximum(top.ranks, _target_ranks(top, statistics.contexts))
    shared = np.flatnonzero(depth < _UNLISTED)
    here = np.flatnonzero(np.isin(top.entries, slot.contexts, kind="table"))
    features = {}
    for size in _TOPS:
        features[f"contexts_{size}"] = _scaled(summed(top, shared[depth[shared] < size]))
        features[f"sentence_contexts_{size}"] = _scaled(summed(top, here[depth[here] < size]))
    listed = np.maximum(np.bincount(top.owners, minlength=len(slot.words)), 1)
    features["contexts_cosine"] = summed(top, shared) / np.sqrt(listed * listed[0])
    counts, pmi = statistics.association(slot.words[top.owners[here]], top.ranks[here])
    features["salience"] = _scaled(summed(top, here, counts * pmi))
    features["salience_pmi"] = _scaled(summed(top, here, pmi))
    features["sentence_coverage"] = summed(top, here) / max(len(slot.contexts), 1)

    similar = statistics.similar_words(slot.words)
    features["similar_words"] = _scaled(summed(similar, _target_ranks(similar, statistics.words) < _UNLISTED))
    own = similar.entries[similar.owners == 0]
    is_at = own == slot.words[:, None]
    for size in _SIMILAR_TOPS:
        features[f"in_top_{size}"] = is_at[:, :size].any(axis=1).astype(np.float64)
    features["similar_rank"] = is_at @ (1 / np.log2(np.arange(len(own)) + 2))
    back = similar.entries == slot.words[0]
    features["similar_rank_back"] = summed(similar, back, 1 / np.log2(similar.ranks[back] + 2))
    return features


def _target_ranks(listed: Listed, possible: int) -> NDArray[np.int32]:
    """The rank that each entry has in the target's list."""
    ranks = np.full(possible, _UNLISTED, np.int32)
    ranks[listed.entries[listed.owners == 0]] = listed.ranks[listed.owners == 0]
    return ranks[listed.entries]


def _scaled(values: Floats) -> Floats:
    """Divide by the highest value among the candidates, so that theirs run from 0 to 1."""
    return np.asarray(values / max(values[1:].max(initial=0), 1e-12))


def embedding_features(statistics: Statistics, slot: Slot) -> dict[str, Floats]:
    """Add, BalAdd, Mult and BalMult are the measures of Melamud, Levy and Dagan (2015)."""
    vectors = statistics.word_vectors(slot.words)
    to_target = vectors @ vectors[0]
    to_contexts = vectors @ statistics.context_vectors(slot.contexts).T
    count = len(slot.contexts)
    to_context = to_contexts.sum(axis=1) / max(count, 1)
    # The geometric means need positive factors.
    log_target = np.log(np.maximum((to_target + 1) / 2, 1e-9))
    log_context = np.log(np.maximum((to_contexts + 1) / 2, 1e-9)).sum(axis=1)
    balance = 0.5 if count else 0.0
    features = {
        "target": to_target,
        "context": to_context,
        "add": (to_target + count * to_context) / (count + 1),
        "balanced_add": (1 - balance) * to_target + balance * to_context,
        "mult": np.exp((log_target + log_context) / (count + 1)),
        "balanced_mult": np.exp((1 - balance) * log_target + balance * log_context / max(count, 1)),
        "topic": vectors @ unit_rows(statistics.word_vectors(slot.topic).sum(axis=0)),
    }
    best = {
        f"{name}_to_best": features[name] - features[name][1:].max(initial=-1) for name in ("target", "add")
    }
    return (
        features
        | best
        | {"context_to_target": to_context - to_context[0], "known": (slot.words >= 0).astype(np.float64)}
    )
