"""How often a corpus has each candidate where the target stands, and next to it in a list.

Every value is a ratio or a probability, so that it means the same for a corpus of any size.
"""

import numpy as np

from ordvis.corpus.statistics import Statistics
from ordvis.corpus.table import Floats, Ints
from ordvis.corpus.terms import LONGEST_NGRAM, Keys, keys_of, ngram_keys
from ordvis.nlp.lang.grammar import grammar_of
from ordvis.ranking.features.slot import Slot

_REACH = LONGEST_NGRAM - 1
# What is added to both counts of a ratio.
_UNSEEN = 0.5
# If a history was seen c times, the estimate from the next shorter history counts as _NOVELTY × c ** _GROWTH
# occurrences. This replaces Witten and Bell's number of different continuations, which pruned counts cannot
# give.
_NOVELTY = 4.0
_GROWTH = 0.75


def ngram_features(statistics: Statistics, slot: Slot) -> dict[str, Floats]:
    phrases = [keys_of(term.text for term in phrase[:LONGEST_NGRAM]) for phrase in slot.phrases]
    before = keys_of(term.text for term in slot.before[-_REACH:])
    after = keys_of(term.text for term in slot.after[:_REACH])
    sizes = np.array([len(phrase) for phrase in slot.phrases])
    counts = _counts(statistics, [np.concatenate([before, phrase, after]) for phrase in phrases])
    features = {}
    for left in range(_REACH + 1):
        for right in range(_REACH + 1 - left):
            lengths = left + sizes + right
            fits = (lengths <= LONGEST_NGRAM) & (left <= len(before) and right <= len(after))
            found = counts[lengths * fits, np.arange(len(sizes)), max(0, len(before) - left)]
            features[f"to_target_{left}_{right}"] = np.log((found + _UNSEEN) / (found[0] + _UNSEEN))
            features[f"share_{left}_{right}"] = _shares(found)
    for length in range(2, LONGEST_NGRAM + 1):
        windows = [features[f"share_{left}_{length - 1 - left}"] for left in range(length)]
        features[f"share_of_{length}"] = np.mean(windows, axis=0)
    total = statistics.about["terms"]
    model = _language_model(counts, total, len(before), np.minimum(sizes, LONGEST_NGRAM), len(after))
    return features | model | _conjunctions(statistics, phrases, features["to_target_0_0"])


def _shares(counts: Floats) -> Floats:
    """Each count as a share of the candidates' total, which leaves out the target."""
    return np.asarray(counts / max(counts[..., 1:].sum(), 1.0))


def _counts(statistics: Statistics, rows: list[Keys]) -> Floats:
    """By length, row and first place. Length 0 and whatever runs off a row count zero."""
    padded = np.zeros((len(rows), max(map(len, rows)) + _REACH), np.uint64)
    for place, row in enumerate(rows):
        padded[place, : len(row)] = row
    width = padded.shape[1] - _REACH
    counts = np.zeros((LONGEST_NGRAM + 1, len(rows), width))
    for length in range(1, LONGEST_NGRAM + 1):
        is_whole = padded[:, length - 1 :][:, :width] != 0
        counts[length][is_whole] = statistics.ngram_counts(
            ngram_keys(padded, length)[:, :width][is_whole], length
        )
    return counts


def _language_model(counts: Floats, total: int, before: int, sizes: Ints, after: int) -> dict[str, Floats]:
    """Log probabilities from an interpolated model, and how far they exceed those of the words alone."""
    alone = (counts[1] + _UNSEEN) / (total + 1)
    chances = alone.copy()
    for length in range(2, min(LONGEST_NGRAM, counts.shape[2]) + 1):
        whole, history = counts[length][:, : 1 - length], counts[length - 1][:, : 1 - length]
        weight = _NOVELTY * np.maximum(history, 1) ** _GROWTH
        chances[:, length - 1 :] = (whole + weight * chances[:, length - 1 :]) / (history + weight)
    places = np.arange(counts.shape[2]) - before - sizes[:, None]
    inside, following = (places >= -sizes[:, None]) & (places < 0), (places >= 0) & (places < after)
    gains = np.log(chances / alone)
    left, right = (gains * inside).sum(axis=1), (gains * following).sum(axis=1)
    prior = (np.log(alone) * inside).sum(axis=1)
    model = prior + left + right
    likelihood = np.exp(model - model.max())
    return {
        "log_frequency": np.log((counts[sizes, np.arange(len(sizes)), before] + _UNSEEN) * 1e6 / (total + 1)),
        "pmi_left": left,
        "pmi_right": right,
        "pmi": left + right,
        "pmi_to_target": left + right - left[0] - right[0],
        "model_to_target": model - model[0],
        "model_to_best": model - model[1:].max(initial=model.min()),
        "model_share": likelihood / max(likelihood[1:].sum(), 1e-300),
    }


def _conjunctions(
    statistics: Statistics, phrases: list[Keys], relative_frequency: Floats
) -> dict[str, Floats]:
    """How often the target and each candidate are joined by a conjunction or a comma, in either order."""
    listed = grammar_of(statistics.language).function_words
    joints = keys_of([",", *(word for word, classes in listed.items() if "CCONJ" in classes)])
    counts = np.zeros((len(joints), len(phrases)))
    for size in {len(phrase) for phrase in phrases}:
        if (length := len(phrases[0]) + 1 + size) <= LONGEST_NGRAM:
            which = [place for place, phrase in enumerate(phrases) if len(phrase) == size]
            parts = phrases[0], joints[:, None, None], np.array([phrases[place] for place in which])
            spread = [np.broadcast_to(part, (len(joints), len(which), part.shape[-1])) for part in parts]
            for order in (spread, spread[::-1]):
                keys = ngram_keys(np.concatenate(order, axis=-1), length)[..., 0]
                counts[:, which] += statistics.ngram_counts(keys, length)
    shares = np.array([_shares(row) for row in counts])
    together = counts.sum(axis=0)
    # Occurring in a list with the target is stronger evidence for a rare word than for a common one.
    surprise = together / np.exp(relative_frequency)
    return {
        "conjunction_share": shares.sum(axis=0) / max(np.count_nonzero(counts[:, 1:].any(axis=1)), 1),
        "comma_share": shares[0],
        "conjunction_surprise": surprise / max(surprise[1:].sum(), 1e-12),
    }
