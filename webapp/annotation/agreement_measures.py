"""Cohen's κ and Krippendorff's α, from tables of counts. Labels are in the order of ``VALUES``."""

import numpy as np
from numpy.typing import NDArray

from ordvis.evaluation.gold_rows import VALUES

Counts = NDArray[np.int64]

LEAST_UNITS = 2
_DISTANCES = np.abs(np.subtract.outer(list(VALUES.values()), list(VALUES.values())))


def kappas(tables: Counts) -> list[float | None]:
    """Linearly weighted κ of each table, whose rows are one rater's labels and its columns the other's."""
    units = tables.sum(axis=(1, 2))
    observed = units * (tables * _DISTANCES).sum(axis=(1, 2))
    expected = ((tables.sum(axis=2) @ _DISTANCES) * tables.sum(axis=1)).sum(axis=1)
    is_defined = (units >= LEAST_UNITS) & (expected > 0)
    found = 1 - observed / np.where(is_defined, expected, 1)
    return [kappa if ok else None for kappa, ok in zip(found.tolist(), is_defined.tolist(), strict=True)]


def alpha(units: Counts) -> float | None:
    """α with the interval metric. Each row counts the labels of a unit that has two or more."""
    squared, totals = _DISTANCES**2, units.sum(axis=0)
    expected = totals @ squared @ totals
    if len(units) < LEAST_UNITS or not expected:
        return None
    observed = (((units @ squared) * units).sum(axis=1) / (units.sum(axis=1) - 1)).sum()
    return float(1 - (totals.sum() - 1) * observed / expected)


def confusion(units: Counts) -> Counts:
    """How often each pair of labels was given to one unit. It is symmetric, since raters have no order."""
    table: Counts = units.T @ units
    counts = np.diag(table) - units.sum(axis=0)
    np.fill_diagonal(table, counts // 2)
    return table
