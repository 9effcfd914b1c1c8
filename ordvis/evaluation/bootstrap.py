"""Means with 95% intervals. Lemmas are resampled, since the items of one lemma succeed or fail together."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ordvis.corpus.table import Floats

_SAMPLES = 1_000
_SEED = 0


@dataclass(frozen=True)
class Estimate:
    value: float
    # None if there is only one lemma to resample.
    low: float | None
    high: float | None


class Bootstrap:
    """Bootstrap resampling. Every mean uses the same samples, so comparisons of rankers are paired."""

    def __init__(self, lemmas: Sequence[str]) -> None:
        distinct, self._owners = np.unique(lemmas, return_inverse=True)
        self.lemmas = len(distinct)
        shares = np.full(self.lemmas, 1 / self.lemmas)
        drawn = np.random.default_rng(_SEED).multinomial(self.lemmas, shares, _SAMPLES)
        self._weights = np.vstack([np.ones(self.lemmas), drawn])

    def means(self, values: Floats) -> Floats:
        """The mean of the values that are not NaN, for the original data and then for each sample."""
        known = ~np.isnan(values)
        sums, counts = (
            self._weights @ np.bincount(self._owners, column, self.lemmas)
            for column in (np.where(known, values, 0.0), known)
        )
        return ratio(sums, counts)

    def estimate(self, figures: Floats) -> Estimate | None:
        """The value and interval of an array such as ``means`` returns, or None if it is undefined."""
        if np.isnan(figures[0]):
            return None
        if self.lemmas == 1:
            return Estimate(_rounded(figures[0]), None, None)
        low, high = np.nanpercentile(figures[1:], [2.5, 97.5])
        return Estimate(_rounded(figures[0]), _rounded(low), _rounded(high))


def ratio(above: Floats, below: Floats) -> Floats:
    """Divide element by element. The result is NaN where the divisor is zero."""
    return np.asarray(np.divide(above, below, out=np.full(len(above), np.nan), where=below > 1e-9))


def _rounded(figure: float) -> float:
    # Adding zero turns -0.0 into 0.0.
    return round(float(figure), 4) + 0.0
