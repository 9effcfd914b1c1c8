"""What a ranker is given: candidates, the words around them, and the evidence that joins the two."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ordvis.corpus.table import Floats, Ints
from ordvis.encoder.lemma_index import Nearness
from ordvis.encoder.word_vectors import vectors_at
from ordvis.nlp.segmentation import Span
from ordvis.nlp.tokens import Analysis
from ordvis.pair import Pair
from ordvis.ranking.candidates import Candidate
from ordvis.ranking.context import Neighbour
from ordvis.ranking.features.context_vectors import ContextVectors
from ordvis.ranking.graph import Graph, Node, build_graph

# Only a neighbour's first few translations are used, since the rest are mostly rare senses.
_CONTEXT_TRANSLATIONS = 4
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
class RankingInput:
    pair: Pair
    # In dictionary order. A ranker is never given an empty list.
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
    # Whether the candidates are those of one part of a compound.
    is_part: bool = False

    @property
    def spelling(self) -> str:
        return " ".join(self.sentence[max(0, start) : end] for start, end in self.spans)

    def with_candidates(self, candidates: Sequence[Candidate]) -> "RankingInput":
        """A copy that keeps the search for the nearest lemmas, which does not depend on the candidates."""
        widened = replace(self, candidates=candidates)
        vars(widened)["nearness"] = self.nearness
        return widened

    @cached_property
    def nearness(self) -> Nearness | None:
        encoder, index = self.pair.encoder, self.pair.lemma_index
        if not (encoder and index):
            return None
        return index.nearness(vectors_at(encoder.sentence(self.sentence), self.spans).sum(axis=0))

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
    def context_terms(self) -> list[tuple[int, ...]]:
        """For each neighbour, the terms of its first translations.

        A neighbour with the same lemma as the clicked word gets none, since it is no evidence.
        """
        own = {candidate.analysis.lemma for candidate in self.candidates}
        return [
            tuple(
                dict.fromkeys(
                    term
                    for text in neighbour.translations[:_CONTEXT_TRANSLATIONS]
                    for term in self.pair.terms(text)
                )
            )
            if neighbour.lemma not in own
            else ()
            for neighbour in self.neighbours.values()
        ]

    @cached_property
    def context_vectors(self) -> ContextVectors | None:
        table = self.pair.table
        return ContextVectors(self.neighbours, self.context_terms, table) if table else None


class Features(NamedTuple):
    # By name, a value for each candidate.
    columns: dict[str, Floats]
    # Candidates × neighbours: how well each neighbour suits each candidate.
    evidence: Floats | None


@dataclass(frozen=True)
class Scores:
    # Not negative; the higher the better. Ties keep dictionary order.
    scores: Floats
    # Candidates × neighbours: how strongly each neighbour supports each candidate. It is None if the ranker
    # did not use the neighbours.
    evidence: Floats | None = None
    # From a learned model: what each group of features added to each candidate's score,
    contributions: Mapping[str, Floats] | None = None
    # and the calibrated probability that the winner is right.
    confidence: float | None = None


def favouring(shares: Floats, favoured: Sequence[bool]) -> Floats:
    """Scale down the shares that are not favoured, until they total at most a tenth of the best favoured."""
    chosen = np.array(favoured)
    if chosen.all() or not chosen.any():
        return shares
    own = shares * chosen if shares[chosen].any() else chosen / chosen.sum()
    others = shares * ~chosen
    scaled = own + others * min(1.0, 0.1 * own.max() / max(others.sum(), 1e-300))
    return np.asarray(scaled / scaled.sum())


class Ranker(NamedTuple):
    """Two pure functions. A ranker that needs no features gives None for them."""

    features: Callable[[RankingInput], Features | None]
    score: Callable[[RankingInput, Features | None], Scores]
    # Whether the words of other sentences only break ties.
    prefers_own_sentence: bool = False
    # Whether the encoder, if it is installed, may help to analyse the clicked word.
    uses_encoder: bool = False
    # Adds candidates that no dictionary lists for the analysis.
    widen: Callable[[RankingInput, Analysis], RankingInput] = lambda inputs, _: inputs
