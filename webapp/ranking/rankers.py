"""The rankers. Each is a pure function from a problem to a score per candidate."""

import hashlib

import numpy as np

from webapp.errors import UserError
from webapp.ranking import learned, pagerank
from webapp.ranking.problem import Problem, Ranker, Verdict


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


def _by_model(problem: Problem, kind: str) -> Verdict:
    return _dictionary(problem) if learned.keeps_dictionary_order(problem) else learned.judge(problem, kind)


RANKERS: dict[str, Ranker] = {
    "best": lambda problem: _by_model(problem, learned.strongest_kind(problem.pair)),
    "learned": lambda problem: _by_model(problem, learned.plain_kind(problem.pair)),
    "pagerank-pmi": pagerank.pmi,
    "pagerank-cooccurrence": pagerank.cooccurrence,
    "pagerank-lesk": pagerank.lesk,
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
