"""The three rankers of Ecker, Horbach and Thater (2016). They differ in what weighs an edge."""

import numpy as np

from webapp.ranking.graph import Graph, build_graph
from webapp.ranking.lesk import overlaps
from webapp.ranking.problem import Problem, Verdict

# Definitions seldom overlap, so a narrow reach leaves the graph too sparse.
LESK_REACH = 4


def pmi(problem: Problem) -> Verdict:
    return Verdict(problem.pageranks[: len(problem.candidates)], problem.links(problem.pmi_graph))


def cooccurrence(problem: Problem) -> Verdict:
    return _verdict(problem, cooccurrence_graph(problem))


def lesk(problem: Problem) -> Verdict:
    return _verdict(problem, lesk_graph(problem))


def cooccurrence_graph(problem: Problem) -> Graph:
    table = problem.pair.table
    return problem.graph(
        lambda left, right: table.between(left, right).together if table else np.zeros(len(left))
    )


def lesk_graph(problem: Problem) -> Graph:
    """A translation is defined as a whole, so each node has one term: its row among the overlaps."""
    rows = {text: row for row, text in enumerate(dict.fromkeys(node.text for node in problem.nodes))}
    shared = overlaps(problem.pair, list(rows))
    nodes = [node._replace(terms=(rows[node.text],)) for node in problem.nodes]
    return build_graph(nodes, problem.settings.reach or LESK_REACH, lambda left, right: shared[left, right])


def _verdict(problem: Problem, graph: Graph) -> Verdict:
    return Verdict(graph.pagerank()[: len(problem.candidates)], problem.links(graph))
