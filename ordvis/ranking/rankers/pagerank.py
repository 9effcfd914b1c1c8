"""The three rankers of Ecker, Horbach and Thater (2016). They differ in how edges are weighted."""

import numpy as np

from ordvis.ranking.graph import Graph, build_graph
from ordvis.ranking.inputs import RankingInput, Scores
from ordvis.ranking.rankers.lesk import overlaps

# Definitions seldom overlap, so a narrow reach leaves the graph too sparse.
LESK_REACH = 4


def pmi(inputs: RankingInput) -> Scores:
    return Scores(inputs.pageranks[: len(inputs.candidates)], inputs.links(inputs.pmi_graph))


def cooccurrence(inputs: RankingInput) -> Scores:
    return _scores(inputs, cooccurrence_graph(inputs))


def lesk(inputs: RankingInput) -> Scores:
    return _scores(inputs, lesk_graph(inputs))


def cooccurrence_graph(inputs: RankingInput) -> Graph:
    table = inputs.pair.table
    return inputs.graph(
        lambda left, right: table.between(left, right).together if table else np.zeros(len(left))
    )


def lesk_graph(inputs: RankingInput) -> Graph:
    """A translation is defined as a whole, so each node has one term: its row among the overlaps."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(node.text for node in inputs.nodes))}
    shared = overlaps(inputs.pair, list(rows))
    nodes = [node._replace(terms=(rows[node.text],)) for node in inputs.nodes]
    return build_graph(nodes, inputs.settings.reach or LESK_REACH, lambda left, right: shared[left, right])


def _scores(inputs: RankingInput, graph: Graph) -> Scores:
    return Scores(graph.pagerank()[: len(inputs.candidates)], inputs.links(graph))
