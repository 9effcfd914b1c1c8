"""What a ranker is given: candidates, the words around them, and the evidence that joins the two."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from webapp.corpus.table import Floats, Ints, unit_rows
from webapp.languages.pair import Pair
from webapp.ranking.candidates import Candidate
from webapp.ranking.context import Neighbour
from webapp.ranking.graph import Graph, Node, build_graph

# A neighbour speaks through its first few translations; the rest are mostly rare senses.
_VOICES = 4


@dataclass(frozen=True)
class Settings:
    # Content words taken on each side of the clicked one.
    window: int = 12
    # How many positions apart two joined nodes may be.
    reach: int = 2


@dataclass(frozen=True)
class Problem:
    pair: Pair
    # In dictionary order, and never empty.
    candidates: Sequence[Candidate]
    # By position: -1 is the content word before the clicked one.
    neighbours: dict[int, Neighbour]
    settings: Settings

    @cached_property
    def nodes(self) -> list[Node]:
        """The candidates first, then every translation of every neighbour."""
        texts = [(0, candidate.text) for candidate in self.candidates]
        texts += [(at, text) for at, neighbour in self.neighbours.items() for text in neighbour.translations]
        return [Node(at, text, self.pair.terms(text)) for at, text in texts]

    def graph(self, weigh: Callable[[Ints, Ints], Floats]) -> Graph:
        return build_graph(self.nodes, self.settings.reach, weigh)

    @cached_property
    def pmi_graph(self) -> Graph:
        table = self.pair.table
        return self.graph(
            lambda left, right: table.between(left, right).pmi if table else np.zeros(len(left))
        )

    @cached_property
    def pageranks(self) -> Floats:
        return self.pmi_graph.pagerank()

    def links(self, graph: Graph) -> Floats:
        """Candidates × neighbours: the weight of the edges between them in a graph."""
        columns = {at: column for column, at in enumerate(self.neighbours)}
        links = np.zeros((len(self.candidates), len(columns)))
        rows, others = np.minimum(graph.left, graph.right), np.maximum(graph.left, graph.right)
        own = rows < len(self.candidates)
        for row, other, weight in zip(rows[own], others[own], graph.weights[own], strict=True):
            links[row, columns[graph.nodes[other].position]] += weight
        return links

    @cached_property
    def voices(self) -> list[tuple[int, ...]]:
        """For each neighbour, the terms of its first translations. The same word again says nothing."""
        own = {candidate.reading.lemma for candidate in self.candidates}
        return [
            tuple(
                dict.fromkeys(
                    term for text in neighbour.translations[:_VOICES] for term in self.pair.terms(text)
                )
            )
            if neighbour.lemma not in own
            else ()
            for neighbour in self.neighbours.values()
        ]

    def vectors(self, groups: Sequence[Sequence[int]]) -> Floats:
        """One unit vector for each group of terms."""
        if not self.pair.table:
            return np.zeros((len(groups), 1))
        terms, means = _flattened(groups)
        return unit_rows(means @ self.pair.table.vectors(terms.tolist()))

    def best_pmi(self, groups: Sequence[Sequence[int]]) -> Floats:
        """Groups of terms × neighbours: mean over the group of the best wide-window PMI."""
        best = np.zeros((len(groups), len(self.neighbours)))
        if self.pair.table:
            (terms, means), (heard, shares) = _flattened(groups), _flattened(self.voices)
            pmi = means @ self.pair.table.between(terms[:, None], heard[None, :]).wide_pmi
            best = (pmi[:, None, :] * (shares > 0)).max(axis=2, initial=0.0)
        return best


def _flattened(groups: Sequence[Sequence[int]]) -> tuple[Ints, Floats]:
    """All the groups' terms, and the matrix that takes each group's mean over them."""
    sizes = np.array([len(group) for group in groups], dtype=np.int64)
    owners = np.repeat(np.arange(len(groups)), sizes)
    means = (np.arange(len(groups))[:, None] == owners) / np.maximum(sizes, 1)[:, None]
    return np.array([term for group in groups for term in group], dtype=np.int64), means
