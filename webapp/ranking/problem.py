"""What a ranker is given: candidates, the words around them, and the evidence that joins the two."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from webapp.corpus.table import Floats, Ints
from webapp.languages.pair import Pair
from webapp.ranking.candidates import Candidate
from webapp.ranking.context import Neighbour
from webapp.ranking.graph import Graph, Node, build_graph
from webapp.text.words import Span

# A neighbour speaks through its first few translations; the rest are mostly rare senses.
_VOICES = 4
CLASS_REACH = 2
# A longer translation is a definition. The graph grows with the square of its terms.
PHRASE_TERMS = 8


@dataclass(frozen=True)
class Settings:
    # Content words taken on each side of the clicked one.
    window: int = 12
    # How many positions apart two joined nodes may be. None leaves it to the ranker.
    reach: int | None = None


@dataclass(frozen=True)
class Problem:
    pair: Pair
    # In dictionary order, and never empty.
    candidates: Sequence[Candidate]
    # By position: -1 is the content word before the clicked one.
    neighbours: dict[int, Neighbour]
    settings: Settings
    # The clicked word's sentence, and the word's place in it.
    sentence: str
    spans: tuple[Span, ...]
    # Whether the caller gave the candidates.
    is_given: bool = False
    # The word classes of the ``CLASS_REACH`` words before the clicked one and after it.
    classes: tuple[str, ...] = ()

    @cached_property
    def nodes(self) -> list[Node]:
        """The candidates first, then every translation of every neighbour."""
        texts = [(0, candidate.text) for candidate in self.candidates]
        texts += [(at, text) for at, neighbour in self.neighbours.items() for text in neighbour.translations]
        return [Node(at, text, self.pair.terms(text)[:PHRASE_TERMS]) for at, text in texts]

    def graph(self, weigh: Callable[[Ints, Ints], Floats], default_reach: int = 2) -> Graph:
        return build_graph(self.nodes, self.settings.reach or default_reach, weigh)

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


@dataclass(frozen=True)
class Verdict:
    # Not negative; the higher the better. Ties keep dictionary order.
    scores: Floats
    # Candidates × neighbours: what each neighbour said for each candidate. None if none was asked.
    evidence: Floats | None = None
    # From a learned model: what each group of features added to each candidate's score,
    contributions: Mapping[str, Floats] | None = None
    # and the calibrated probability that the winner's sense is right.
    confidence: float | None = None


Ranker = Callable[[Problem], Verdict]
