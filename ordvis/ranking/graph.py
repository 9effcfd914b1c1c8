"""The per-click graph and its PageRank, as in Ecker, Horbach and Thater (2016)."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ordvis.corpus.table import Floats, Ints

DAMPING = 0.85
_TOLERANCE = 1e-7
_STEPS_PER_CHECK = 8


class Node(NamedTuple):
    """One translation at one position. The clicked word is at position 0."""

    position: int
    text: str
    terms: tuple[int, ...]


@dataclass(frozen=True)
class Graph:
    """An undirected, weighted graph. Each edge is stored once."""

    nodes: Sequence[Node]
    left: Ints
    right: Ints
    weights: Floats

    def pagerank(self) -> Floats:
        """Power iteration from a uniform start. An isolated node shares its rank out among all."""
        size = len(self.nodes)
        sources, targets = np.concatenate([self.left, self.right]), np.concatenate([self.right, self.left])
        weights = np.tile(self.weights, 2)
        shares = DAMPING * weights / np.bincount(sources, weights, size)[sources]
        # A step is so quick that checking each one for convergence would double the time.
        steps = np.full((_STEPS_PER_CHECK + 1, size), 1 / size)
        while True:
            for ranks, updated in pairwise(steps):
                passed = np.bincount(targets, ranks.take(sources) * shares, size)
                np.add(passed, (1 - np.add.reduce(passed)) / size, out=updated)
            has_converged = np.abs(steps[1:] - steps[:-1]).sum(axis=1) < _TOLERANCE
            if has_converged.any():
                return np.array(steps[1 + has_converged.argmax()])
            steps[0] = steps[-1]


def build_graph(nodes: Sequence[Node], reach: int, weigh: Callable[[Ints, Ints], Floats]) -> Graph:
    """Join nodes 1 to ``reach`` positions apart by the mean weight between their content words."""
    owners = np.array([number for number, node in enumerate(nodes) for _ in node.terms], dtype=np.int64)
    terms = np.array([term for node in nodes for term in node.terms], dtype=np.int64)
    positions = np.array([node.position for node in nodes], dtype=np.int16)[owners]
    distances = positions[None, :] - positions[:, None]
    first, second = np.nonzero((distances > 0) & (distances <= reach))
    weights = weigh(terms[first], terms[second])
    linked = weights > 0
    pairs, edge = np.unique(owners[first[linked]] * len(nodes) + owners[second[linked]], return_inverse=True)
    left, right = np.divmod(pairs, len(nodes))
    sizes = np.array([len(node.terms) for node in nodes])
    return Graph(
        nodes, left, right, np.bincount(edge, weights[linked], len(pairs)) / (sizes[left] * sizes[right])
    )
