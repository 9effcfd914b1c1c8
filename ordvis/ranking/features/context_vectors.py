"""How well the neighbours fit each candidate, by PMI and by vectors from the PMI matrix."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from ordvis.corpus.table import Floats, Ints, Table
from ordvis.ranking.context import Neighbour
from ordvis.util.vectors import unit_rows

Terms = Sequence[int]


class Affinity(NamedTuple):
    """Groups of terms × neighbours."""

    # The best PMI with one of the neighbour's translations, and that with all of them as a mixture.
    top_pmi: Floats
    mixed_pmi: Floats
    # The same two by cosine.
    top_cosine: Floats
    cosine: Floats

    @property
    def overall(self) -> Floats:
        """PMI is reliable but sparse, so a high cosine is added for pairs that the corpus does not have."""
        return np.asarray(self.top_pmi + 8 * np.maximum(self.top_cosine, 0) ** 2)


class ContextVectors:
    """The neighbours of one click, ready to be asked about any group of terms."""

    def __init__(
        self, neighbours: Mapping[int, Neighbour], context_terms: Sequence[Terms], table: Table
    ) -> None:
        self._table = table
        self._terms, owners = _flattened(context_terms)
        # A neighbour's later translations are less likely to be the one that it has here.
        likelihood = owners / np.array(
            [1.0 + at for terms_of_one in context_terms for at in range(len(terms_of_one))]
        )
        self._mixture = likelihood / np.maximum(likelihood.sum(axis=1, keepdims=True), 1e-9)
        self._discount = likelihood**0.25
        self._vectors = table.vectors(self._terms.tolist())
        self.distances = np.abs(np.array(list(neighbours), dtype=np.float64))
        in_sentence = np.array([neighbour.in_sentence for neighbour in neighbours.values()])
        rarity = np.clip(-np.log(self._mixture @ table.shares(self._terms) + 1e-7) - 5, 0.3, 6)
        # Near, rare words of the same sentence count most.
        self.weights = owners.any(axis=1) * rarity * np.where(in_sentence, 1.0, 0.5) / self.distances**0.3

    def vectors(self, groups: Sequence[Terms]) -> Floats:
        terms, owners = _flattened(groups)
        return unit_rows(owners @ self._table.vectors(terms.tolist()))

    def affinity(self, groups: Sequence[Terms]) -> Affinity:
        terms, owners = _flattened(groups)
        distinct, places = np.unique(terms, return_inverse=True)
        means = owners / np.maximum(owners.sum(axis=1, keepdims=True), 1)
        pmi = means @ self._table.between(distinct[:, None], self._terms[None, :]).wide_pmi[places]
        vectors = self.vectors(groups)
        return Affinity(
            self._top(pmi),
            np.log2(1 + (np.exp2(pmi) - 1) @ self._mixture.T),
            self._top(vectors @ self._vectors.T),
            vectors @ unit_rows(self._mixture @ self._vectors).T,
        )

    def _top(self, by_term: Floats) -> Floats:
        return np.asarray((by_term[:, None, :] * self._discount).max(axis=2, initial=0.0))

    def mean(self, by_neighbour: Floats) -> Floats:
        return np.asarray(by_neighbour @ self.weights / max(self.weights.sum(), 1e-9))


def _flattened(groups: Sequence[Terms]) -> tuple[Ints, Floats]:
    """All the groups' terms in a row, and groups × terms: 1 where the term is the group's."""
    owners = np.repeat(np.arange(len(groups)), np.array([len(group) for group in groups], dtype=np.int64))
    terms = np.array([term for group in groups for term in group], dtype=np.int64)
    return terms, (np.arange(len(groups))[:, None] == owners).astype(np.float64)
