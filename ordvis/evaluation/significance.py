"""A paired test of whether two systems differ on the same items."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from ordvis.corpus.table import Floats
from ordvis.evaluation.bootstrap import Bootstrap

_SHUFFLES = 9_999
_SEED = 0
# Shuffles are drawn this many at a time, which is quick and keeps the memory small.
_BATCH = 100


@dataclass(frozen=True)
class Comparison:
    system: str
    against: str
    # The system's score minus the other's, and its 95% interval.
    difference: float
    low: float | None
    high: float | None
    # The two-sided p-value.
    p: float


def comparisons(marks: Mapping[str, Floats], clusters: Sequence[str]) -> list[Comparison]:
    """Compare each system with each earlier one. ``marks`` maps systems to item scores from 0 to 1."""
    bootstrap = Bootstrap(clusters)
    found = []
    for against, system in combinations(marks, 2):
        gains = marks[system] - marks[against]
        if gain := bootstrap.estimate(100 * bootstrap.means(gains)):
            found.append(
                Comparison(system, against, gain.value, gain.low, gain.high, p_value(gains, clusters))
            )
    return found


def p_value(gains: Floats, clusters: Sequence[str]) -> float:
    """Approximate randomisation: how often swapping the systems' answers gives as large a difference.

    The items of a cluster succeed or fail together, so they are swapped together.

    >>> p_value(np.ones(50), ["bank"] * 50)
    1.0
    """
    sums = np.bincount(np.unique(clusters, return_inverse=True)[1], np.nan_to_num(gains))
    sums = sums[sums != 0]
    random = np.random.default_rng(_SEED)
    as_large = 0
    for done in range(0, _SHUFFLES, _BATCH):
        is_kept = random.random((min(_BATCH, _SHUFFLES - done), len(sums))) < 0.5
        shuffled = np.where(is_kept, sums, -sums).sum(axis=1)
        as_large += int((np.abs(shuffled) >= abs(sums.sum()) - 1e-9).sum())
    return (as_large + 1) / (_SHUFFLES + 1)
