"""The rankers. Each is a pure function from a problem to a score per candidate."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from webapp.corpus.table import Floats
from webapp.errors import UserError
from webapp.ranking.problem import Problem


@dataclass(frozen=True)
class Verdict:
    # Not negative; the higher the better. Ties keep dictionary order.
    scores: Floats
    # Candidates × neighbours: what each neighbour said for each candidate. None if none was asked.
    evidence: Floats | None = None


Ranker = Callable[[Problem], Verdict]


def _dictionary(problem: Problem) -> Verdict:
    return Verdict(1 / np.arange(1.0, len(problem.candidates) + 1))


def _frequency(problem: Problem) -> Verdict:
    return Verdict(np.array([problem.pair.per_million(candidate.text) for candidate in problem.candidates]))


def _random(problem: Problem) -> Verdict:
    """Seeded by the context, so that the same click gives the same order."""
    seed = " ".join(neighbour.spelling for neighbour in problem.neighbours.values())
    digests = (
        hashlib.sha256(f"{seed}|{candidate.text}".encode()).digest() for candidate in problem.candidates
    )
    return Verdict(np.array([int.from_bytes(digest[:4]) for digest in digests], dtype=np.float64))


def _pagerank_pmi(problem: Problem) -> Verdict:
    return Verdict(problem.pageranks[: len(problem.candidates)], problem.links(problem.pmi_graph))


def _best(problem: Problem) -> Verdict:
    """Dictionary order as the prior, moved by the graph and by the topic of the whole window."""
    candidates = problem.candidates
    prior = np.log([max(c.reading.weight, 1e-4) for c in candidates]) + np.log(_dictionary(problem).scores)
    senses = [
        [text for sense in c.listed.senses[:1] for text in c.word.senses[sense].translations]
        if c.word and c.listed
        else [c.text]
        for c in candidates
    ]
    groups = [[term for text in texts for term in problem.pair.terms(text)] for texts in senses]
    topic = np.maximum(problem.vectors(groups) @ problem.vectors(problem.voices).T - 0.2, 0)
    graph = _pagerank_pmi(problem)
    scores = np.exp(prior + 0.3 * np.log(graph.scores) + 6 * topic.max(axis=1, initial=0.0))
    return Verdict(scores, 6 * topic + 0.1 * problem.links(problem.pmi_graph))


RANKERS: dict[str, Ranker] = {
    "best": _best,
    "pagerank-pmi": _pagerank_pmi,
    "dictionary": _dictionary,
    "frequency": _frequency,
    "random": _random,
}


def ranker_named(name: str) -> Ranker:
    if name not in RANKERS:
        raise UserError(
            "No ranker is called “%(name)s”. Choose from %(names)s.", name=name[:40], names=", ".join(RANKERS)
        )
    return RANKERS[name]
